// Package gap explains a failed CUDA or HIP compilation: as a gap in our headers, which is
// `unsupported`, or as a mistake in the source, which is `build`.
package gap

import (
	"slices"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/sim/internal/backend"
	"github.com/owners/owners/sim/internal/cxx"
)

// Finder returns a message if an error comes from a gap, and the name that we lack if that is known.
type Finder func(cxx.Diagnostic) (name, message string)

// Explain goes by the first error, since the rest may follow from it. An error that has no place
// under root is put at the file named fallback.
func Explain(failure *cxx.CompileError, root, fallback string, find Finder) *backend.RefusalError {
	isGap := func(d cxx.Diagnostic) bool {
		_, message := find(d)
		return message != ""
	}
	refusal := &backend.RefusalError{CompileErrors: failure.Mistakes(root, fallback, isGap)}
	if len(failure.Errors) == 0 || !isGap(failure.Errors[0]) {
		mistakes := *failure
		mistakes.Errors = slices.DeleteFunc(slices.Clone(failure.Errors), isGap)
		refusal.Findings = mistakes.Findings(root, fallback)
		return refusal
	}
	for _, d := range failure.Errors {
		name, message := find(d)
		if message == "" || slices.ContainsFunc(refusal.Findings, func(f finding.Finding) bool { return f.Subject == name }) {
			continue
		}
		place, ok := d.Within(root)
		if !ok {
			place.File = fallback
		}
		found := finding.Unsupported.At(place.File, place.Line, message)
		found.Column, found.Subject = place.Column, name
		refusal.Findings = append(refusal.Findings, found)
		if name != "" {
			refusal.Missing = append(refusal.Missing, name)
		}
	}
	return refusal
}
