package unittest

import (
	"slices"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/outcome"
	"github.com/owners/owners/internal/tensor"
)

// Seeded data may be no valid input: an integer may be an index, and an assertion may expect the
// result for zeros. So what it may have caused is confirmed by a run that leaves the inputs blank,
// which is how the test's authors ran it.

func inventedIntegers(j journal) bool {
	return slices.ContainsFunc(j.invented, func(t tensor.Tensor) bool { return !t.DType.IsFloat() })
}

func needsConfirming(seeded outcome.Outcome, j journal) bool {
	return len(j.invented) > 0 && slices.ContainsFunc(seeded.Findings, func(f finding.Finding) bool {
		return f.Rule == finding.WrongResult || isError(f) && inventedIntegers(j)
	})
}

// confirm keeps the seeded run's outputs where it can, as they tell more about the kernel.
func confirm(seeded, blank outcome.Outcome, j journal) outcome.Outcome {
	isOwnCheck := func(f finding.Finding) bool { return f.Rule == finding.WrongResult }
	var kept, doubtful []finding.Finding
	for _, f := range seeded.Findings {
		recurs := slices.ContainsFunc(blank.Findings, func(other finding.Finding) bool {
			return other.Rule == f.Rule && other.File == f.File && other.Line == f.Line
		})
		switch {
		case isOwnCheck(f) && !recurs && !blank.Finished:
			f.Severity = finding.Warning
			f.Hint = "This may come from the seeded data, but the kernel does not finish without them. Fill the inputs in the test."
			kept = append(kept, f)
		case isOwnCheck(f): // The blank run's verdict replaces it.
		case isError(f) && inventedIntegers(j) && !recurs:
			f.Severity = finding.Warning
			f.Hint = "This happens only with the seeded integers, which may be no valid input. Fill the inputs in the test."
			doubtful = append(doubtful, f)
		default:
			kept = append(kept, f)
		}
	}
	if !seeded.Finished && len(doubtful) > 0 {
		blank.Findings = append(blank.Findings, doubtful...)
		blank.InputDigest += " blank"
		blank.Notes = append(blank.Notes, "the kernel does not finish on seeded data, so its unfilled inputs are zero")
		return blank
	}
	seeded.Findings = slices.Concat(kept, doubtful)
	for _, f := range blank.Findings {
		if isOwnCheck(f) {
			seeded.Findings = append(seeded.Findings, f)
		}
	}
	return seeded
}
