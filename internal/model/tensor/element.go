package tensor

import (
	"encoding/binary"
	"fmt"
	"math"
	"strconv"

	"github.com/x448/float16"
)

func (t Tensor) bits(i int) uint64 {
	switch width := t.DType.Bits(); width {
	case 16:
		return uint64(binary.LittleEndian.Uint16(t.Data[i*2:]))
	case 32:
		return uint64(binary.LittleEndian.Uint32(t.Data[i*4:]))
	case 64:
		return binary.LittleEndian.Uint64(t.Data[i*8:])
	default:
		return uint64(t.Data[i*width/8]) >> (i * width % 8) & (1<<width - 1)
	}
}

// At returns number i, as [Tensor.Len] counts them.
func (t Tensor) At(i int) Number {
	t.DType = t.DType.Part()
	bits := t.bits(i)
	switch t.DType {
	case Float16:
		return Real(float64(float16.Frombits(uint16(bits)).Float32()))
	case BFloat16:
		return Real(float64(math.Float32frombits(uint32(bits) << 16)))
	case Float32:
		return Real(float64(math.Float32frombits(uint32(bits))))
	case Float64:
		return Real(math.Float64frombits(bits))
	case Float4E2M1, Float4E1M2, Float8E4M3, Float8E5M2, Float8E8M0, HiFloat8:
		return Real(minifloats[t.DType].values[bits])
	case Int2, Int4, Int8, Int16, Int32, Int64:
		unused := 64 - t.DType.Bits()
		return Integer(int64(bits<<unused) >> unused)
	default:
		return Unsigned(bits)
	}
}

// set stores n at element i, rounding to nearest. An integer type needs an n that [DType.Holds].
func (t Tensor) set(i int, n Number) {
	t.DType = t.DType.Part()
	var bits uint64
	switch {
	case t.DType == Float16:
		bits = uint64(float16.Fromfloat32(roundToOdd(n.Float)).Bits())
	case t.DType == BFloat16:
		bits = uint64(bfloat16Bits(roundToOdd(n.Float)))
	case t.DType == Float32:
		bits = uint64(math.Float32bits(float32(n.Float)))
	case t.DType == Float64:
		bits = math.Float64bits(n.Float)
	case t.DType.IsFloat():
		bits = minifloats[t.DType].encode(n.Float)
	case n.IsFloat:
		bits = uint64(int64(n.Float))
	default:
		bits = uint64(n.Int)
	}
	width := t.DType.Bits()
	if width < 8 {
		cell, shift, mask := &t.Data[i*width/8], i*width%8, byte(1<<width-1)
		*cell = *cell&^(mask<<shift) | byte(bits)&mask<<shift
		return
	}
	size := width / 8
	var encoded [8]byte
	binary.LittleEndian.PutUint64(encoded[:], bits)
	copy(t.Data[i*size:], encoded[:size])
}

// roundToOdd narrows f so that a second rounding, to 16 bits, gives what one rounding would.
func roundToOdd(f float64) float32 {
	nearest := float32(f)
	bits := math.Float32bits(nearest)
	switch {
	case float64(nearest) == f || math.IsNaN(f) || bits&1 == 1:
		return nearest
	case math.Abs(float64(nearest)) > math.Abs(f):
		return math.Float32frombits(bits - 1)
	default:
		return math.Float32frombits(bits + 1)
	}
}

func bfloat16Bits(f float32) uint16 {
	const quietNaN = 0x7fc0
	if math.IsNaN(float64(f)) {
		return quietNaN
	}
	bits := math.Float32bits(f)
	return uint16((bits + 0x7fff + bits>>16&1) >> 16)
}

// Holds returns an error unless the type can store n. A floating-point type stores anything, rounded.
func (d DType) Holds(n Number) error {
	if d.IsFloat() {
		return nil
	}
	whole := n
	if n.IsFloat {
		whole = Integer(int64(n.Float))
	}
	cell := Tensor{DType: d, Data: make([]byte, d.Size())}
	cell.set(0, whole)
	if whole.Float != n.Float || cell.At(0) != whole || d == Bool && whole.Int > 1 {
		return fmt.Errorf("%s does not fit in %s", n, d)
	}
	return nil
}

// text prints element i with the fewest digits that identify it.
func (t Tensor) text(i int) string {
	n := t.At(i)
	if n.IsFloat && t.DType.Part() != Float64 {
		return strconv.FormatFloat(n.Float, 'g', -1, 32)
	}
	return n.String()
}
