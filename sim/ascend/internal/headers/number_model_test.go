package headers_test

import (
	"cmp"
	"math"
	"math/big"
	"slices"

	"github.com/x448/float16"
)

// The model rounds by looking for a value's neighbours among all that a type holds, or leaves it to
// math/big. It shares no method with the headers, which shift digits.

type roundMode uint8

// The values are those of AscendC::RoundMode.
const (
	toEven roundMode = iota + 1
	toFloor
	toCeiling
	toAway
	toZero
	toOdd
)

var bigModes = map[roundMode]big.RoundingMode{
	toEven: big.ToNearestEven, toFloor: big.ToNegativeInf, toCeiling: big.ToPositiveInf,
	toAway: big.ToNearestAway, toZero: big.ToZero,
}

type numberType struct {
	name string
	bits int
	// decode is nil for integers.
	decode func(code uint64) float64
	signed bool
	// beyond is where the next value after the largest would lie, and overflow what it becomes.
	beyond, overflow float64
}

// numberTypes are in the order of testdata/convert.cpp.
var numberTypes = []numberType{
	{name: "half", bits: 16, beyond: 0x1p16, overflow: math.Inf(1), decode: decodeHalf},
	{name: "bfloat16", bits: 16, beyond: 0x1p128, overflow: math.Inf(1), decode: func(c uint64) float64 { return decodeFloat(c << 16) }},
	{name: "e5m2", bits: 8, beyond: 0x1p16, overflow: math.Inf(1), decode: func(c uint64) float64 { return decodeHalf(c << 8) }},
	{name: "e4m3", bits: 8, beyond: 480, overflow: math.NaN(), decode: decodeE4M3},
	{name: "e8m0", bits: 8, decode: decodeE8M0},
	{name: "hifloat8", bits: 8, beyond: 0x1.8p15, overflow: math.Inf(1), decode: decodeHiFloat8},
	{name: "e2m1", bits: 4, beyond: 8, overflow: 6, decode: listed(0, 0.5, 1, 1.5, 2, 3, 4, 6)},
	{name: "e1m2", bits: 4, beyond: 2, overflow: 1.75, decode: listed(0, 0.25, 0.5, 0.75, 1, 1.25, 1.5, 1.75)},
	{name: "float", bits: 32, decode: decodeFloat},
	{name: "double", bits: 64, decode: math.Float64frombits},
	{name: "int4", bits: 4, signed: true},
	{name: "int8", bits: 8, signed: true},
	{name: "uint8", bits: 8},
	{name: "int16", bits: 16, signed: true},
	{name: "int32", bits: 32, signed: true},
	{name: "uint32", bits: 32},
	{name: "int64", bits: 64, signed: true},
}

func decodeHalf(code uint64) float64  { return float64(float16.Frombits(uint16(code)).Float32()) }
func decodeFloat(code uint64) float64 { return float64(math.Float32frombits(uint32(code))) }

func signOf(bit uint64) float64 { return 1 - 2*float64(bit&1) }

func listed(values ...float64) func(uint64) float64 {
	return func(code uint64) float64 { return signOf(code>>3) * values[code&7] }
}

func decodeE4M3(code uint64) float64 {
	exponent, fraction := int(code>>3&15), float64(code&7)/8
	switch {
	case code&0x7f == 0x7f:
		return math.NaN()
	case exponent == 0:
		return signOf(code>>7) * math.Ldexp(fraction, -6)
	}
	return signOf(code>>7) * math.Ldexp(1+fraction, exponent-7)
}

func decodeE8M0(code uint64) float64 {
	if code == 0xff {
		return math.NaN()
	}
	return math.Ldexp(1, int(code)-127)
}

