package matrix

import (
	"math"

	"github.com/owners/owners/sim/cuda/internal/alu"
	"github.com/owners/owners/sim/cuda/internal/ptx"
)

// Product is one form of mma.sync: D = A*B + C, where A is M by K and B is K by 8.
type Product struct {
	M, K       int
	D, A, B, C ptx.Type
	// Saturates limits an integer result to its range.
	Saturates bool
}

const (
	columns = 8
	maxM    = 16
	maxK    = 32
)

// perRegister is the number of elements in a register.
func perRegister(t ptx.Type) int { return max(1, 32/int(t.Width)) }

// Registers returns how many each of D, A, B and C takes.
func (p Product) Registers() [4]int {
	count := func(elements int, t ptx.Type) int { return elements / alu.WarpSize / perRegister(t) }
	return [4]int{count(p.M*columns, p.D), count(p.M*p.K, p.A), count(p.K*columns, p.B), count(p.M*columns, p.C)}
}

// factor calls visit for each element of A, whose lines are rows, or of B, whose lines are columns.
func factor(registers []alu.Lanes, t ptx.Type, lines int, visit func(line, k int, bits uint64)) {
	packed, tiles := perRegister(t), lines/groups
	for r := range registers {
		for lane, bits := range &registers[r] {
			for i := range packed {
				visit(r%tiles*groups+lane/groupSize, (r/tiles*groupSize+lane%groupSize)*packed+i, bits>>(uint(i)*t.Width))
			}
		}
	}
}

// accumulate calls compute for each element of C, and makes its result that of D.
func (p Product) accumulate(d, c []alu.Lanes, compute func(row, column int, bits uint64) uint64) {
	inC, inD := perRegister(p.C), perRegister(p.D)
	for lane := range alu.WarpSize {
		for i := range p.M * columns / alu.WarpSize {
			bits := compute(i/2*groups+lane/groupSize, lane%groupSize*2+i%2, c[i/inC][lane]>>(uint(i%inC)*p.C.Width))
			d[i/inD][lane] |= p.D.Significant(bits) << (uint(i%inD) * p.D.Width)
		}
	}
}

func (p Product) split(src []alu.Lanes) (a, b, c []alu.Lanes) {
	n := p.Registers()
	return src[:n[1]], src[n[1]:][:n[2]], src[n[1]+n[2]:]
}

// Op returns the instruction. It sums in double and rounds once; the ISA leaves the order and rounding open.
func (p Product) Op() Op { return Op{p.run, p.flow} }

func decode(t ptx.Type, bits uint64) float64 {
	if t.IsFloat() {
		return alu.Decode(t, bits)
	}
	return float64(int64(t.Extend(bits)))
}

func (p Product) run(dst, src []alu.Lanes) {
	var left, right [maxM][maxK]float64
	// A factor of 32 bits is a tf32, whose last 13 bits the hardware ignores.
	kept := ^uint64(0)
	if p.A == ptx.F32 {
		kept <<= 13
	}
	a, b, c := p.split(src)
	factor(a, p.A, p.M, func(row, k int, bits uint64) { left[row][k] = decode(p.A, bits&kept) })
	factor(b, p.B, columns, func(column, k int, bits uint64) { right[column][k] = decode(p.B, bits&kept) })
	p.accumulate(dst, c, func(row, column int, bits uint64) uint64 {
		sum := decode(p.C, bits)
		for k := range p.K {
			sum = math.FMA(left[row][k], right[column][k], sum)
		}
		if p.D.IsFloat() {
			return alu.Encode(p.D, sum)
		}
		if p.Saturates {
			sum = min(max(sum, math.MinInt32), math.MaxInt32)
		}
		return uint64(int64(sum))
	})
}

// flow spoils only the rows and columns that an undefined element is in, since kernels pad their tiles with such.
func (p Product) flow(dst, src []alu.Lanes) {
	var left, right [maxM]uint64
	a, b, c := p.split(src)
	factor(a, p.A, p.M, func(row, _ int, bits uint64) { left[row] |= p.A.Significant(bits) })
	factor(b, p.B, columns, func(column, _ int, bits uint64) { right[column] |= p.B.Significant(bits) })
	p.accumulate(dst, c, func(row, column int, bits uint64) uint64 {
		return -alu.Bit(left[row]|right[column]|p.C.Significant(bits) != 0)
	})
}
