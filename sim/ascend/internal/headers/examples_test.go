package headers_test

import (
	"math"
	"slices"

	"github.com/x448/float16"
)

type (
	floats  = []float32
	reals   = []float64
	numbers = []uint64
)

// record is what the sorting calls write.
type record struct {
	Score float32
	Index uint32
}

func halves(values ...float32) []float16.Float16 {
	out := make([]float16.Float16, len(values))
	for i, value := range values {
		out[i] = float16.Fromfloat32(value)
	}
	return out
}

func repeated(value float32, count int) floats { return slices.Repeat(floats{value}, count) }

// gap stands for elements that a call leaves alone.
func gap(count int) floats { return repeated(untouched, count) }

// index is an index stored in a float's place.
func index(i uint32) float32 { return math.Float32frombits(i) }

func ramp(count int, at func(i int) int) floats { return series[float32](count, at) }

func pick[T any](condition bool, then, otherwise T) T {
	if condition {
		return then
	}
	return otherwise
}

var (
	upward   = ramp(512, counting)
	downward = ramp(512, func(i int) int { return -i - 1 })
	tags     = series[uint32](64, func(i int) int { return 100 + i })
)

func basicExamples(is950 bool) []example {
	ties, inf := floats{2.5, -2.5, 3.5, -0.25}, float32(math.Inf(1))
	// Each of the first eight pairs is <, =, >, <, =, >, <, =; the rest are equal.
	left, right := floats{0, 1, 2, 0, 1, 2, 0, 1}, repeated(1, 8)
	bits := func(first, rest uint8, size int) []uint8 {
		return append([]uint8{first}, slices.Repeat([]uint8{rest}, size-1)...)
	}
	peaks := ramp(200, func(i int) int { return pick(i == 70 || i == 150, 500, i) })
	spread := make(floats, 384)
	spread[0], spread[128], spread[256] = 2048, 1, 1
	var sorted []record
	for i := range 64 {
		// Scores repeat in pairs, which keep their order.
		from := i/32*32 + 30 - i%32/2*2 + i%2
		sorted = append(sorted, record{float32(from / 2), tags[from]})
	}
	first, second := []record{{9, 1}, {5, 2}}, []record{{9, 3}, {7, 4}, {1, 5}}
	merged := floats{9, index(1), 9, index(3), 7, index(4), 5, index(2), 1, index(5)}

	return []example{
		{scenario{"count resets the mask", upward, nil, nil}, upward[:64]},
		{scenario{"count under a set mask", upward, nil, nil}, pick(is950, slices.Concat(upward[:2], gap(6), floats{1}), slices.Concat(upward[:4], gap(4), floats{6}))},
		{scenario{"repeats accumulate", upward, nil, nil}, floats{0 + 64 + 128, 1 + 65 + 129}},
		{scenario{"widening in place", ties, nil, nil}, ties},
		{scenario{"through pointers", floats{5, 10}, nil, nil}, floats{15, 30}},
		{scenario{"lowest", nil, nil, nil}, floats{-math.MaxFloat32}},
		{scenario{"reset control", halves(60000, 1), nil, nil}, halves(65504, 2)},
		{scenario{"rounding shift", []int32{5, 6, -6, -7}, nil, nil}, []int32{1, 2, -1, -2}},
		{scenario{"integer Div", []int32{math.MinInt32, 1}, []int32{-1, 0}, numbers{2}}, []int32{math.MinInt32, -1}},
		// The 910B counts 16-bit elements in these two.
		{scenario{"integer And", []int32{-4, 12}, []int32{7, 10}, numbers{2}}, pick(is950, []int32{4, 8}, []int32{4})},
		{scenario{"integer Or", []int32{-4, 12}, []int32{7, 10}, numbers{2}}, pick(is950, []int32{-1, 14}, []int32{-1})},
		{scenario{"saturating half", halves(60000, -60000), nil, numbers{0}}, halves(inf, -inf)},
		{scenario{"saturating half", halves(60000, -60000), nil, numbers{1}}, halves(65504, -65504)},

		// Floats below 2^-126 are subnormal.
		{scenario{"Exp", floats{-90}, nil, numbers{1}}, floats{pick(is950, 0, float32(math.Exp(-90)))}},
		{scenario{"Exp keeps subnormals", floats{-90}, nil, nil}, floats{float32(math.Exp(-90))}},
		{scenario{"Ln", floats{0x1p-130}, nil, numbers{1}}, floats{pick(is950, -inf, -130*math.Ln2)}},
		{scenario{"Sqrt", floats{0x1p-130}, nil, numbers{1}}, floats{pick[float32](is950, 0, 0x1p-65)}},
		{scenario{"Sqrt keeps subnormals", floats{0x1p-130}, nil, nil}, floats{0x1p-65}},
		{scenario{"Rsqrt", floats{0x1p-130}, nil, numbers{1}}, floats{pick(is950, inf, 0x1p65)}},
		{scenario{"Reciprocal", floats{0x1p127}, nil, numbers{1}}, floats{pick[float32](is950, 0, 0x1p-127)}},
		{scenario{"Div", floats{0x1p-126}, floats{2}, numbers{1}}, floats{pick[float32](is950, 0, 0x1p-127)}},
		{scenario{"Div keeps subnormals", floats{0x1p-126}, floats{2}, nil}, floats{0x1p-127}},

		{scenario{"cast to int32", ties, nil, numbers{uint64(toAway)}}, []int32{3, -3, 4, 0}},
		{scenario{"cast to int32", floats{3e9, -3e9, 2.5, inf - inf}, nil, numbers{uint64(toEven)}}, []int32{math.MaxInt32, math.MinInt32, 2, 0}},
		{scenario{"cast to float", ties, nil, numbers{uint64(toFloor)}}, floats{2, -3, 3, -1}},
		{scenario{"cast to int4", halves(1, -1, 2.5, 100, -100, 0, 7, -8), nil, nil}, []uint8{0xf1, 0x72, 0x08, 0x87}},
		{scenario{"cast from int4", []uint8{0xf1, 0x87}, nil, nil}, halves(1, -1, 7, -8)},
		{scenario{"cast by repeats", series[int16](128, counting), nil, nil}, slices.Concat(floats{0, 1}, gap(6), floats{64, 65})},
		{scenario{"cast scaled", []int32{100000, -3}, nil, nil}, halves(50000, -1.5)},
		{scenario{"add, scale and relu", []int32{1, 1}, []int32{2, -2}, nil}, halves(1.5, 0)},
		{scenario{"add and relu under a set mask", []int32{1, 1, 1}, []int32{2, -2, 2}, nil}, halves(3, 0)},
		{scenario{"add, relu and cast", floats{1, 1}, floats{2, -2}, nil}, halves(3, 0)},

		{scenario{"compare", left, right, numbers{0, 64}}, bits(0b01001001, 0, 8)},
		{scenario{"compare", left, right, numbers{1, 64}}, bits(0b00100100, 0, 8)},
		{scenario{"compare", left, right, numbers{2, 64}}, bits(0b10010010, 0xff, 8)},
		{scenario{"compare", left, right, numbers{3, 64}}, bits(0b11011011, 0xff, 8)},
		{scenario{"compare", left, right, numbers{4, 64}}, bits(0b10110110, 0xff, 8)},
		{scenario{"compare", left, right, numbers{5, 96}}, bits(0b01101101, 0, pick(is950, 12, 8))},
		{scenario{"<", left, right, nil}, bits(0b01001001, 0, 8)},
		{scenario{">", left, right, nil}, bits(0b00100100, 0, 8)},
		{scenario{"==", left, right, nil}, bits(0b10010010, 0xff, 8)},
		{scenario{"<=", left, right, nil}, bits(0b11011011, 0xff, 8)},
		{scenario{">=", left, right, nil}, bits(0b10110110, 0xff, 8)},
		{scenario{"!=", left, right, nil}, bits(0b01101101, 0, 8)},
		{scenario{"select", upward, downward, numbers{2}}, slices.Concat(upward[:60], downward[60:128])},
		{scenario{"select", upward, downward, numbers{0}}, slices.Concat(upward[:60], downward[60:64], upward[64:124], downward[124:128])},
		{scenario{"select a scalar", upward, nil, nil}, floats{7, 7, 2, 3}},
		{scenario{"select by register", left, right, nil}, floats{1, 1, 2, 1}},

		{scenario{"sum", upward, nil, numbers{300}}, floats{299 * 300 / 2}},
		// In turn each 1 would be lost; as a tree, the second pair adds up to a 2.
		{scenario{"sum of halves", halves(2048, 0, 1, 1), nil, numbers{4}}, halves(2050)},
		{scenario{"sum of halves", halves(slices.Concat(spread[:128], spread[1:129], spread[128:], make(floats, 128))...), nil, numbers{640}}, halves(pick[float32](is950, 2050, 2048))},
		{scenario{"sum by repeats", upward, nil, nil}, floats{0 + 1 + 64 + 65 + 128 + 129}},
		{scenario{"highest", peaks, nil, numbers{200}}, floats{500, index(70)}},
		{scenario{"latest maximum", upward, nil, nil}, floats{63}},
		{scenario{"lowest of repeats", downward, nil, numbers{0}}, floats{-3, index(2), -11, index(2)}},
		{scenario{"lowest of repeats", downward, nil, numbers{1}}, floats{index(2), -3, index(2), -11}},
		{scenario{"lowest of repeats", downward, nil, numbers{2}}, floats{-3, -11}},
		{scenario{"lowest of repeats", downward, nil, numbers{3}}, []uint32{2, 2}},
		{scenario{"sums of blocks", upward, nil, nil}, append(floats{28, 92, 33}, pick(is950, repeated(0, 5), nil)...)},
		{scenario{"sums of pairs", upward, nil, nil}, ramp(32, func(i int) int { return 4*i + 1 })},

		{scenario{"brcb", upward, nil, nil}, ramp(128, func(i int) int { return i / 8 })},
		{scenario{"indices", nil, nil, nil}, upward[5:75]},
		{scenario{"copy rows", upward, nil, nil}, slices.Concat(upward[:9], gap(7), upward[32:41])},
		{scenario{"gather", upward, []uint32{40, 0, 8}, nil}, floats{11, 1, 3}},
		{scenario{"gather blocks", upward, series[uint32](8, func(i int) int { return 32 * (7 - i) }), nil}, ramp(64, func(i int) int { return 56 - i/8*8 + i%8 })},
		{scenario{"scatter", upward, []uint32{12, 0, 8}, nil}, floats{untouched, 1, untouched, 2, 0}},
		{scenario{"keep odd", upward, nil, nil}, ramp(64, func(i int) int { return 2*i + 1 })},
		{scenario{"keep by pattern", upward, []uint32{0b110010}, nil}, slices.Concat(floats{4}, gap(7), floats{1, 4, 9, 12})},
		{scenario{"interleave", upward, downward, nil}, ramp(16, func(i int) int { return pick(i%2 == 0, i/2, -i/2-1) })},
		{scenario{"deinterleave", upward, nil, nil}, ramp(16, func(i int) int { return i%8*2 + i/8 })},
		{scenario{"transpose", series[int16](256, counting), nil, nil}, series[int16](256, func(i int) int { return i%16*16 + i/16 })},
		{scenario{"channels last", upward, nil, nil}, ramp(16, func(i int) int { return i%2*8 + i/2 })},
		{scenario{"transpose blocks", upward, nil, nil}, ramp(256, func(i int) int { return i%16*16 + i/16 })},
		{scenario{"sort groups", ramp(64, func(i int) int { return i / 2 }), tags, nil}, sorted},
		{scenario{"merge", first, second, numbers{0}}, slices.Concat(floats{23}, gap(7), merged)},
		{scenario{"merge", first, second, numbers{1}}, slices.Concat(floats{22}, gap(7), merged[:8])},
	}
}