func decodeHiFloat8(code uint64) float64 {
	sign, rest := signOf(code>>7), code&0x7f
	normal := func(exponentBits, mantissaBits uint64) float64 {
		field, lead := rest>>mantissaBits, uint64(1)<<(exponentBits-1)
		exponent := signOf(field>>(exponentBits-1)) * float64(lead+field%lead)
		return sign * math.Ldexp(1+float64(rest%(1<<mantissaBits))/float64(int(1)<<mantissaBits), int(exponent))
	}
	switch {
	case code == 0x80:
		return math.NaN()
	case code == 0:
		return 0
	case rest == 0x6f:
		return math.Inf(int(sign))
	case rest>>5 == 0b11:
		return normal(4, 1)
	case rest>>5 == 0b10:
		return normal(3, 2)
	case rest>>5 == 0b01:
		return normal(2, 3)
	case rest>>4 == 0b001:
		return normal(1, 3)
	case rest>>3 == 0b0001:
		return sign * (1 + float64(rest&7)/8)
	}
	return sign * math.Ldexp(1, int(rest)-23)
}

// exact returns nil for a NaN.
func (n numberType) exact(code uint64) *big.Float {
	value := new(big.Float).SetPrec(64)
	switch {
	case n.decode != nil && math.IsNaN(n.decode(code)):
		return nil
	case n.decode != nil:
		return value.SetFloat64(n.decode(code))
	case n.signed:
		return value.SetInt64(int64(code) << (64 - n.bits) >> (64 - n.bits))
	}
	return value.SetUint64(code)
}

// ladder lists a narrow type's finite values from zero up, and then its beyond.
func (n numberType) ladder() []float64 {
	values := []float64{n.beyond}
	for code := range uint64(1) << (n.bits - 1) {
		if value := n.decode(code); value < n.beyond {
			values = append(values, value)
		}
	}
	slices.Sort(values)
	return values
}

// goesUp says whether an inexact magnitude takes its larger neighbour. side compares it with their middle.
func goesUp(mode roundMode, negative, lowerIsOdd bool, side int) bool {
	switch mode {
	case toEven:
		return side > 0 || side == 0 && lowerIsOdd
	case toFloor:
		return negative
	case toCeiling:
		return !negative
	case toAway:
		return side >= 0
	}
	return mode == toOdd && !lowerIsOdd
}

// roundNarrow takes values that a float64 holds exactly.
func (n numberType) roundNarrow(ladder []float64, value float64, mode roundMode, saturate bool) float64 {
	if math.IsNaN(value) {
		if saturate || n.bits == 4 {
			return 0
		}
		return value
	}
	size, last := math.Abs(value), len(ladder)-1
	rung, found := slices.BinarySearch(ladder[:last], size)
	if !found && !math.IsInf(value, 0) {
		lowerIsOdd := rung%2 == 0 || rung == last && mode == toOdd
		if !goesUp(mode, value < 0, lowerIsOdd, cmp.Compare(size, (ladder[rung-1]+ladder[rung])/2)) {
			rung--
		}
	}
	switch {
	case rung < last:
		return math.Copysign(ladder[rung], value)
	case saturate:
		return math.Copysign(ladder[last-1], value)
	}
	return math.Copysign(n.overflow, value)
}

// roundInteger returns the result's low bits.
func (n numberType) roundInteger(value *big.Float, mode roundMode, saturate bool) uint64 {
	if value == nil {
		return 0
	}
	span := new(big.Int).Lsh(big.NewInt(1), uint(n.bits))
	lowest := new(big.Int)
	if n.signed {
		lowest.Rsh(span, 1).Neg(lowest)
	}
	highest := new(big.Int).Add(lowest, span)
	highest.Sub(highest, big.NewInt(1))

	whole := new(big.Int).Mul(span, big.NewInt(int64(value.Sign())))
	if !value.IsInf() {
		value.Int(whole)
		rest := new(big.Float).Sub(value, new(big.Float).SetInt(whole))
		if rest.Sign() != 0 && goesUp(mode, value.Signbit(), whole.Bit(0) == 1, rest.Abs(rest).Cmp(big.NewFloat(0.5))) {
			whole.Add(whole, big.NewInt(int64(value.Sign())))
		}
	}
	if clamp := saturate || value.IsInf(); clamp && whole.Cmp(lowest) < 0 {
		whole = lowest
	} else if clamp && whole.Cmp(highest) > 0 {
		whole = highest
	}
	return new(big.Int).Mod(whole, span).Uint64()
}
