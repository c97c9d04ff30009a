package alu

import (
	"math/bits"

	"github.com/owners/owners/sim/cuda/internal/ptx"
)

func and(o *Operands) { o.each(func(a, b, _ uint64) uint64 { return a & b }) }
func or(o *Operands)  { o.each(func(a, b, _ uint64) uint64 { return a | b }) }
func xor(o *Operands) { o.each(func(a, b, _ uint64) uint64 { return a ^ b }) }
func not(o *Operands) { o.each(func(a, _, _ uint64) uint64 { return ^a }) }

func logic(code *ptx.Opcode, t ptx.Type) Op {
	switch code.Name {
	case "not":
		return Op{Run: not, Sources: []ptx.Type{t}}
	case "cnot":
		return Of(func(a, _, _, _ uint64) uint64 { return Bit(t.Extend(a) == 0) }, t)
	}
	return Op{Run: map[string]Func{"and": and, "or": or, "xor": xor}[code.Name], Sources: []ptx.Type{t, t}}
}

func truthTable(_ *ptx.Opcode, t ptx.Type) Op {
	return Of(func(a, b, c, table uint64) uint64 {
		var result uint64
		for row := range uint64(8) {
			// Where a row has a 0 for an input, subtracting 1 gives the mask that inverts it.
			result |= -(table >> row & 1) & (a ^ (row>>2&1 - 1)) & (b ^ (row>>1&1 - 1)) & (c ^ (row&1 - 1))
		}
		return result
	}, t, t, t, t)
}

func shiftLeft(_ *ptx.Opcode, t ptx.Type) Op {
	return Op{Sources: []ptx.Type{t, ptx.U32}, Run: func(o *Operands) {
		o.each(func(a, b, _ uint64) uint64 { return a << uint32(b) })
	}}
}

func shiftRight(_ *ptx.Opcode, t ptx.Type) Op {
	spare, found := (64-t.Width)&63, Op{Sources: []ptx.Type{t, ptx.U32}}
	found.Run = func(o *Operands) { o.each(func(a, b, _ uint64) uint64 { return a << spare >> spare >> uint32(b) }) }
	if t.Class == ptx.Signed {
		found.Run = func(o *Operands) {
			o.each(func(a, b, _ uint64) uint64 { return uint64(int64(a<<spare) >> spare >> uint32(b)) })
		}
	}
	return found
}

func funnelShift(code *ptx.Opcode, t ptx.Type) Op {
	direction, mode := code.Take("l", "r"), code.Take("clamp", "wrap")
	if direction == "" || mode == "" {
		return Op{}
	}
	left, clamp := direction == "l", mode == "clamp"
	return Of(func(low, high, c, _ uint64) uint64 {
		joined, n := high<<32|low&0xffffffff, uint32(c)&31
		if clamp {
			n = min(uint32(c), 32)
		}
		if left {
			return joined << n >> 32
		}
		return joined >> n
	}, t, t, ptx.U32)
}

func countBits(code *ptx.Opcode, t ptx.Type) Op {
	if code.Name == "popc" {
		return Of(func(a, _, _, _ uint64) uint64 { return uint64(bits.OnesCount64(t.Extend(a))) }, t)
	}
	return Of(func(a, _, _, _ uint64) uint64 { return uint64(int(t.Width) - bits.Len64(t.Extend(a))) }, t)
}

func reverseBits(_ *ptx.Opcode, t ptx.Type) Op {
	return Of(func(a, _, _, _ uint64) uint64 { return bits.Reverse64(a) >> (64 - t.Width) }, t)
}

func findBit(code *ptx.Opcode, t ptx.Type) Op {
	asShift := code.Accept("shiftamt")
	return Of(func(a, _, _, _ uint64) uint64 {
		if a = t.Extend(a); t.Class == ptx.Signed && int64(a) < 0 {
			a = ^a
		}
		if asShift && a != 0 {
			return uint64(int(t.Width) - bits.Len64(a))
		}
		return uint64(bits.Len64(a) - 1)
	}, t)
}

func extractField(_ *ptx.Opcode, t ptx.Type) Op {
	return Of(func(a, start, length, _ uint64) uint64 {
		if start, length = start&0xff, length&0xff; length == 0 {
			return 0
		}
		field := ptx.Type{Class: t.Class, Width: uint(min(length, 64))}
		if t.Class == ptx.Signed {
			return field.Extend(uint64(int64(t.Extend(a)) >> start))
		}
		return field.Extend(t.Extend(a) >> start)
	}, t, ptx.U32, ptx.U32)
}

func insertField(_ *ptx.Opcode, t ptx.Type) Op {
	return Of(func(field, base, start, length uint64) uint64 {
		mask := (uint64(1)<<(length&0xff) - 1) << (start & 0xff)
		return base&^mask | field<<(start&0xff)&mask
	}, t, t, ptx.U32, ptx.U32)
}

// permuteBytes has the generic form only; the named modes are unsupported.
func permuteBytes(_ *ptx.Opcode, t ptx.Type) Op {
	return Of(func(a, b, selectors, _ uint64) uint64 {
		var result uint64
		for i := range 4 {
			selector := selectors >> (4 * i)
			picked := byte((b<<32 | a&0xffffffff) >> (selector & 7 * 8))
			if selector&8 != 0 {
				picked = byte(int8(picked) >> 7)
			}
			result |= uint64(picked) << (8 * i)
		}
		return result
	}, t, t, t)
}
