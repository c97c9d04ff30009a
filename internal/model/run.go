package model

import (
	"cmp"
	"math/big"

	"github.com/owners/owners/internal/model/tensor"
	"github.com/owners/owners/internal/system/cache"
)

// CaseID identifies a case of a kernel, in any revision.
type CaseID struct {
	Arch string
	// Name is shared by the generated cases of a family. It is empty where a failed build kept a
	// kernel's own tests from being listed.
	Name string
	// Number is that of a generated case, and otherwise zero.
	Number int
}

// IsBuild reports whether the case stands for tests that could not be built.
func (id CaseID) IsBuild() bool { return id.Name == "" }

// Label is the name that users see.
func (id CaseID) Label(withArch bool) string {
	if withArch {
		return id.Label(false) + "@" + id.Arch
	}
	return cmp.Or(id.Name, "(build)")
}

// Matches reports whether a name or a pattern that a user typed may mean the case.
func (id CaseID) Matches(name string) bool {
	return id.IsBuild() || NameMatches(name, id.Label(false)) || NameMatches(name, id.Label(true))
}

// Run is an outcome after the runner has judged its outputs.
type Run struct {
	// Outcome.Outputs no longer holds the outputs that a reference found right.
	Outcome
	ID CaseID
	// Sample is zero for a kernel that checks itself.
	Sample Sample
	// Definition is equal for cases that give the same inputs and expect the same of them.
	Definition cache.Key
	// Inputs has the digest of each tensor of a manifest's case, by name.
	Inputs map[string]cache.Key
	// Checks has an element for each output of a manifest's case, by name.
	Checks map[string]Check
}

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
