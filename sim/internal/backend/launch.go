package backend

import (
	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/internal/model/tensor"
)

// The kinds of parameter. A Struct is passed by value or in global memory, as the entry asks.
const (
	Buffer = model.Buffer
	Scalar = model.Scalar
	Struct = model.Struct
)

// Param is the part of an argument that a build depends on.
type Param struct {
	Name string
	Kind model.ArgKind
	// DType is uint8 for untyped bytes, and empty for a Struct.
	DType tensor.DType
	// Struct is the type's name. Fields are the members that launches set, as C++ would reach
	// them from the struct: "total", "dims[1]", "inner.rows". Other members are zero.
	Struct string
	Fields []string
}

// Launch is one call of the entry.
type Launch struct {
	// Grid and Block are at least 1 in every dimension. Ascend has Grid[0] blocks.
	Grid, Block [3]int
	SharedBytes int
	TilingKey   uint64
	// Args are in the order of the build's params.
	Args []Arg
}

// Arg is the value of one parameter.
type Arg struct {
	// Tensor holds a Buffer's first contents or a Scalar's one element. A launch does not change it.
	tensor.Tensor
	// Undefined marks a buffer that the caller did not fill, such as an output or a workspace.
	// Its Data is a fixed pattern.
	Undefined bool
	Output    bool
	// Fields holds a Struct's values, in the order of Param.Fields.
	Fields []tensor.Number
}
