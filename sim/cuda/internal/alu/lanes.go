package alu

import (
	"iter"
	"math/bits"
)

// WarpSize is the number of lanes.
const WarpSize = 32

// Lanes is one register of a warp.
type Lanes [WarpSize]uint64

// Operands are one instruction's registers. Every pointer is set, used or not.
type Operands struct {
	Dst *Lanes
	Src [4]*Lanes
	// Active lists the lanes that execute.
	Active []uint8
}

// Func executes an instruction for the active lanes.
type Func func(*Operands)

// scalar computes one lane's result from its sources.
type scalar func(a, b, c, d uint64) uint64

// each is the lane loop of the most frequent instructions. Given a function literal, the compiler
// inlines both, and the slices keep its nil checks out of the loop.
func (o *Operands) each(f func(a, b, c uint64) uint64) {
	dst, a, b, c := o.Dst[:], o.Src[0][:], o.Src[1][:], o.Src[2][:]
	for _, lane := range o.Active {
		lane %= WarpSize
		dst[lane] = f(a[lane], b[lane], c[lane])
	}
}

// lift is the lane loop of all the others.
func lift(f scalar) Func {
	return func(o *Operands) {
		for _, lane := range o.Active {
			lane %= WarpSize
			o.Dst[lane] = f(o.Src[0][lane], o.Src[1][lane], o.Src[2][lane], o.Src[3][lane])
		}
	}
}

// Members yields the positions of a mask's set bits, lowest first.
func Members(mask uint32) iter.Seq[int] {
	return func(yield func(int) bool) {
		for rest := mask; rest != 0; rest &= rest - 1 {
			if !yield(bits.TrailingZeros32(rest)) {
				return
			}
		}
	}
}
