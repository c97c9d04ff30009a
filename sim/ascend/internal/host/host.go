// Package host builds an Ascend operator's own host code against a stand-in for the vendor's host
// API, and asks it how to launch the kernel.
package host

import (
	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/model"
)

// Plan is the host code's answer to one call. It has a Launch, a Refused or Findings.
type Plan struct {
	// Call is the call as it was planned: with an operand for every port, and with the outputs'
	// shapes and dtypes as infershape gave them.
	Call model.Call
	// Inferred says that infershape vouches for every output's shape. Otherwise some are the call's own.
	Inferred bool
	Refused  *Refusal
	// Findings are faults of the host code, or one `unsupported` for a part of the vendor's API
	// that it reached and that we lack, which Missing then names.
	Findings []finding.Finding
	Missing  []string
	Launch   *Launch
	Coverage model.Coverage
	// Note says what limits the meaning of the launch, if anything does.
	Note string
}

// Refusal says why a call has no launch.
type Refusal struct {
	Stage  Stage
	Reason string
	// File and Line are where the host code logged the reason. Without a log, they are where the
	// function that refused is registered.
	File string
	Line int
}

// Stage is a step of planning.
type Stage string

// The stages, in order.
const (
	// Definition refuses a call that does not fit the operator's definition, or that lacks values
	// which the host code reads.
	Definition Stage = "definition"
	InferShape Stage = "infershape"
	Tiling     Stage = "tiling"
	// Empty is for a call with empty tensors, for which the tiling asks for no blocks.
	Empty Stage = "empty"
)

// Launch says how one revision computes a call.
type Launch struct {
	Kernel
	TilingKey uint64
	// KeyFile and KeyLine are where the tiling key was set, if it was.
	KeyFile string
	KeyLine int
	Blocks  int
	// KernelType is set where the template key chooses one: AIV_ONLY, MIX_AIC_1_2 and the like.
	KernelType string
	Tiling     []byte
	// Workspace is the number of bytes that the kernel may use, without the vendor's reserve.
	Workspace int64
	// LocalMemory is the number of bytes of UB that the tiling keeps from the SIMT cache, or 0.
	LocalMemory int
	Arguments   []Argument
}

// Kernel is all that a build of the kernel depends on.
type Kernel struct {
	// File is relative to the repository root.
	File, Entry string
	// TemplateArguments are C++ text. There are none unless the tiling key is a template key.
	TemplateArguments []string
	// Macros are DTYPE_X, ORIG_DTYPE_X and FORMAT_X, and the defines of the operator's CMake files.
	Macros map[string]string
	// TilingStructs is C++ text that declares the structs which the host code defines with
	// BEGIN_TILING_DATA_DEF. It is empty if the tiling data is a plain struct.
	TilingStructs string
	// TilingStruct is the struct that GET_TILING_DATA reads, where the host code or the template key names one.
	TilingStruct string
}

// Argument is one argument of the kernel's entry.
type Argument struct {
	Kind ArgumentKind
	Name string
	// Index is the place of an input in the call's Inputs, or of an output in its Outputs.
	Index int
	// Absent is passed as a null pointer, and List as one list of tensors.
	Absent, List bool
	// InPlace is set for an output that is the buffer of the input with the index Input.
	InPlace bool
	Input   int
	// InitValue fills an output before the launch, unless it is nil.
	InitValue *float64
	// Bytes is the size of a shape buffer.
	Bytes int
}

// ArgumentKind says what an argument holds.
type ArgumentKind int

// The kinds, in the order of an entry's parameters.
const (
	Input ArgumentKind = iota
	Output
	// ShapeBuffer takes the shapes of the outputs that depend on the computation.
	ShapeBuffer
	Workspace
	TilingData
)

// Recording holds the calls that an operator's tiling tests make.
type Recording struct {
	// Calls are those that a test expects the tiling to take, and Refused those that it expects it to refuse.
	Calls, Refused []model.Call
	// Notes name each test or file whose calls were lost, and say why.
	Notes []string
}
