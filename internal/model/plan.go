package model

import (
	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/system/cache"
)

// Host is what an operator's host code says of itself, for one chip.
type Host struct {
	// Failure is set if the host code cannot be built, and Definition is then empty.
	Failure    *Outcome
	Definition Definition
	// KernelFiles are the repository's files that the kernel is built from, and KernelDigest
	// identifies their contents. Both are empty if not even the definition can be built.
	KernelFiles  []string
	KernelDigest cache.Key
	// Tables holds the calls of the operator's tables.
	Tables Listing
}

// Listing is the calls that a repository gives for an operator.
type Listing struct {
	// Refused are the calls that a test expects the host code to refuse.
	Calls, Refused []Call
	// Notes name each row, test or file whose calls were lost, and say why.
	Notes []string
}

// Plan is the host code's answer to a call. It has a Launch, a Refusal or Findings.
type Plan struct {
	// Call has the output shapes that the host code inferred.
	Call   Call
	Launch *PlannedLaunch
	// Refusal is placed where the host code gave its reason.
	Refusal  *finding.Finding
	Findings []finding.Finding
	Missing  []string
	Coverage Coverage
}

// PlannedLaunch sums up a launch, for choosing among many.
type PlannedLaunch struct {
	// Build is equal for launches that one compiled kernel serves, and Digest for equal launches.
	Build, Digest cache.Key
	TilingKey     uint64
	Blocks        int
	Workspace     int64
}

// CallRun is the run of a call.
type CallRun struct {
	Run
	// GuessedData is set if some inputs, such as indices, or the size of an output may not be valid for the operator.
	GuessedData bool
	// Instructions is over MostInstructions for a run that was stopped there.
	Instructions int64
}

// MostInstructions bounds the run of a call.
const MostInstructions = 400_000

// Host returns the host code of an operator, or nil.
func (m *Manifest) Host() *HostCode {
	operator, _ := m.Kind.(Operator)
	return operator.Host
}
