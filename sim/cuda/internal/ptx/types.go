package ptx

// Class is the family of a type.
type Class uint8

// The classes. Brain is bfloat16's.
const (
	Bits Class = iota
	Unsigned
	Signed
	Float
	Brain
	Predicate
)

// Type is a fundamental type.
type Type struct {
	Class Class
	// Width is the number of bits in one element.
	Width uint
	// Paired types, such as f16x2, hold two elements.
	Paired bool
}

// The types that code refers to by name.
var (
	Pred = Type{Class: Predicate, Width: 1}
	U32  = Type{Class: Unsigned, Width: 32}
	U64  = Type{Class: Unsigned, Width: 64}
	S32  = Type{Class: Signed, Width: 32}
	S64  = Type{Class: Signed, Width: 64}
	F32  = Type{Class: Float, Width: 32}
	F64  = Type{Class: Float, Width: 64}
)

var types = map[string]Type{
	"b8": {Bits, 8, false}, "b16": {Bits, 16, false}, "b32": {Bits, 32, false}, "b64": {Bits, 64, false},
	"u8": {Unsigned, 8, false}, "u16": {Unsigned, 16, false}, "u32": U32, "u64": U64,
	"s8": {Signed, 8, false}, "s16": {Signed, 16, false}, "s32": S32, "s64": S64,
	"u16x2": {Unsigned, 16, true}, "s16x2": {Signed, 16, true},
	"f16": {Float, 16, false}, "f16x2": {Float, 16, true}, "f32": F32, "f64": F64,
	"bf16": {Brain, 16, false}, "bf16x2": {Brain, 16, true},
	"pred": Pred,
}

// TypeNamed returns the type that a modifier such as "f32" selects.
func TypeNamed(name string) (Type, bool) {
	t, ok := types[name]
	return t, ok
}

// IsFloat reports whether the elements are floating-point numbers.
func (t Type) IsFloat() bool { return t.Class == Float || t.Class == Brain }

// Size is the number of bytes in a value.
func (t Type) Size() int {
	if t.Paired {
		return int(t.Width) / 4
	}
	return int(t.Width+7) / 8
}

// Significant drops the bits above a value's size. A predicate has one bit.
func (t Type) Significant(bits uint64) uint64 {
	if t.Paired {
		return Type{Width: 2 * t.Width}.Extend(bits)
	}
	return Type{Width: t.Width}.Extend(bits)
}

// Extend drops the bits above an element's width, and fills them with its sign or with zeros.
func (t Type) Extend(bits uint64) uint64 {
	spare := (64 - t.Width) & 63
	if t.Class == Signed {
		return uint64(int64(bits<<spare) >> spare)
	}
	return bits << spare >> spare
}
