package unittest

import (
	"context"
	"slices"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/internal/model/tensor"
)

// confirmed judges a run. Seeded data may be no valid input: an integer may be an index, and an
// assertion may expect the result for zeros. So what it may have caused is confirmed by a run that
// leaves the inputs blank, which is how the test's authors ran it.
func (p *program) confirmed(ctx context.Context, first attempt) (model.Outcome, error) {
	seeded := first.judge()
	if !needsConfirming(seeded, first.journal) {
		return seeded, nil
	}
	second, err := p.start(ctx, first.test, "OWNERS_LEAVE_BLANK=1")
	if err != nil {
		return model.Outcome{}, err
	}
	blank := second.judge()
	data, dataFailed := first.failedDataScript()
	guessed := dataFailed && inventedIntegers(first.journal)
	if guessed && !seeded.Finished && !blank.Finished {
		// Neither guess at the script's integers, which may be counts or offsets, suits the kernel.
		return first.needs(data), nil
	}
	result := confirm(seeded, blank, first.journal)
	if !guessed || !slices.ContainsFunc(result.Findings, isError) {
		return result, nil
	}
	// The authors had the script's integers, and both of our guesses hold zeros, which a count never is.
	third, err := p.start(ctx, first.test, "OWNERS_FILL_ONES=1")
	if err != nil {
		return model.Outcome{}, err
	}
	ones := third.judge()
	for i, f := range result.Findings {
		if ones.Finished && isError(f) && !recurs(f, ones) {
			result.Findings[i] = doubted(f, "This happens only with some substituted integers, which may be no valid input. Let "+data.Name+" run.")
		}
	}
	return result, nil
}

func recurs(f finding.Finding, in model.Outcome) bool {
	return slices.ContainsFunc(in.Findings, func(other finding.Finding) bool {
		return other.Rule == f.Rule && other.File == f.File && other.Line == f.Line
	})
}

func doubted(f finding.Finding, hint string) finding.Finding {
	f.Severity, f.Hint = finding.Warning, hint
	return f
}

func inventedIntegers(j journal) bool {
	return slices.ContainsFunc(j.invented, func(t tensor.Tensor) bool { return !t.DType.IsFloat() })
}

func needsConfirming(seeded model.Outcome, j journal) bool {
	return len(j.invented) > 0 && slices.ContainsFunc(seeded.Findings, func(f finding.Finding) bool {
		return f.Rule == finding.WrongResult || isError(f) && inventedIntegers(j)
	})
}

// confirm keeps the seeded run's outputs where it can, as they tell more about the kernel.
func confirm(seeded, blank model.Outcome, j journal) model.Outcome {
	isOwnCheck := func(f finding.Finding) bool { return f.Rule == finding.WrongResult }
	var kept, doubtful []finding.Finding
	for _, f := range seeded.Findings {
		switch {
		case isOwnCheck(f) && !recurs(f, blank) && !blank.Finished:
			kept = append(kept, doubted(f, "This may come from the seeded data, but the kernel does not finish without them. Fill the inputs in the test."))
		case isOwnCheck(f): // The blank run's verdict replaces it.
		case isError(f) && inventedIntegers(j) && !recurs(f, blank):
			doubtful = append(doubtful, doubted(f, "This happens only with the seeded integers, which may be no valid input. Fill the inputs in the test."))
		default:
			kept = append(kept, f)
		}
	}
	if !seeded.Finished && len(doubtful) > 0 {
		blank.Findings = append(blank.Findings, doubtful...)
		blank.InputDigest, blank.InputLayout = blank.InputDigest+" blank", blank.InputLayout+" blank"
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
