package host

import (
	"bytes"
	"context"
	"encoding/binary"
	"math"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/sim/cuda/internal/alu"
	"github.com/owners/owners/sim/cuda/internal/memory"
	"github.com/owners/owners/sim/cuda/internal/ptx"
	"github.com/owners/owners/sim/cuda/internal/stream"
)

// matrix and product are as in runtime/product.h.
type matrix struct {
	Address                       uint64
	Type, RowStride, ColumnStride int64
}

type product struct {
	M, N, K          int64
	Alpha, Beta      float64
	A, B, C, D, Bias matrix
	Activation       int64
}

const (
	relu = 1
	gelu = 2
)

// elementTypes is indexed by cudaDataType.
var elementTypes = map[int64]ptx.Type{
	0: ptx.F32, 1: ptx.F64, 2: {Class: ptx.Float, Width: 16}, 3: {Class: ptx.Signed, Width: 8}, 10: ptx.S32, 14: {Class: ptx.Brain, Width: 16},
}

// operand is a matrix with its memory. It has no rows if the product does not use it.
type operand struct {
	matrix
	rows, columns int
	element       ptx.Type
	region        *memory.Region
}

func (o *operand) offset(row, column int) int {
	return int(o.Address-o.region.Base) + (row*int(o.RowStride)+column*int(o.ColumnStride))*o.element.Size()
}

// at returns an element, and whether it has been written.
func (o *operand) at(row, column int) (value float64, defined bool) {
	if o.rows == 0 {
		return 0, true
	}
	offset, size := o.offset(row, column), o.element.Size()
	bits, defined := memory.Load(o.region.Data[offset:], size), o.region.Defined.Missing(offset, size).Count == 0
	if o.element.IsFloat() {
		return alu.Decode(o.element, bits), defined
	}
	return float64(int64(o.element.Extend(bits))), defined
}

func (o *operand) set(row, column int, value float64, defined bool) {
	offset, size, bits := o.offset(row, column), o.element.Size(), uint64(int64(math.RoundToEven(value)))
	if o.element.IsFloat() {
		bits = alu.Encode(o.element, value)
	}
	memory.Store(o.region.Data[offset:], size, bits)
	if o.region.Defined.SetRange(offset, size); !defined && o.region.Defined != nil {
		o.region.Defined.ClearRange(offset, size)
	}
}

// touches are exact, since other streams may use the gaps between the lines of a matrix.
func (o *operand) touches(kind stream.Kind) []stream.Touch {
	if o.rows == 0 {
		return nil
	}
	footprint := stream.NewFootprint(o.region)
	for column := range o.columns {
		for row := range o.rows {
			footprint.AddElement(kind, o.region.Base+uint64(o.offset(row, column)), o.element.Size())
		}
	}
	return footprint.Touches()
}

// resolve finds an operand's memory.
func (s *session) resolve(o *operand, name string) reply {
	if o.rows == 0 || o.columns == 0 {
		o.rows = 0
		return ok()
	}
	if o.element = elementTypes[o.Type]; o.element.Width == 0 {
		s.lack("a matrix product of this element type")
		return reply{code: invalidValue}
	}
	// A float cannot overflow.
	extent := (float64(o.rows-1)*float64(o.RowStride) + float64(o.columns-1)*float64(o.ColumnStride) + 1) * float64(o.element.Size())
	switch o.region = s.device.Find(o.Address); {
	case o.region == nil || o.region.Freed:
		return s.refuseWork(finding.OutOfBounds, invalidValue, "matrix %s of a product is not in device memory", name)
	case min(o.RowStride, o.ColumnStride, int64(o.rows), int64(o.columns)) < 0 || !o.region.Holds(o.Address, int(min(extent, 1<<60))):
		return s.refuseWork(finding.OutOfBounds, invalidValue, "matrix %s of a product takes %.0f bytes from offset %d of %s, which has %d bytes",
			name, extent, int64(o.Address-o.region.Base), o.region.Name, o.region.Size)
	case o.Address%uint64(o.element.Size()) != 0:
		return s.refuseWork(finding.Misaligned, invalidValue, "matrix %s of a product is not aligned to its elements", name)
	case o.region.Host && o.region.Data == nil:
		o.region.Data = s.read(o.region.Base, make([]byte, o.region.Size))
	}
	return ok()
}

// multiply serves cuBLAS. As in a copy, a result that comes from unwritten elements is unwritten too.
func (s *session) multiply(ctx context.Context, address uint64) reply {
	var p product
	s.note(binary.Read(bytes.NewReader(s.read(address, make([]byte, binary.Size(p)))), binary.NativeEndian, &p))
	m, n, k := int(p.M), int(p.N), int(p.K)
	if m == 0 || n == 0 {
		return ok()
	}
	if p.Alpha == 0 {
		k = 0
	}
	var (
		a, b, d = operand{matrix: p.A, rows: m, columns: k}, operand{matrix: p.B, rows: k, columns: n}, operand{matrix: p.D, rows: m, columns: n}
		c       = operand{matrix: p.C, rows: m * int(alu.Bit(p.Beta != 0)), columns: n}
		bias    = operand{matrix: p.Bias, rows: m * int(alu.Bit(p.Bias.Address != 0)), columns: 1}
		touches []stream.Touch
	)
	for i, o := range []*operand{&a, &b, &c, &bias, &d} {
		answer := s.resolve(o, []string{"A", "B", "C", "bias", "D"}[i])
		if o.region != nil && o.region.Host {
			defer func() { o.region.Data = nil }()
		}
		if answer.code != success {
			return answer
		}
		if o != &d {
			touches = append(touches, o.touches(stream.Read)...)
		}
	}
	s.issue("a matrix product", append(touches, d.touches(stream.Write)...))
	left, leftDefined := lines(m, k, a.at)
	right, rightDefined := lines(n, k, func(column, row int) (float64, bool) { return b.at(row, column) })
	for j := 0; j < n && ctx.Err() == nil; j++ {
		for i := range m {
			old, oldDefined := c.at(i, j)
			added, addedDefined := bias.at(i, 0)
			sum := float64(p.Alpha*dot(left[i*k:][:k], right[j*k:][:k])) + float64(p.Beta*old) + added
			d.set(i, j, activate(p.Activation, sum), leftDefined[i] && rightDefined[j] && oldDefined && addedDefined)
		}
	}
	if d.region.Host {
		s.write(d.region.Base, d.region.Data)
	}
	return ok()
}

// lines gathers count lines of a matrix, one after another, and says which are all written.
func lines(count, length int, at func(line, index int) (float64, bool)) (values []float64, defined []bool) {
	values, defined = make([]float64, 0, count*length), make([]bool, count)
	for line := range count {
		defined[line] = true
		for index := range length {
			value, written := at(line, index)
			values, defined[line] = append(values, value), defined[line] && written
		}
	}
	return values, defined
}

func dot(a, b []float64) (sum float64) {
	for i, x := range a {
		sum += float64(x * b[i]) // The conversion keeps processors that could fuse from doing so.
	}
	return sum
}

func activate(activation int64, x float64) float64 {
	switch activation {
	case relu:
		return max(x, 0)
	case gelu:
		return x / 2 * (1 + math.Tanh(math.Sqrt(2/math.Pi)*(x+0.044715*x*x*x)))
	}
	return x
}
