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
	// CompileErrors are all the errors of a failed build that do not come from a gap of ours, as `build`
	// findings. Findings shows only the first few, or only the gap; the gate looks here for new ones.
	CompileErrors []finding.Finding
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
	// Undefined holds, by an output's name, the bytes that nobody wrote or that come from a bad read.
	Undefined map[string][]Span
	// OrderDependent is set if a race or a barrier that was missed may have decided the outputs.
	OrderDependent bool
	// InputDigest identifies the inputs of a case that makes its own. Outputs are compared only
	// between runs with equal digests.
	InputDigest string
	// InputLayout identifies a unit test's buffers and their sizes, whatever they hold.
	InputLayout string
	// SeededTypes gives the type of each input that a unit test left for us to fill.
	SeededTypes map[string]tensor.DType
	// Resources has one element for each AMDGPU kernel function.
	Resources []Resources
	// Missing names the vendor's calls or instructions that made the case unsupported.
	Missing  []string
	Coverage Coverage
	// Notes say what limits the result's meaning, such as substituted inputs.
	Notes []string
	// Printed is what the case wrote to standard output and standard error.
	Printed string
	Debug   Debug
}

// Span is the bytes from Start up to, but not including, End.
type Span struct{ Start, End int }
