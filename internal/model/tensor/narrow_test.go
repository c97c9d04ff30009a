package tensor

import (
	"bytes"
	"math"
	"slices"
	"testing"
)

// The values are those of the OCP formats' specifications and of the paper that defines HiFloat8.
func TestMinifloatCodes(t *testing.T) {
	for _, c := range []struct {
		dtype DType
		code  byte
		value float64
	}{
		{Float8E4M3, 0x7e, 448}, {Float8E4M3, 0x01, 0x1p-9}, {Float8E4M3, 0xb8, -1},
		{Float8E5M2, 0x7b, 57344}, {Float8E5M2, 0x01, 0x1p-16}, {Float8E5M2, 0xfc, math.Inf(-1)},
		{Float8E8M0, 0x7f, 1}, {Float8E8M0, 0x00, 0x1p-127},
		{Float4E2M1, 0x7, 6}, {Float4E2M1, 0x9, -0.5}, {Float4E1M2, 0x7, 1.75}, {Float4E1M2, 0x1, 0.25},
		{HiFloat8, 0x08, 1}, {HiFloat8, 0x10, 2}, {HiFloat8, 0x18, 0.5}, {HiFloat8, 0x6e, 0x1p15},
		{HiFloat8, 0x7e, 0x1p-15}, {HiFloat8, 0x81, -0x1p-22},
	} {
		if got := (Tensor{DType: c.dtype, Data: []byte{c.code}}).At(0).Float; got != c.value {
			t.Errorf("%s code %#x is %v, want %v", c.dtype, c.code, got, c.value)
		}
		if got := of(c.dtype, nil, c.value).bits(0); got != uint64(c.code) {
			t.Errorf("%s(%v) has code %#x, want %#x", c.dtype, c.value, got, c.code)
		}
	}
}

func TestMinifloatsRoundToEvenAndSaturate(t *testing.T) {
	got := of(Float4E2M1, []int{4}, 2.5, 3.5, -100, 0.3)
	for i, want := range []float64{2, 4, -6, 0.5} {
		if got.At(i).Float != want {
			t.Errorf("element %d is %s, want %v", i, got.At(i), want)
		}
	}
}

func TestNibblesArePackedLowFirst(t *testing.T) {
	want := of(Int4, []int{3}, 1, -2, -8)
	if want.Len() != 3 || want.Data[0] != 0xe1 || want.At(2) != Integer(-8) {
		t.Fatalf("got % x", want.Data)
	}
	got := want
	got.Data = bytes.Clone(want.Data)
	got.Data[1] ^= 0xf0
	if Compare(got, want, Tolerance{}) != nil {
		t.Error("the spare bits were compared")
	}
}

func TestComplexNumbersAreComparedByPart(t *testing.T) {
	difference := Compare(of(Complex64, []int{2}, 1, 2, 3, 5), of(Complex64, []int{2}, 1, 2, 3, 4), DefaultTolerance(Complex64))
	if difference == nil || !slices.Equal(difference.First.Index, []int{1, 1}) {
		t.Errorf("got %+v, want the imaginary part of element 1", difference)
	}
}
