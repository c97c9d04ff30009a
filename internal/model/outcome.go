package model

import (
	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/model/tensor"
)

// Outcome is the record of one case. It is cached, so it holds no scratch path, address or time.
type Outcome struct {
	// Case is the name of a unit test, program or command. It is empty for one that was not built.
	Case string
	// File and Line are where a unit test is written. A changed result is reported there.
	File string
	Line int
	// Findings need Rule, Severity, File, Line and Message; the runner fills in Kernel and Case.
	Findings []finding.Finding
	// Finished is false if the case did not build, was not simulated, died, hung or was skipped.
	// An unfinished case is no reference for another revision.
	Finished bool
	// Provisional keeps the outcome out of the cache, because it may change when the machine does:
	// for instance, a command called a program that is not installed.
	Provisional bool
	// Counters are exact counts of work, where more is worse.
	Counters map[string]int64
	// Outputs are what another revision is compared with.
	Outputs []tensor.Tensor
	// InputDigest identifies the inputs of a case that makes its own. Outputs are compared only
	// between runs with equal digests.
	InputDigest string
	// Resources has one element for each AMDGPU kernel function.
	Resources []Resources
	// Missing names the vendor's calls or instructions that made the case unsupported.
	Missing  []string
	Coverage Coverage
	// Notes say what limits the result's meaning, such as substituted inputs.
	Notes []string
}
