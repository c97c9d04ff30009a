package regression

import (
	"cmp"
	"fmt"
	"math"
	"math/big"
	"slices"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/internal/model/tensor"
)

// whyNotCompared says why base is no reference for head, or returns "" if it is one.
func whyNotCompared(base, head *model.Run) string {
	switch {
	case base == nil:
		return "the base revision has no such case"
	case !base.Finished:
		return "the case did not finish at the base revision"
	case !base.SameInputs(head):
		return "the case has other inputs at the base revision"
	default:
		return ""
	}
}

// needsBase reports whether the run has outputs that only another revision can judge.
func needsBase(run *model.Run) bool {
	return slices.ContainsFunc(run.Outputs, func(t tensor.Tensor) bool { return !run.Checks[t.Name].Judged })
}

// degenerateSamples is how many elements are looked at to tell what most of an output is.
const degenerateSamples = 1000

// degenerate names an output whose likeness to the base's says little, or returns "". A test that
// leaves a divisor in its tiling at zero gives one.
func degenerate(run *model.Run) string {
	for _, t := range run.Outputs {
		if !t.DType.IsFloat() || run.Checks[t.Name].Judged {
			continue
		}
		nonFinite, samples := 0, min(t.Len(), degenerateSamples)
		for i := range samples {
			if value := t.At(i * t.Len() / samples).Float; math.IsNaN(value) || math.IsInf(value, 0) {
				nonFinite++
			}
		}
		if 2*nonFinite > samples {
			return t.Name
		}
	}
	return ""
}

// changedOutputs compares two finished runs on the same inputs. It also returns the names of
// outputs for which the base holds nothing to compare with.
func changedOutputs(base, head *model.Run, file string) (findings []finding.Finding, skipped []string) {
	report := func(name, message string) *finding.Finding {
		f := finding.ChangedResult.At(cmp.Or(head.File, file), cmp.Or(head.Line, head.Checks[name].Line), message)
		f.Subject = name
		findings = append(findings, f)
		return &findings[len(findings)-1]
	}
	for _, got := range head.Outputs {
		check, isDeclared := head.Checks[got.Name]
		want, found := output(base, got.Name)
		switch {
		case check.Judged && !sameBits(check.Wrong, base.Checks[got.Name].Wrong):
			// Its reference tells whether it got better or worse.
		case !found && isDeclared:
			skipped = append(skipped, got.Name)
		case !found:
			report(got.Name, fmt.Sprintf("the kernel writes %s, which it did not at the base revision", got.Name))
		case len(want.Data) != len(got.Data):
			report(got.Name, fmt.Sprintf("%s has %d bytes, but had %d at the base revision", got.Name, len(got.Data), len(want.Data)))
		default:
			// A kernel may come to read the same bytes as another type.
			got.DType, got.Shape = want.DType, want.Shape
			if difference := tensor.Compare(got, want, toleranceOf(base, want)); difference != nil {
				report(got.Name, difference.Describe("the base revision's")).Mismatch = &difference.Mismatch
			}
		}
	}
	for _, want := range base.Outputs {
		_, isDeclared := base.Checks[want.Name]
		if _, found := output(head, want.Name); !found && !isDeclared {
			report(want.Name, fmt.Sprintf("the kernel no longer writes %s", want.Name))
		}
	}
	return findings, skipped
}

func sameOutputs(a, b *model.Run) bool {
	changed, skipped := changedOutputs(&model.Run{Outcome: a.Outcome}, &model.Run{Outcome: b.Outcome}, "")
	return len(changed)+len(skipped) == 0
}

// retyped reports whether a unit test's buffers have other element types than at the base.
func retyped(base, head *model.Run) bool {
	if base == nil || !base.Finished || declared(head) {
		return false
	}
	for name, dtype := range head.SeededTypes {
		if old, seeded := base.SeededTypes[name]; seeded && old != dtype {
			return true
		}
	}
	return slices.ContainsFunc(head.Outputs, func(got tensor.Tensor) bool {
		want, found := output(base, got.Name)
		return found && want.DType != got.DType
	})
}

// withoutUndefined returns the base's run with head's values wherever it had no defined result.
func withoutUndefined(base, head *model.Run) *model.Run {
	patched := *base
	patched.Outputs = slices.Clone(base.Outputs)
	for i, want := range base.Outputs {
		got, found := output(head, want.Name)
		if !found || len(got.Data) != len(want.Data) {
			continue
		}
		data, size := slices.Clone(want.Data), want.DType.Size()
		for _, span := range base.Undefined[want.Name] {
			end := min((span.End+size-1)/size*size, len(data))
			start := min(span.Start/size*size, end)
			copy(data[start:end], got.Data[start:end])
		}
		patched.Outputs[i].Data = data
	}
	return &patched
}

func output(run *model.Run, name string) (tensor.Tensor, bool) {
	if i := slices.IndexFunc(run.Outputs, func(t tensor.Tensor) bool { return t.Name == name }); i >= 0 {
		return run.Outputs[i], true
	}
	return tensor.Tensor{}, false
}

// toleranceOf is the base's, so that a change cannot widen the one that it is held to.
func toleranceOf(base *model.Run, t tensor.Tensor) tensor.Tolerance {
	if check, ok := base.Checks[t.Name]; ok {
		return check.Tolerance
	}
	return tensor.DefaultTolerance(t.DType)
}

func sameBits(a, b *big.Int) bool { return a != nil && b != nil && a.Cmp(b) == 0 }

// worsened reports whether an output is wrong in an element that the base had right.
func worsened(base, head model.Check) bool {
	return head.Wrong != nil && (base.Wrong == nil || new(big.Int).AndNot(head.Wrong, base.Wrong).Sign() != 0)
}