func libraryExamples(is950 bool) []example {
	const u = untouched
	flags := []uint8{1, 0, 0, 2, 0, 1}
	antiquantFactors := halves(slices.Concat(floats{10, 20, 30, 40}, make(floats, 12), floats{1, 2, 3, 4})...)
	// Logits of 1 and 1 + ln 3 weigh 1/4 and 3/4, and zeros in the padding 1/(4e).
	logits, third := floats{1, float32(1 + math.Log(3))}, 1+math.Log(3)
	realGap := slices.Repeat(reals{untouched}, 6)
	softmax := slices.Concat(reals{0.25, 0.75}, slices.Repeat(reals{0.25 / math.E}, 6), slices.Repeat(reals{4.0 / 3}, 8), slices.Repeat(reals{third}, 8))
	return []example{
		{scenario{"broadcast", floats{4, 5}, nil, nil}, floats{4, 4, 4, 5, 5, 5}},
		{scenario{"arange", nil, nil, nil}, floats{1, 1.5, 2, 2.5}},
		{scenario{"where", upward, flags, nil}, floats{0, 7, 7, 3}},
		{scenario{"select by bytes", upward, flags, nil}, floats{7, 1, 2, 7}},
		{scenario{"row sums", upward, nil, nil}, floats{3, 27}},
		{scenario{"row means", upward, nil, nil}, floats{1, 9}},
		{scenario{"row maxima", upward, nil, nil}, pick(is950, floats{2, 5}, floats{2, 10})},
		{scenario{"column sums", upward, nil, nil}, ramp(8, func(i int) int { return 2*i + 8 })},
		{scenario{"running sums", upward, nil, nil}, floats{0, 1, 3, 6, 10, 15, 21, 28}},
		{scenario{"running sums down", upward, nil, nil}, ramp(8, func(i int) int { return 3*i + 24 })},
		{scenario{"sort and extract", upward, tags, nil}, struct {
			Scores  [64]float32
			Indices [64]uint32
		}{[64]float32(ramp(64, func(i int) int { return 63 - i })), [64]uint32(series[uint32](64, func(i int) int { return 163 - i }))}},
		{scenario{"sort values", []int32{5, -1, 3, 3, -8, 0, 9, -1}, nil, nil}, []int32{-8, -1, -1, 0, 3, 3, 5, 9, 4, 1, 7, 5, 2, 3, 0, 6}},
		{scenario{"top k", upward, nil, nil}, struct {
			Values  [16]float32
			First   [2]int32
			Padding [6]float32
			Second  [2]int32
		}{[16]float32{2, 1, u, u, u, u, u, u, 34, 33, u, u, u, u, u, u}, [2]int32{2, 1}, [6]float32{u, u, u, u, u, u}, [2]int32{2, 1}}},
		{scenario{"smallest k of small rows", upward, tags, nil}, struct {
			Values  [8]float32
			Indices [2]int32
		}{[8]float32{0, 32, u, u, u, u, u, u}, [2]int32{100, 132}}},
		// The known answers that Philox's authors publish, for a counter and key of all zeros and of all ones.
		{scenario{"philox", nil, nil, nil}, []uint32{0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8}},
		{scenario{"philox rows", nil, nil, nil}, []uint32{0x408f276d, 0x41c83b0e, 0xa20bc7c6, 0x6d5451fd}},
		{scenario{"philox fractions", nil, nil, nil}, floats{0x27e8d5 / 0x1p23, 0x69c58d / 0x1p23}},
		{scenario{"logical xor", floats{0, 0.5, 0, -2}, floats{0, 0, 3, 4}, nil}, []uint8{0, 1, 1, 0}},
		{scenario{"logical not", floats{0, 0.5, 0, -2}, nil, nil}, []uint8{1, 0, 1, 0}},
		{scenario{"bitwise and", []int32{12, -1}, []int32{10, 7}, nil}, []int32{8, 7}},
		// Rounding the product first would give zero.
		{scenario{"fma", floats{1 + 0x1p-13}, floats{-1 - 0x1p-12}, nil}, floats{0x1p-26}},
		{scenario{"sine and cosine", floats{1}, nil, nil}, reals{math.Sin(1), u, u, u, u, u, u, u, math.Cos(1)}},
		{scenario{"softmax", logits, nil, nil}, softmax},
		{scenario{"softmax of a constant shape", nil, nil, nil}, repeated(pick[float32](is950, 1.0/8, 1.0/2), 8)},
		// Earlier columns had a sum of 6 at a maximum of 1, and so shrink to a third.
		{scenario{"flash softmax", logits, floats{6, 6, 6, 6, 6, 6, 6, 6, 1}, nil}, slices.Concat(reals{1.0 / 3, 1}, slices.Repeat(reals{1 / (3 * math.E)}, 6),
			slices.Repeat(reals{4.0/3 + 2}, 8), slices.Repeat(reals{third}, 8), slices.Repeat(reals{1.0 / 3}, 8))},
		{scenario{"softmax gradient", floats{8, 4}, floats{0.25, 0.75}, nil}, reals{0.75, -0.75, 0, 0, 0, 0, 0, 0}},
		// Each row has one logit, of 0 and of 8. Earlier, the sums were 2 and 3, and the maxima 1 and 7.
		{scenario{"flash softmax with dense totals", upward, floats{2, 3, 0, 0, 0, 0, 0, 0, 1, 7}, nil},
			slices.Concat(reals{2 + 1/math.E, 1 + 3/math.E}, realGap, reals{1, 8}, realGap, reals{1, 1 / math.E}, realGap,
				reals{1 / math.E, 1, math.E, math.Exp(2), math.Exp(3), math.Exp(4), math.Exp(5), math.Exp(6)}, reals{1, math.E, math.Exp(2), math.Exp(3), math.Exp(4), math.Exp(5), math.Exp(6), math.Exp(7)})},
		// Two logits of 0 join a sum of 6 with the same maximum.
		{scenario{"first flash softmax", nil, floats{6}, nil}, slices.Concat(repeated(1.0/8, 8), repeated(8, 8), repeated(0, 8), repeated(6.0/8, 8))},
		{scenario{"softmax from totals", floats{1, 2}, floats{4, 0, 0, 0, 0, 0, 0, 0, 1}, nil}, slices.Concat(reals{0.25, math.E / 4}, slices.Repeat(reals{0.25 / math.E}, 6))},
		{scenario{"sums of a softmax gradient", floats{8, 4}, floats{0.25, 0.75}, nil}, repeated(5, 8)},
		{scenario{"drop out by bits", upward, []uint8{0b10000010, 0b101}, nil}, floats{0, 2, 0, 0, 0, 0, 0, 14, 16, 0, 20, 0, 0, 0, 0, 0}},
		{scenario{"drop out by padded bytes", upward, []uint8{1: 1, 8: 1, 34: 1}, nil}, floats{1: 4, 10: 40, 15: 0}},
		{scenario{"adjust softmax", upward, nil, nil}, slices.Concat(gap(8), repeated(7, 8), floats{1})},
		// 1.5 and 2.5 round to even, and the last two saturate.
		{scenario{"quantise", floats{0.25, 0.75, 100, -100}, nil, nil}, []int8{2, 2, 127, -128}},
		{scenario{"quantise channels", floats{1, 2, 3, 4}, floats{2, -1, 0, 0, 0, 0, 0, 0, 10, 20}, nil}, []int8{12, 18, 16, 16}},
		{scenario{"dequantise", series[int32](16, counting), floats{0.5, -2}, nil}, floats{0, -2, u, u, u, u, u, u, 4, -18}},
		{scenario{"dequantise one row", series[int32](16, counting), upward, nil}, ramp(16, func(i int) int { return i * (i % 8) })},
		{scenario{"dequantise by a number", []int32{2, -6}, nil, nil}, []uint16{0x3f80, 0xc040}},
		// Offsets are 10 to 40 and scales 1 to 4, for two groups along k.
		{scenario{"antiquantise", []int8{0, 1, 2, 3, 4, 5, 6, 7}, antiquantFactors, numbers{0}}, halves(10, 42, 12, 46, 102, 180, 108, 188)},
		{scenario{"antiquantise", []int8{0, 1, 2, 3, 4, 5, 6, 7}, antiquantFactors, numbers{1}}, halves(10, 11, 44, 46, 102, 105, 184, 188)},
		// Mean 4 and variance 5, so with an epsilon of 11 the scale is 1/4.
		{scenario{"layer norm", floats{1, 3, 5, 7}, floats{4, 8, 4, 4, 0, 0, 0, 0, 0, 0, 0, 10}, nil}, reals{-3, -2, 1, 13, u, u, u, u, 4, 0.25}},
		// 0 to 10 have mean 5 and variance 10.
		{scenario{"welford", upward, nil, nil}, reals{5, 10, 0.25, u, u, u, u, u, -1.25, -1}},
		{scenario{"fill global", upward, nil, nil}, floats{0, 7, 7, 3, 4, 5, 6, 7}},
		{scenario{"tensor list", nil, nil, nil}, floats{2, 2, 7, 2000}},
	}
}
