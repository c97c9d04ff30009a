package model

import "github.com/owners/owners/internal/model/tensor"

// Call is a case of an operator whose host code plans the launch. It says what to compute, and is
// the same at every revision.
type Call struct {
	Name string
	// File and Line are where the repository gives the call, or the one that it was varied from.
	File   string
	Line   int
	Origin Origin
	// Inputs and Outputs are in the order of the operator's definition.
	Inputs, Outputs []Operand
	// Attributes go by name; one that is left out has its default. A value is an int64, a float64, a
	// bool, a string, a slice of one of these, or a [][]int64.
	Attributes map[string]any
	// Cores is how many vector cores the host code is told of. Zero means all that the chip has.
	Cores int
}

// Origin says where a call comes from.
type Origin int

// The origins. Nobody vouches for the shapes of the last two.
const (
	FromTable Origin = iota
	FromTilingTest
	FromDefinition
	FromSearch
)

// Operand is one input or output of a call. It has no tensor if it is absent, and any number if it is a list.
type Operand struct {
	Name    string
	Tensors []TensorSpec
}

// TensorSpec describes a tensor of a call.
type TensorSpec struct {
	DType tensor.DType
	Shape []int
	// Format is the vendor's name without FORMAT_, such as ND or NCHW.
	Format       string
	OriginShape  []int
	OriginFormat string
	// Values are the contents, where the call gives them. Otherwise Range may bound them.
	Values []tensor.Number
	Range  *tensor.Range
	// Tolerance is the one that the repository gives for an output.
	Tolerance *tensor.Tolerance
}
