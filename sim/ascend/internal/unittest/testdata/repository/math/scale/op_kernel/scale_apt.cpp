// No test builds this.
