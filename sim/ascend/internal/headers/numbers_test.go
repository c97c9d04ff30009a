package headers_test

import (
	"bytes"
	"encoding/binary"
	"math"
	"math/big"
	"math/rand/v2"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/x448/float16"

	"github.com/owners/owners/internal/testkit/testenv"
)

type conversion struct {
	from, to string
	mode     roundMode
	saturate bool
}

// converter is testdata/convert.cpp, built.
type converter string

func typeIndex(name string) int {
	return slices.IndexFunc(numberTypes, func(n numberType) bool { return n.name == name })
}

func typeNamed(name string) numberType { return numberTypes[typeIndex(name)] }

func (program converter) convert(t *testing.T, c conversion, codes []uint64) []uint64 {
	t.Helper()
	header := []byte{byte(typeIndex(c.from)), byte(typeIndex(c.to)), byte(c.mode), 0, 0, 0, 0, 0}
	if c.saturate {
		header[3] = 1
	}
	var requests []byte
	for _, code := range codes {
		requests = binary.NativeEndian.AppendUint64(append(requests, header...), code)
	}
	command := exec.CommandContext(t.Context(), string(program))
	command.Stdin = bytes.NewReader(requests)
	output, err := command.Output()
	if err != nil {
		t.Fatal(err)
	}
	results := make([]uint64, len(codes))
	if _, err := binary.Decode(output, binary.NativeEndian, results); err != nil {
		t.Fatal(err)
	}
	return results
}

// samples covers a one-byte type whole. Of a wider one it takes values of every size, many of them ties.
func samples(n numberType) []uint64 {
	var codes []uint64
	if n.bits <= 8 {
		for code := range uint64(1) << n.bits {
			codes = append(codes, code)
		}
		return codes
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		code := random.Uint64() >> random.IntN(n.bits) << random.IntN(n.bits)
		if value := math.Ldexp(float64(int64(code)), -random.IntN(90)); n.name == "double" {
			code = math.Float64bits(value)
		}
		codes = append(codes, code<<(64-n.bits)>>(64-n.bits))
	}
	if n.name == "float" {
		for _, value := range []float64{math.Inf(1), math.Inf(-1), math.NaN(), math.MaxFloat32, 0x1p31, -0x1p31, 0x1p63, 127.5, -128.5} {
			codes = append(codes, uint64(math.Float32bits(float32(value))))
		}
	}
	return codes
}

// aroundRungs gives the floats at, between and just off the values of a narrow type.
func aroundRungs(ladder []float64) []uint64 {
	var codes []uint64
	for i := 1; i < len(ladder); i++ {
		if i > 300 && i < len(ladder)-300 && i%61 != 0 {
			continue
		}
		for _, value := range []float64{ladder[i-1], (ladder[i-1] + ladder[i]) / 2} {
			code := uint64(math.Float32bits(float32(value)))
			codes = append(codes, code, code+1, max(code, 1)-1, code|1<<31, (code+1)|1<<31)
		}
	}
	return codes
}

func same(a, b float64) bool {
	return math.Float64bits(a) == math.Float64bits(b) || math.IsNaN(a) && math.IsNaN(b)
}

func (n numberType) float(code uint64) float64 {
	if n.decode != nil {
		return n.decode(code)
	}
	value, _ := n.exact(code).Float64()
	return value
}

func TestConversions(t *testing.T) {
	t.Parallel()
	program := converter(filepath.Join(t.TempDir(), "convert"))
	build := exec.CommandContext(t.Context(), testenv.CXX(t).Path,
		"-std=c++17", "-Wall", "-Wextra", "-Werror", "-Iinclude", "testdata/convert.cpp", "-o", string(program))
	if output, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	t.Run("every narrow value widens exactly", program.widens)
	t.Run("to narrow floats", program.narrows)
	t.Run("to integers", program.toIntegers)
	t.Run("to float", program.toFloat)
	t.Run("to half as float16 does", program.agreesWithFloat16)
}

