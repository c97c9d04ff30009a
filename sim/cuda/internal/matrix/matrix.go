// Package matrix computes the instructions in which a whole warp holds a matrix in its registers.
//
// The PTX ISA's tables of fragments all follow one scheme. A warp is 8 groups of 4 lanes. One
// register of the whole warp holds a tile of 8 lines: the group selects the line, and each of its
// lanes holds as many neighbouring elements as fit.
package matrix

import "github.com/owners/owners/sim/cuda/internal/alu"

const (
	groups    = 8
	groupSize = alu.WarpSize / groups
)

// Op computes its destination registers, which start as zeros, from its source registers.
type Op struct {
	Run func(dst, src []alu.Lanes)
	// Flow does the same for the registers' undefined bits.
	Flow func(dst, src []alu.Lanes)
}

// permutation makes an Op that fills each 16-bit half of its destinations from a half of a source.
func permutation(from func(register, lane, half int) (sourceRegister, sourceLane, sourceHalf int)) Op {
	run := func(dst, src []alu.Lanes) {
		for register := range dst {
			for lane := range alu.WarpSize {
				for half := range 2 {
					r, l, h := from(register, lane, half)
					dst[register][lane] |= src[r][l] >> (16 * h) & 0xffff << (16 * half)
				}
			}
		}
	}
	return Op{run, run}
}

// element returns the row and column of a half in an 8 by 8 matrix, or in its transpose.
func element(lane, half int, transposed bool) (row, column int) {
	row, column = lane/groupSize, lane%groupSize*2+half
	if transposed {
		return column, row
	}
	return row, column
}

// Distribute is the end of ldmatrix. Its four sources hold row r of matrix i in lane 8i+r.
func Distribute(transposed bool) Op {
	return permutation(func(register, lane, half int) (int, int, int) {
		row, column := element(lane, half, transposed)
		return column / 2, groups*register + row, column % 2
	})
}

// Transpose is movmatrix.
func Transpose() Op {
	return permutation(func(_, lane, half int) (int, int, int) {
		row, column := element(lane, half, true)
		return 0, row*groupSize + column/2, column % 2
	})
}
