package report

import (
	"io"

	"github.com/owners/owners/internal/result"
)

// writeGitCode prints plain text, since GitCode documents no annotations, and adds the step summary.
func writeGitCode(w io.Writer, r *result.Result, o Options) error {
	if err := writeText(w, r, o); err != nil {
		return err
	}
	return appendSummary(o.StepSummary, digestOf(r))
}
