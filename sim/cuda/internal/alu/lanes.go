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

// each is the lane loop. Given a function literal, the compiler inlines both, which is why the
// most frequent instructions call it themselves and do not go through lift.
func (o *Operands) each(f scalar) {
	dst, a, b := o.Dst, o.Src[0], o.Src[1]
	for _, lane := range o.Active {
		lane %= WarpSize
		dst[lane] = f(a[lane], b[lane], o.Src[2][lane], o.Src[3][lane])
	}
}

func lift(f scalar) Func { return func(o *Operands) { o.each(f) } }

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
