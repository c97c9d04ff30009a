package tensor

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
)

// Tensor is a named array, in row-major order and little-endian.
type Tensor struct {
	Name  string
	DType DType
	Shape []int
	Data  []byte
}

// Len is the number of elements. A complex one counts twice: its real part, then its imaginary part.
func (t Tensor) Len() int {
	width := t.DType.Part().Bits()
	if width < 8 {
		return min(product(t.Shape), 8*len(t.Data)/width) // The last byte may have bits to spare.
	}
	return 8 * len(t.Data) / width
}

// Parts returns a complex tensor as a real one with a last axis of 2, and any other as it is.
func (t Tensor) Parts() Tensor {
	if part := t.DType.Part(); part != t.DType {
		t.DType, t.Shape = part, append(slices.Clip(t.Shape), 2)
	}
	return t
}

func product(shape []int) int {
	count := 1
	for _, extent := range shape {
		count *= extent
	}
	return count
}

// maxBytes keeps a mistyped shape from taking the machine's memory.
const maxBytes = 2 << 30

// Elements returns the number of elements in a shape, or an error for one that is too large.
func Elements(dtype DType, shape []int) (int, error) {
	count := 1.0
	for _, extent := range shape {
		if extent < 0 {
			return 0, errors.New("a shape cannot be negative")
		}
		count *= float64(extent)
	}
	if count*float64(dtype.Size()) > maxBytes {
		return 0, fmt.Errorf("shape %v of %s is over the limit of %d GiB", shape, dtype, maxBytes>>30)
	}
	return int(count), nil
}

// unwrittenByte fills what nobody wrote. In no type does it look like a likely result, as zero would.
const unwrittenByte = 0xcd

// Unwritten returns a tensor that holds a fixed pattern. The shape must have passed [Elements].
func Unwritten(name string, dtype DType, shape []int) Tensor {
	size := dtype.Bytes(product(shape))
	return Tensor{Name: name, DType: dtype, Shape: shape, Data: bytes.Repeat([]byte{unwrittenByte}, size)}
}

// IsUnwritten reports whether the tensor still holds the pattern of [Unwritten].
func (t Tensor) IsUnwritten() bool {
	return !slices.ContainsFunc(t.Data, func(b byte) bool { return b != unwrittenByte })
}

// Fill sets each element to what value gives for its index.
func (t Tensor) Fill(value func(i int) Number) Tensor {
	for i := range t.Len() {
		t.set(i, value(i))
	}
	return t
}

// Range is an interval that includes both ends.
type Range struct{ Min, Max Number }

// DefaultRange gives values that neither overflow in sums and products nor cancel to nothing.
func DefaultRange(dtype DType) Range {
	switch {
	case dtype == Float8E8M0:
		return Range{Real(0.25), Real(4)}
	case dtype.IsFloat():
		return Range{Real(-1), Real(1)}
	case dtype == Bool || dtype.Bits() < 8:
		return dtype.Limits()
	default:
		return Range{Integer(0), Integer(100)}
	}
}

// Limits are the lowest and the highest finite value of the type.
func (d DType) Limits() Range {
	width := d.Bits()
	highest := map[DType]float64{Float16: 65504, BFloat16: 0x1.fep127, Float32: math.MaxFloat32, Float64: math.MaxFloat64}[d.Part()]
	switch {
	case highest != 0:
		return Range{Real(-highest), Real(highest)}
	case d.IsFloat():
		return minifloats[d].limits()
	case d == Bool:
		return Range{Integer(0), Integer(1)}
	case layouts[d].class == signed:
		return Range{Integer(-1 << (width - 1)), Integer(1<<(width-1) - 1)}
	default:
		return Range{Integer(0), Unsigned(1<<width - 1)}
	}
}

// Seed fills the tensor uniformly. The values depend on its name and seed alone, so a case that is
// renamed or pasted elsewhere keeps its data.
func (t Tensor) Seed(seed int, within Range) Tensor {
	random := rand.NewChaCha8(sha256.Sum256(fmt.Appendf(nil, "%s %d", t.Name, seed)))
	if t.DType.IsFloat() {
		return t.Fill(func(int) Number {
			share := float64(random.Uint64()>>11) / (1 << 53)
			// The conversion forbids a fused multiply-add, which would differ between machines.
			return Real(within.Min.Float + float64(share*(within.Max.Float-within.Min.Float)))
		})
	}
	span := uint64(within.Max.Int - within.Min.Int)
	return t.Fill(func(int) Number {
		offset := random.Uint64()
		if span != math.MaxUint64 {
			offset %= span + 1
		}
		return Integer(within.Min.Int + int64(offset))
	})
}

// Convert returns the tensor in another type, or an error for a value that does not fit.
func (t Tensor) Convert(dtype DType) (Tensor, error) {
	if dtype == t.DType {
		return t, nil
	}
	for i := range t.Len() {
		if err := dtype.Holds(t.At(i)); err != nil {
			return Tensor{}, err
		}
	}
	converted := Tensor{Name: t.Name, DType: dtype, Shape: t.Shape, Data: make([]byte, dtype.Part().Bytes(t.Len()))}
	return converted.Fill(t.At), nil
}

// Widened returns a 16-bit floating-point tensor as float32, and any other as it is.
func (t Tensor) Widened() Tensor {
	if t.DType != Float16 && t.DType != BFloat16 {
		return t
	}
	return Tensor{Name: t.Name, DType: Float32, Shape: t.Shape, Data: make([]byte, 2*len(t.Data))}.Fill(t.At)
}
