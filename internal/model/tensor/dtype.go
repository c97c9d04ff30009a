// Package tensor holds typed arrays as the bytes that a kernel sees, and reads, fills and compares them.
package tensor

import (
	"maps"
	"slices"
)

// DType is an element type, by its name in a manifest.
type DType string

// The element types.
const (
	Bool     DType = "bool"
	Int8     DType = "int8"
	Uint8    DType = "uint8"
	Int16    DType = "int16"
	Uint16   DType = "uint16"
	Int32    DType = "int32"
	Uint32   DType = "uint32"
	Int64    DType = "int64"
	Uint64   DType = "uint64"
	Float16  DType = "float16"
	BFloat16 DType = "bfloat16"
	Float32  DType = "float32"
	Float64  DType = "float64"
)

type class int

const (
	unsigned class = iota
	signed
	floating
)

type layout struct {
	size  int
	class class
	cType string
}

var layouts = map[DType]layout{
	Bool:     {1, unsigned, "bool"},
	Int8:     {1, signed, "int8_t"},
	Uint8:    {1, unsigned, "uint8_t"},
	Int16:    {2, signed, "int16_t"},
	Uint16:   {2, unsigned, "uint16_t"},
	Int32:    {4, signed, "int32_t"},
	Uint32:   {4, unsigned, "uint32_t"},
	Int64:    {8, signed, "int64_t"},
	Uint64:   {8, unsigned, "uint64_t"},
	Float16:  {2, floating, "half"},
	BFloat16: {2, floating, "bfloat16_t"},
	Float32:  {4, floating, "float"},
	Float64:  {8, floating, "double"},
}

// DTypes lists the element types by name.
func DTypes() []DType { return slices.Sorted(maps.Keys(layouts)) }

// Size is the number of bytes in one element, or 0 for an unknown type.
func (d DType) Size() int { return layouts[d].size }

// IsFloat reports whether the type is a floating-point one.
func (d DType) IsFloat() bool { return layouts[d].class == floating }

// CType is the type's name in a kernel's source.
func (d DType) CType() string { return layouts[d].cType }
