package alu

import (
	"maps"
	"slices"

	"github.com/owners/owners/sim/cuda/internal/ptx"
)

// relation is a set of the ways in which two numbers can stand to each other.
type relation uint8

const (
	below relation = 1 << iota
	equal
	above
	unordered
)

var relations = map[string]relation{
	"eq": equal, "ne": below | above, "lt": below, "le": below | equal, "gt": above, "ge": above | equal,
	"lo": below, "ls": below | equal, "hi": above, "hs": above | equal,
	"equ": equal | unordered, "neu": below | above | unordered,
	"ltu": below | unordered, "leu": below | equal | unordered,
	"gtu": above | unordered, "geu": above | equal | unordered,
	"num": below | equal | above, "nan": unordered,
}

var relationNames = slices.Collect(maps.Keys(relations))

func (r relation) holdsForKeys(a, b uint64) uint64 {
	return uint64(r) >> (Bit(a >= b) + Bit(a > b)) & 1
}

// forIntegers is setp. Each relation of integers is one comparison, or its opposite.
func (r relation) forIntegers(rank ranking) Func {
	r &^= unordered
	opposite := Bit(r == below|equal || r == above|equal || r == below|above)
	switch r {
	case below, above | equal:
		return func(o *Operands) {
			o.each(func(a, b, _ uint64) uint64 { return Bit(rank.key(a) < rank.key(b)) ^ opposite })
		}
	case above, below | equal:
		return func(o *Operands) {
			o.each(func(a, b, _ uint64) uint64 { return Bit(rank.key(a) > rank.key(b)) ^ opposite })
		}
	case equal, below | above:
		return func(o *Operands) {
			o.each(func(a, b, _ uint64) uint64 { return Bit(rank.key(a) == rank.key(b)) ^ opposite })
		}
	}
	return nil
}

func (r relation) holdsForFloats(a, b float64) uint64 {
	found := unordered
	switch {
	case a < b:
		found = below
	case a == b:
		found = equal
	case a > b:
		found = above
	}
	return Bit(r&found != 0)
}

var combiners = map[string]func(a, b uint64) uint64{
	"and": func(a, b uint64) uint64 { return a & b },
	"or":  func(a, b uint64) uint64 { return a | b },
	"xor": func(a, b uint64) uint64 { return a ^ b },
}

// compare builds setp and set. For a paired type, setp gives the result of the lower halves.
func compare(code *ptx.Opcode, result ptx.Type) Op {
	t := code.Types[len(code.Types)-1]
	wanted, ok := relations[code.Take(relationNames...)]
	if !ok {
		return Op{}
	}
	rank, sources := rankingOf(t), []ptx.Type{t, t}
	combine := combiners[code.Take("and", "or", "xor")]
	if code.Name == "setp" && combine == nil && !t.IsFloat() {
		return Op{Sources: sources, Run: wanted.forIntegers(rank)}
	}
	test := func(a, b, _, _ uint64) uint64 { return wanted.holdsForKeys(rank.key(a), rank.key(b)) }
	if t.IsFloat() {
		s := style{format: formatOf(t), flushes: code.Accept("ftz")}
		test = func(a, b, _, _ uint64) uint64 { return wanted.holdsForFloats(s.read(a), s.read(b)) }
	}
	if combine != nil {
		if t.Paired {
			return Op{}
		}
		alone := test
		test = func(a, b, c, _ uint64) uint64 { return combine(alone(a, b, 0, 0), c&1) }
		sources = append(sources, ptx.Pred)
	}
	if code.Name == "setp" {
		return Of(test, sources...)
	}
	truth := ^uint64(0)
	if result.IsFloat() {
		truth = formatOf(result).pack(1)
	}
	return Of(perElement(t, func(a, b, c, _ uint64) uint64 { return test(a, b, c, 0) * truth }), sources...)
}

func selectByPredicate(_ *ptx.Opcode, t ptx.Type) Op {
	return Op{Sources: []ptx.Type{t, t, ptx.Pred}, Run: func(o *Operands) {
		o.each(func(a, b, c uint64) uint64 { return b ^ (a^b)&-(c&1) })
	}}
}

func selectBySign(code *ptx.Opcode, t ptx.Type) Op {
	selector, s := code.Types[1], style{format: single, flushes: code.Accept("ftz")}
	if selector != ptx.S32 && selector != ptx.F32 {
		return Op{}
	}
	return Of(func(a, b, c, _ uint64) uint64 {
		if selector == ptx.S32 && int32(c) >= 0 || selector == ptx.F32 && s.read(c) >= 0 {
			return a
		}
		return b
	}, t, t, selector)
}
