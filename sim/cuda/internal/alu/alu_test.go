package alu

import (
	"math"
	"strings"
	"testing"

	"github.com/owners/owners/sim/cuda/internal/ptx"
)

// evaluate runs an instruction in one lane.
func evaluate(run Func, sources ...uint64) uint64 {
	const lane = 5
	o := Operands{Dst: new(Lanes), Active: []uint8{lane}}
	for i := range o.Src {
		if o.Src[i] = new(Lanes); i < len(sources) {
			o.Src[i][lane] = sources[i]
		}
	}
	run(&o)
	return o.Dst[lane]
}

func lookup(tb testing.TB, opcode string) Op {
	tb.Helper()
	op, ok := Lookup(opcode)
	if !ok {
		tb.Fatalf("%s is unknown", opcode)
	}
	return op
}

// vectors are worked out from the PTX ISA. The destination's place holds the expected result, and
// its name the number of bits that count.
const vectors = `
add.s32 w32, 0x80000000, 0x7fffffff, 1;
add.sat.s32 w32, 0x7fffffff, 0x7fffffff, 1;
sub.sat.s32 w32, 0x80000000, -2, 0x7fffffff;
add.u16x2 w32, 0x00030000, 0x0001ffff, 0x00020001;
mul.hi.s32 w32, -1, -2, 3;
mul.hi.u32 w32, 2, -2, 3;
mul.hi.s64 w64, -1, -2, 3;
mul.hi.s64 w64, 0, -2, -3;
mul.hi.u64 w64, 2, -2, 3;
mul.wide.s16 w32, -6, 0xfffe, 3;
mul.wide.u32 w64, 0x2fffffffa, -2, 3;
mad.wide.s32 w64, 0xfffffffa, 0xfffffffe, 3, 0x100000000;
mad.wide.u32 w64, 0x2fffffffb, -2, 3, 1;
mul24.lo.s32 w32, -2, 0x01ffffff, 2;
mul24.hi.u32 w32, 0x1ff, 0xffffff, 2;
div.s32 w32, -2, -7, 3;
div.s32 w32, 0x80000000, 0x80000000, -1;
div.u32 w32, 0x7fffffff, -1, 2;
rem.s32 w32, -1, -7, 3;
abs.s16 w16, 5, 0xfffb;
min.s32 w32, -1, 0xffffffff, 1;
min.u32 w32, 1, 0xffffffff, 1;
sad.s32 w32, 15, -2, 3, 10;
dp4a.u32.s32 w32, -255, 0xff, 0xff, 0;
dp2a.hi.s32.s32 w32, 1, 0x0002ffff, 0x02030000, 0;
shl.b32 w32, 0, 1, 32;
shl.b64 w64, 0, 1, 64;
shr.s32 w32, -1, 0x80000000, 99;
shr.u32 w32, 1, -1, 31;
shf.l.wrap.b32 w32, 0x3456789a, 0x9abcdef0, 0x12345678, 40;
shf.r.clamp.b32 w32, 0x12345678, 0x9abcdef0, 0x12345678, 40;
lop3.b32 w32, 0x1a, 0xf0, 0xcc, 0xaa, 0x1a;
cnot.b32 w32, 1, 0x100000000;
clz.b32 w32, 32, 0;
popc.b32 w32, 32, -1;
brev.b32 w32, 0x60000000, 6;
bfind.s32 w32, -1, -1;
bfind.s32 w32, 2, -8;
bfind.shiftamt.u32 w32, 28, 8;
bfe.u32 w32, 0xbc, 0xabcd, 4, 8;
bfe.s32 w32, -68, 0xabcd, 4, 8;
bfe.s32 w32, -8, 0x80000000, 28, 16;
bfe.s32 w32, -1, 0x80000000, 40, 4;
bfi.b32 w32, 0xffff5aff, 0x5a, -1, 8, 8;
prmt.b32 w32, 0xff800544, 0x80220544, 0, 0xb310;
selp.b32 w32, 7, 6, 7, 0;
slct.b32.f32 w32, 6, 6, 7, 0f80000000;
setp.lt.s32 w1, 1, 0xffffffff, 0;
setp.lo.u32 w1, 0, 0xffffffff, 0;
setp.eq.b16 w1, 1, 0x10001, 1;
setp.ge.xor.s64 w1, 0, 3, 3, 1;
setp.ne.f32 w1, 0, 0f7fc00000, 1.0;
setp.neu.f32 w1, 1, 0f7fc00000, 1.0;
setp.eq.f64 w1, 1, 0.0, -0.0;
setp.gt.ftz.f32 w1, 0, 0f00000001, 0.0;
set.lt.u32.f32 w32, -1, 1.0, 2.0;
set.lt.f32.s32 w32, 0x3f800000, 1, 2;
set.eq.f16x2.f16x2 w32, 0x3c000000, 0x40004000, 0x40004200;
add.rm.f32 w32, 0x80000000, 1.0, -1.0;
add.rz.f32 w32, 0x7f7fffff, 0f7f7fffff, 0f7f7fffff;
add.rp.f64 w64, 0x3ff0000000000001, 1.0, 1e-300;
add.ftz.f32 w32, 0, 0f00400000, 0f00400000;
add.sat.f32 w32, 0, 0f7fc00000, 1.0;
add.sat.f32 w32, 0x3f800000, 0.75, 0.75;
add.f32 w32, 0x7fffffff, 0f7f800000, 0fff800000;
add.f16x2 w32, 0x68004200, 0x68003c00, 0x3c004000;
mul.rp.f32 w32, 1, 0f00000001, 0f00000001;
mul.rm.f32 w32, 0, 0.0, 1.0;
mul.rz.f64 w64, 0x7fefffffffffffff, 1e300, 1e300;
mul.rm.f64 w64, 0x8000000000000001, -1e-300, 1e-300;
fma.rn.f32 w32, 0x3f801001, 0f3f800800, 0f3f800800, 0f00000001;
fma.rn.relu.f16 w16, 0, 0x3c00, 0xc000, 0x3c00;
div.rz.f32 w32, 0x3eaaaaaa, 1.0, 3.0;
div.rp.f64 w64, 0x3fd5555555555556, 1.0, 3.0;
sqrt.rm.f64 w64, 0x3ff6a09e667f3bcc, 2.0;
rcp.rn.f32 w32, 0xff800000, -0.0;
min.f32 w32, 0x80000000, 0.0, -0.0;
max.f32 w32, 0x3f800000, 0f7fc00000, 1.0;
max.NaN.f32 w32, 0x7fffffff, 0f7fc00000, 1.0;
neg.f16x2 w32, 0x8000bc00, 0x00003c00;
copysign.f32 w32, 0xc0000000, -1.0, 2.0;
ex2.approx.f32 w32, 0x41000000, 3.0;
testp.subnormal.f32 w1, 1, 0f00000001;
cvt.s32.s8 w32, -128, 0x180;
cvt.u32.s8 w64, 0xffffff80, 0x80;
cvt.s64.u32 w64, 0xffffffff, -1;
cvt.s8.u32 w32, -1, 0xff;
cvt.sat.u8.s32 w8, 0, -5;
cvt.sat.s8.u32 w8, 127, 0xffffffff;
cvt.rni.s32.f32 w32, -2, -2.5;
cvt.rmi.s32.f32 w32, -3, -2.5;
cvt.rzi.s32.f32 w32, 0x7fffffff, 1e10;
cvt.rzi.u64.f64 w64, -1, 1e30;
cvt.rzi.s32.f32 w32, 0, 0f7fc00000;
cvt.rzi.s32.f64 w32, 0x80000000, 0d7ff8000000000000;
cvt.rzi.s64.f32 w64, 0x8000000000000000, 0f7fc00000;
cvt.rpi.f32.f32 w32, 0x80000000, -0.5;
cvt.rn.f32.u64 w32, 0x5f000001, 0x8000008000000001;
cvt.rz.f64.u64 w64, 0x43efffffffffffff, -1;
cvt.rm.f32.s32 w32, 0xcb800001, -16777217;
cvt.rn.f16.f32 w16, 0x7c00, 65520.0;
cvt.rz.f16.f32 w16, 0x7bff, 1e9;
cvt.rn.f16.f32 w16, 0, 0f33000000;
cvt.rn.f16.f64 w16, 0x3c01, 0d3ff0020000000001;
cvt.rn.bf16x2.f32 w32, 0x3f80c000, 1.0, -2.0;
cvt.f32.f16 w32, 0x33800000, 1;
`

