package tensor

import (
	"encoding/binary"
	"math"
	"slices"
	"strings"
	"testing"
)

func of(dtype DType, shape []int, values ...float64) Tensor {
	return Unwritten("y", dtype, shape).Fill(func(i int) Number { return Real(values[i]) })
}

func TestSixteenBitFloatsAreRoundedOnce(t *testing.T) {
	for _, c := range []struct {
		dtype DType
		value float64
		bits  uint16
	}{
		{Float16, 1, 0x3c00},
		{Float16, 1 + 0x1p-11, 0x3c00},           // A tie goes to even.
		{Float16, 1 + 0x1p-11 + 0x1p-40, 0x3c01}, // By way of float32 this would be a tie too.
		{Float16, 65520, 0x7c00},
		{Float16, 0x1p-24, 0x0001},
		{BFloat16, -2, 0xc000},
		{BFloat16, 1 + 3*0x1p-8, 0x3f82},
		{BFloat16, 1 + 0x1p-8 + 0x1p-40, 0x3f81},
		{BFloat16, 1e300, 0x7f80},
	} {
		if got := binary.LittleEndian.Uint16(of(c.dtype, nil, c.value).Data); got != c.bits {
			t.Errorf("%s(%v) = %#04x, want %#04x", c.dtype, c.value, got, c.bits)
		}
	}
}

func TestHolds(t *testing.T) {
	for _, c := range []struct {
		dtype DType
		n     Number
		fits  bool
	}{
		{Int8, Integer(-128), true}, {Int8, Integer(128), false}, {Uint8, Integer(-1), false}, {Bool, Integer(2), false},
		{Uint64, Unsigned(math.MaxUint64), true}, {Int64, Unsigned(math.MaxUint64), false}, {Uint64, Integer(-1), false},
		{Int32, Real(2), true}, {Int32, Real(2.5), false}, {Int32, Real(math.NaN()), false}, {Float16, Real(1e9), true},
	} {
		if err := c.dtype.Holds(c.n); (err == nil) != c.fits {
			t.Errorf("%s.Holds(%s) = %v", c.dtype, c.n, err)
		}
	}
}

func TestCompareNamesTheFirstAndTheWorst(t *testing.T) {
	nan := math.NaN()
	want := of(Float32, []int{2, 3}, 1, 2, 3, nan, 5, 6)
	difference := Compare(of(Float32, []int{2, 3}, 1.000001, 2.5, 3, nan, 5, 9), want, DefaultTolerance(Float32))
	const message = "2 of 6 elements of y differ from it; first: y[0,1] = 2.5, not 2; worst: y[1,2] = 9, not 6"
	if got := difference.Describe("it"); got != message {
		t.Errorf("got %q", got)
	}
	if cells := []byte{0, 255, 0, 0, 0, 255}; !slices.Equal(difference.Map.Cells, cells) {
		t.Errorf("the map is %v, want %v", difference.Map.Cells, cells)
	}
}

func TestNoToleranceHidesNaNOrInfinity(t *testing.T) {
	for _, pair := range [][2]float64{{math.NaN(), 1}, {1, math.NaN()}, {1, math.Inf(1)}, {math.Inf(-1), math.Inf(1)}} {
		if Compare(of(Float32, nil, pair[0]), of(Float32, nil, pair[1]), Tolerance{Relative: 1e9, Absolute: 1e9}) == nil {
			t.Errorf("%v passed for %v", pair[0], pair[1])
		}
	}
}

func TestLargeIntegersAreComparedExactly(t *testing.T) {
	at := func(n int64) Tensor { return Unwritten("y", Int64, nil).Fill(func(int) Number { return Integer(n) }) }
	if Compare(at(1<<60), at(1<<60+1), Tolerance{}) == nil {
		t.Error("two integers that round to one float passed as equal")
	}
}

func TestSeededDataCoversItsRangeAndRepeats(t *testing.T) {
	fill := func(name string) Tensor {
		return Unwritten(name, Int8, []int{200}).Seed(0, Range{Integer(-2), Integer(1)})
	}
	seen := map[int64]bool{}
	for i, x := 0, fill("x"); i < x.Len(); i++ {
		seen[x.At(i).Int] = true
	}
	if len(seen) != 4 || !seen[-2] || !seen[1] {
		t.Errorf("the values are %v, want -2 to 1", seen)
	}
	if !slices.Equal(fill("x").Data, fill("x").Data) || slices.Equal(fill("x").Data, fill("z").Data) {
		t.Error("data must depend on the name, and on nothing else")
	}
}

// npyFile follows the format's specification, version 1.0.
func npyFile(header, body string) []byte {
	return []byte("\x93NUMPY\x01\x00" + string([]byte{byte(len(header) + 1), 0}) + header + "\n" + body)
}

func TestDecodeNPYUndoesByteAndAxisOrder(t *testing.T) {
	got, err := DecodeNPY(npyFile("{'descr': '>i2', 'fortran_order': True, 'shape': (2, 3), }", "\x00\x01\x00\x04\x00\x02\x00\x05\x00\x03\x00\x06"))
	if want := of(Int16, []int{2, 3}, 1, 2, 3, 4, 5, 6); err != nil || !slices.Equal(got.Data, want.Data) || !slices.Equal(got.Shape, want.Shape) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestDecodeNPYRefusesWhatItCannotRead(t *testing.T) {
	for reason, data := range map[string][]byte{
		"not a .npy":     []byte("version https://git-lfs"),
		"not a .npy ":    npyFile("{'shape': (2,", ""),
		"needs 8":        npyFile("{'descr': '<f4', 'fortran_order': False, 'shape': (2,), }", "1234"),
		"not a plain nu": npyFile("{'descr': '<c8', 'fortran_order': False, 'shape': (1,), }", "12345678"),
	} {
		if _, err := DecodeNPY(data); err == nil || !strings.Contains(err.Error(), reason) {
			t.Errorf("got %v, want %q", err, reason)
		}
	}
}
