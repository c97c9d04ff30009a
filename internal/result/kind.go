package result

import (
	"slices"

	"github.com/owners/owners/finding"
)

// Kind is the word by which every report labels and counts a finding, such as "error" or "old warning".
type Kind string

// KindOf calls only a finding that blocks an error.
func KindOf(f finding.Finding) Kind {
	switch {
	case f.Blocks():
		return "error"
	case !f.New:
		return Kind("old " + f.Severity)
	case f.Accepted != "":
		return "accepted"
	}
	return Kind(f.Severity)
}

// ListsAsLines is true of a finding that reports leave out, because the list of changed lines says more.
func (r *Result) ListsAsLines(f finding.Finding) bool {
	return IsAboutChange(f) && !f.Blocks() && f.Accepted == "" && slices.ContainsFunc(r.Changes, func(c Change) bool { return c.File == f.File })
}