func TestInstructionsFollowTheISA(t *testing.T) {
	module, err := ptx.Parse(".entry vectors {" + vectors + "}")
	if err != nil {
		t.Fatal(err)
	}
	widths := map[string]uint{"w1": 1, "w8": 8, "w16": 16, "w32": 32, "w64": 64}
	for _, in := range module.Functions[0].Body {
		op, result := lookup(t, in.Opcode), ptx.Type{Width: widths[in.Operands[0].Name]}
		var sources []uint64
		for i, operand := range in.Operands[2:] {
			sources = append(sources, Literal(operand, op.Sources[i]))
		}
		if got := result.Extend(evaluate(op.Run, sources...)); got != result.Extend(in.Operands[1].Value) {
			t.Errorf("%s gives %#x", strings.Split(vectors, "\n")[in.Line-1], got)
		}
	}
}

func TestAnUnknownModifierIsNeverIgnored(t *testing.T) {
	for _, opcode := range []string{"add.rs.f32", "mul.s32", "cvt.s32.f32", "prmt.b32.f4e", "cvt.rn.satfinite.f16.f32", "add", "popc.f32", "setp.s32"} {
		if _, ok := Lookup(opcode); ok {
			t.Errorf("%s is accepted", opcode)
		}
	}
}

func TestCarries(t *testing.T) {
	for _, c := range []struct {
		opcode        string
		sources       []uint64
		result, carry uint64
	}{
		{"add.cc.u32", []uint64{0xffffffff, 2}, 1, 1},
		{"addc.cc.u64", []uint64{math.MaxUint64, 0, 1}, 0, 1},
		{"sub.cc.u32", []uint64{1, 2}, 0xffffffff, 1},
		{"subc.cc.u32", []uint64{3, 2, 1}, 0, 0},
		{"madc.hi.cc.u32", []uint64{0xffffffff, 0xffffffff, 1, 1}, 0, 1},
	} {
		op := lookup(t, c.opcode)
		if result, carry := op.Sources[0].Extend(evaluate(op.Run, c.sources...)), evaluate(op.CarryOut, c.sources...); result != c.result || carry != c.carry {
			t.Errorf("%s gives %#x with carry %d", c.opcode, result, carry)
		}
	}
}

// These are the arguments at which Go's own functions are at their weakest. The values are mpmath's.
func TestLibraryKeepsItsPrecision(t *testing.T) {
	for _, c := range []struct {
		name    string
		x, want float64
	}{
		{"log", 5e-324, -744.4400719213812}, {"log2", 1 + 0x1p-40, 1.3121234959619935e-12}, {"log10", 1000, 3},
		{"acos", 1 - 0x1p-40, 1.348699152348711e-06}, {"sinpi", 1e15 + 1, 0}, {"cospi", 2.5, 0}, {"sinpi", -0.25, -math.Sqrt2 / 2},
		{"erfcinv", 1e-20, 6.601580622355143}, {"normcdfinv", 0.975, 1.9599639845400538}, {"normcdf", -10, 7.619853024160525e-24},
	} {
		op, _ := Library(c.name)
		if got := f64(evaluate(op.Run, math.Float64bits(c.x))); !(math.Abs(got-c.want) <= 2e-14*math.Abs(c.want)) {
			t.Errorf("%s(%g) = %g, want %g", c.name, c.x, got, c.want)
		}
	}
}