func (program converter) widens(t *testing.T) {
	for _, from := range numberTypes[:typeIndex("float")] {
		codes := make([]uint64, 1<<from.bits)
		for i := range codes {
			codes[i] = uint64(i)
		}
		for _, to := range []string{"float", "double"} {
			for code, got := range program.convert(t, conversion{from.name, to, toEven, false}, codes) {
				if got, want := typeNamed(to).decode(got), from.decode(uint64(code)); !same(got, want) {
					t.Fatalf("%s %#x as %s is %v, want %v", from.name, code, to, got, want)
				}
			}
		}
	}
}

// eachMode calls check with and without saturation.
func eachMode(from, to string, modes []roundMode, check func(conversion)) {
	for _, mode := range modes {
		check(conversion{from, to, mode, false})
		check(conversion{from, to, mode, true})
	}
}

var allModes = []roundMode{toEven, toFloor, toCeiling, toAway, toZero, toOdd}

func (program converter) narrows(t *testing.T) {
	for _, pair := range [][2]string{
		{"float", "half"}, {"float", "bfloat16"}, {"float", "e5m2"}, {"float", "e4m3"}, {"float", "hifloat8"},
		{"float", "e2m1"}, {"float", "e1m2"}, {"half", "bfloat16"}, {"bfloat16", "half"}, {"int16", "half"}, {"double", "bfloat16"},
	} {
		from, to := typeNamed(pair[0]), typeNamed(pair[1])
		ladder, codes, modes := to.ladder(), samples(from), allModes
		if from.name == "float" {
			codes = append(codes, aroundRungs(ladder)...)
		}
		if to.name == "hifloat8" {
			modes = []roundMode{toAway}
		}
		eachMode(from.name, to.name, modes, func(c conversion) {
			for i, code := range program.convert(t, c, codes) {
				got, want := to.decode(code), to.roundNarrow(ladder, from.float(codes[i]), c.mode, c.saturate)
				// hifloat8 has no negative zero.
				if !same(got, want) && (to.name != "hifloat8" || got != want) {
					t.Fatalf("%+v of %v = %v, want %v", c, from.float(codes[i]), got, want)
				}
			}
		})
	}
}

func (program converter) toIntegers(t *testing.T) {
	for _, pair := range [][2]string{
		{"half", "int4"}, {"half", "int8"}, {"half", "uint8"}, {"bfloat16", "int32"}, {"float", "int16"}, {"float", "int32"},
		{"float", "int64"}, {"double", "int64"}, {"int64", "int32"}, {"int16", "uint32"}, {"uint32", "int16"}, {"int4", "int16"},
	} {
		from, to := typeNamed(pair[0]), typeNamed(pair[1])
		codes := samples(from)
		eachMode(from.name, to.name, allModes, func(c conversion) {
			for i, got := range program.convert(t, c, codes) {
				if want := to.roundInteger(from.exact(codes[i]), c.mode, c.saturate); got != want {
					t.Fatalf("%+v of %v = %#x, want %#x", c, from.float(codes[i]), got, want)
				}
			}
		})
	}
}

func (program converter) toFloat(t *testing.T) {
	for _, name := range []string{"int32", "int64", "double"} {
		from := typeNamed(name)
		codes := samples(from)
		for mode, bigMode := range bigModes {
			for i, got := range program.convert(t, conversion{name, "float", mode, false}, codes) {
				want, _ := new(big.Float).SetMode(bigMode).SetPrec(24).Set(from.exact(codes[i])).Float64()
				if !same(decodeFloat(got), want) {
					t.Fatalf("%s %#x to float in mode %d = %v, want %v", name, codes[i], mode, decodeFloat(got), want)
				}
			}
		}
	}
}

func (program converter) agreesWithFloat16(t *testing.T) {
	var codes []uint64
	for code := uint64(0); code < 1<<32; code += 1<<14 + 1<<12 {
		codes = append(codes, code)
	}
	for i, got := range program.convert(t, conversion{"float", "half", toEven, false}, codes) {
		want := float16.Fromfloat32(float32(decodeFloat(codes[i])))
		if !same(decodeHalf(got), float64(want.Float32())) {
			t.Fatalf("float %#x to half = %#x, want %#x", codes[i], got, want.Bits())
		}
	}
}
