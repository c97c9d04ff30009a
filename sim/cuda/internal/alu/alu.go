// Package alu computes the PTX instructions that only read and write registers, and the maths
// library, as the PTX ISA and the CUDA Math API describe them.
//
// A register is 64 bits in every lane. A narrower value leaves the upper bits unspecified, so each
// instruction reads only the width of its type.
package alu

import "github.com/owners/owners/sim/cuda/internal/ptx"

// Op is an instruction with its modifiers resolved.
type Op struct {
	Run  Func
	Flow Flow
	// Sources has the type of each source operand.
	Sources []ptx.Type
	// CarryIn passes the carry flag as one more source. CarryOut, if set, computes the new flag.
	CarryIn  bool
	CarryOut Func
}

// Of makes an instruction of a function of one lane.
func Of(f func(a, b, c, d uint64) uint64, sources ...ptx.Type) Op {
	return Op{Run: lift(f), Flow: spread(sources, 0, nil), Sources: sources}
}

// A builder takes the modifiers that it knows. It returns the zero Op for a form that it lacks.
// t is the instruction's first type.
type builder func(code *ptx.Opcode, t ptx.Type) Op

type instruction struct {
	// types is the number of types in the opcode.
	types          int
	integer, float builder
}

var instructions = map[string]instruction{
	"mov":  {1, move, move},
	"selp": {1, selectByPredicate, selectByPredicate},
	"slct": {2, selectBySign, selectBySign},
	"cvt":  {2, convert, convert},
	"setp": {1, compare, compare},
	"set":  {2, compare, compare},

	"add":   {1, integerAdd, arithmetic(sum)},
	"sub":   {1, integerSub, arithmetic(difference)},
	"mul":   {1, integerMul, arithmetic(product)},
	"mad":   {1, integerMad, arithmetic(fused)},
	"fma":   {1, nil, arithmetic(fused)},
	"div":   {1, integerDiv, floatDiv},
	"rem":   {1, integerRem, nil},
	"abs":   {1, integerAbs, floatAbs},
	"neg":   {1, integerNeg, floatNeg},
	"min":   {1, integerExtreme, floatExtreme},
	"max":   {1, integerExtreme, floatExtreme},
	"addc":  {1, withCarry, nil},
	"subc":  {1, withCarry, nil},
	"madc":  {1, withCarry, nil},
	"mul24": {1, multiply24, nil},
	"mad24": {1, multiply24, nil},
	"sad":   {1, absoluteDifference, nil},
	"dp4a":  {2, dotProduct, nil},
	"dp2a":  {2, dotProduct, nil},

	"and":   {1, logic, nil},
	"or":    {1, logic, nil},
	"xor":   {1, logic, nil},
	"not":   {1, logic, nil},
	"cnot":  {1, logic, nil},
	"lop3":  {1, truthTable, nil},
	"shl":   {1, shiftLeft, nil},
	"shr":   {1, shiftRight, nil},
	"shf":   {1, funnelShift, nil},
	"popc":  {1, countBits, nil},
	"clz":   {1, countBits, nil},
	"brev":  {1, reverseBits, nil},
	"bfind": {1, findBit, nil},
	"bfe":   {1, extractField, nil},
	"bfi":   {1, insertField, nil},
	"prmt":  {1, permuteBytes, nil},

	"rcp":      {1, nil, arithmetic(reciprocal)},
	"sqrt":     {1, nil, arithmetic(root)},
	"rsqrt":    {1, nil, approximation},
	"sin":      {1, nil, approximation},
	"cos":      {1, nil, approximation},
	"lg2":      {1, nil, approximation},
	"ex2":      {1, nil, approximation},
	"tanh":     {1, nil, approximation},
	"copysign": {1, nil, copySign},
	"testp":    {1, nil, classify},
}

// Lookup resolves an opcode such as "add.rn.f32". It fails on any modifier that it does not know.
func Lookup(opcode string) (Op, bool) {
	code := ptx.SplitOpcode(opcode)
	if opcode == "cvt.rna.tf32.f32" {
		return Of(toTF32, ptx.F32), true
	}
	entry, ok := instructions[code.Name]
	if !ok || len(code.Types) != entry.types {
		return Op{}, false
	}
	t, build := code.Types[0], entry.integer
	if t.IsFloat() {
		build = entry.float
	} else if t.Paired {
		build = pairedIntegers
	}
	if build == nil {
		return Op{}, false
	}
	found := build(code, t)
	found.Flow = flowOf(code, found)
	return found, found.Run != nil && code.Understood()
}

// Move copies a register.
func Move(o *Operands) {
	if len(o.Active) == WarpSize {
		*o.Dst = *o.Src[0]
		return
	}
	o.each(func(a, _, _ uint64) uint64 { return a })
}

func move(_ *ptx.Opcode, t ptx.Type) Op { return Op{Run: Move, Sources: []ptx.Type{t}} }

// Bit returns 1 for true, which is how a predicate is held. Only its lowest bit counts.
func Bit(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}

// perElement applies f to both halves of a paired type.
func perElement(t ptx.Type, f scalar) scalar {
	if !t.Paired {
		return f
	}
	return func(a, b, c, d uint64) uint64 { return f(a, b, c, d)&0xffff | f(a>>16, b>>16, c>>16, d>>16)<<16 }
}
