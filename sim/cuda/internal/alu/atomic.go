package alu

import "github.com/owners/owners/sim/cuda/internal/ptx"

// Update computes an atomic instruction's new value from the old one and its operands.
type Update func(old, b, c uint64) uint64

// UpdateNames lists the operations of atom, red and redux.
var UpdateNames = []string{"add", "min", "max", "and", "or", "xor", "inc", "dec", "exch", "cas"}

// LookupUpdate returns the named operation on type t, or nil.
func LookupUpdate(name string, t ptx.Type) Update {
	if t.IsFloat() {
		return floatUpdate(name, t)
	}
	switch name {
	case "add":
		return func(old, b, _ uint64) uint64 { return old + b }
	case "min", "max":
		pick := extremeOf(name, t)
		return func(old, b, _ uint64) uint64 { return pick(old, b, 0, 0) }
	case "and", "or", "xor":
		combine := combiners[name]
		return func(old, b, _ uint64) uint64 { return combine(old, b) }
	case "inc":
		return func(old, limit, _ uint64) uint64 { return (old + 1) * Bit(t.Extend(old) < t.Extend(limit)) }
	case "dec":
		return func(old, limit, _ uint64) uint64 {
			if t.Extend(old) == 0 || t.Extend(old) > t.Extend(limit) {
				return limit
			}
			return old - 1
		}
	case "exch":
		return func(_, b, _ uint64) uint64 { return b }
	case "cas":
		return func(old, expected, replacement uint64) uint64 {
			if t.Extend(old) == t.Extend(expected) {
				return replacement
			}
			return old
		}
	}
	return nil
}

// floatUpdate flushes float32 subnormals, as atom.add.f32 does in global memory.
func floatUpdate(name string, t ptx.Type) Update {
	if name != "add" {
		return nil
	}
	s := style{format: formatOf(t), flushes: t == ptx.F32}
	plus := perElement(t, func(a, b, _, _ uint64) uint64 { return s.write(s.fuse(s.read(a), 1, s.read(b))) })
	return func(old, b, _ uint64) uint64 { return plus(old, b, 0, 0) }
}
