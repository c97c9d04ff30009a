package model

import (
	"math/big"

	"github.com/owners/owners/internal/model/tensor"
	"github.com/owners/owners/internal/system/cache"
)

// ID identifies a case of a kernel, in any revision.
type ID struct{ Arch, Case string }

// Run is an outcome after the runner has judged its outputs.
type Run struct {
	// Outcome.Outputs no longer holds the outputs that a reference found right.
	Outcome
	Arch string
	// Family is the case's name in the manifest, which generated cases share.
	Family string
	// Definition is equal for cases that give the same inputs and expect the same of them.
	Definition cache.Key
	// Inputs has the digest of each tensor of a manifest's case, by name.
	Inputs map[string]cache.Key
	// Checks has an element for each output of a manifest's case, by name.
	Checks map[string]Check
}

// ID identifies the run's case.
func (r *Run) ID() ID { return ID{r.Arch, r.Case} }

// Check is how one output was judged.
type Check struct {
	// Line is where the manifest declares the output, or its reference.
	Line      int
	Tolerance tensor.Tolerance
	// Judged is false if only another revision can say whether the output is right.
	Judged bool
	// Wrong has a bit set for each element that differs from the reference. It is nil if none does.
	Wrong *big.Int
}

// SameInputs reports whether two runs started from the same data. An argument that only one of them
// has does not count, so that a new parameter does not end the comparison of results.
func (r *Run) SameInputs(other *Run) bool {
	return r.InputDigest == other.InputDigest || includes(r.Inputs, other.Inputs) || includes(other.Inputs, r.Inputs)
}

func includes(all, some map[string]cache.Key) bool {
	for name, digest := range some {
		if all[name] != digest {
			return false
		}
	}
	return len(some) > 0
}
