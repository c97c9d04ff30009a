// Package tensor holds typed arrays as the bytes that a kernel sees, and reads, fills and compares them.
package tensor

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

// The further types of an operator's tensors. A manifest cannot name them. Those under a byte are
// packed, with the first element in the lowest bits.
const (
	Uint1      DType = "uint1"
	Int2       DType = "int2"
	Int4       DType = "int4"
	Float4E2M1 DType = "float4_e2m1"
	Float4E1M2 DType = "float4_e1m2"
	Float8E4M3 DType = "float8_e4m3fn"
	Float8E5M2 DType = "float8_e5m2"
	Float8E8M0 DType = "float8_e8m0"
	HiFloat8   DType = "hifloat8"
	Complex32  DType = "complex32"
	Complex64  DType = "complex64"
	Complex128 DType = "complex128"
)

type class int

const (
	unsigned class = iota
	signed
	floating
)

type layout struct {
	bits  int
	class class
	cType string
	// enum and code are the type's name and number in CANN's ge::DataType.
	enum string
	code int
}

var layouts = map[DType]layout{
	Bool:       {8, unsigned, "bool", "DT_BOOL", 12},
	Int8:       {8, signed, "int8_t", "DT_INT8", 2},
	Uint8:      {8, unsigned, "uint8_t", "DT_UINT8", 4},
	Int16:      {16, signed, "int16_t", "DT_INT16", 6},
	Uint16:     {16, unsigned, "uint16_t", "DT_UINT16", 7},
	Int32:      {32, signed, "int32_t", "DT_INT32", 3},
	Uint32:     {32, unsigned, "uint32_t", "DT_UINT32", 8},
	Int64:      {64, signed, "int64_t", "DT_INT64", 9},
	Uint64:     {64, unsigned, "uint64_t", "DT_UINT64", 10},
	Float16:    {16, floating, "half", "DT_FLOAT16", 1},
	BFloat16:   {16, floating, "bfloat16_t", "DT_BF16", 27},
	Float32:    {32, floating, "float", "DT_FLOAT", 0},
	Float64:    {64, floating, "double", "DT_DOUBLE", 11},
	Uint1:      {1, unsigned, "uint8_t", "DT_UINT1", 30},
	Int2:       {2, signed, "int8_t", "DT_INT2", 31},
	Int4:       {4, signed, "int4b_t", "DT_INT4", 29},
	Float4E2M1: {4, floating, "fp4x2_e2m1_t", "DT_FLOAT4_E2M1", 40},
	Float4E1M2: {4, floating, "fp4x2_e1m2_t", "DT_FLOAT4_E1M2", 41},
	Float8E4M3: {8, floating, "fp8_e4m3fn_t", "DT_FLOAT8_E4M3FN", 36},
	Float8E5M2: {8, floating, "fp8_e5m2_t", "DT_FLOAT8_E5M2", 35},
	Float8E8M0: {8, floating, "fp8_e8m0_t", "DT_FLOAT8_E8M0", 37},
	HiFloat8:   {8, floating, "hifloat8_t", "DT_HIFLOAT8", 34},
	Complex32:  {32, floating, "complex32", "DT_COMPLEX32", 33},
	Complex64:  {64, floating, "complex64", "DT_COMPLEX64", 16},
	Complex128: {128, floating, "complex128", "DT_COMPLEX128", 17},
}

// DTypes lists the element types that a manifest can name.
func DTypes() []DType {
	return []DType{BFloat16, Bool, Float16, Float32, Float64, Int16, Int32, Int64, Int8, Uint16, Uint32, Uint64, Uint8}
}

// FromCode returns the type with a number of ge::DataType, and whether we have it.
func FromCode(code int) (DType, bool) {
	for dtype, layout := range layouts {
		if layout.code == code {
			return dtype, true
		}
	}
	return "", false
}

// Bits is the width of one element, or 0 for an unknown type.
func (d DType) Bits() int { return layouts[d].bits }

// Bytes is the number of whole bytes that hold count elements.
func (d DType) Bytes(count int) int { return (count*d.Bits() + 7) / 8 }

// Size is the number of bytes that hold one element, or 0 for an unknown type.
func (d DType) Size() int { return d.Bytes(1) }

// IsFloat reports whether the type is a floating-point one, real or complex.
func (d DType) IsFloat() bool { return layouts[d].class == floating }

// Part is the type of a complex type's two parts. Any other type is its own part.
func (d DType) Part() DType {
	switch d {
	case Complex32:
		return Float16
	case Complex64:
		return Float32
	case Complex128:
		return Float64
	default:
		return d
	}
}

// CType is the type's name in a kernel's source.
func (d DType) CType() string { return layouts[d].cType }

// Enum is the type's name in ge::DataType, such as DT_BF16.
func (d DType) Enum() string { return layouts[d].enum }

// Code is the type's number in ge::DataType.
func (d DType) Code() int { return layouts[d].code }
