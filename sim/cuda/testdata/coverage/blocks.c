int Blocks(int many) {
  if (many > 5) {
    return 50;  // missed
  }
#ifdef NOT_DEFINED
  return 4;  // skipped
#endif
  return 3;  // runs
}
