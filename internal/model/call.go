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
	// ExpectsRefusal is set for the call of a tiling test that expects an error.
	ExpectsRefusal bool
	// Borrowed is set if the call was written for another chip, so that nobody vouches for it on this one.
	Borrowed bool
	// Pattern says how the data that the call does not give is made up.
	Pattern Pattern
}

// Pattern is a way to make up the contents of inputs.
type Pattern string

// The patterns. All but the last three concern only inputs that hold indices, counts or masks.
const (
	// Spread gives distinct indices, and uneven counts of which none is zero.
	Spread Pattern = ""
	// Gaps has zeros among the counts.
	Gaps Pattern = "gaps"
	// Extremes gives the highest indices, and one count that takes nearly all of the total.
	Extremes Pattern = "extremes"
	// Zeros and Ones are for a kernel that faults on the other guesses.
	Zeros Pattern = "zeros"
	Ones  Pattern = "ones"
	// Wide gives ordinary inputs both signs and many magnitudes, with zeros and equal values among them.
	Wide Pattern = "wide"
	// NonFinite puts a few NaNs and infinities among ordinary inputs.
	NonFinite Pattern = "non-finite"
	// Alike makes the second input equal to the first but for its last element, since random data never ties.
	Alike Pattern = "alike"
)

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
	// Guessed is set if we made the values up, for host code that reads them.
	Guessed bool
	// Tolerance is the one that the repository gives for an output, and Outliers is the share of
	// the elements that may exceed it.
	Tolerance *tensor.Tolerance
	Outliers  float64
}
