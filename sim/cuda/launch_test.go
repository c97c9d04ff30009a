package cuda

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/internal/model/tensor"
	"github.com/owners/owners/sim/internal/backend"
)

func index(i int) float64 { return float64(i) }

const affine = `#include <cuda_fp16.h>
struct Step { char tag; float by[2]; struct { int64_t shift : 40; } inner; half last; };
namespace ops {
template <class T>
__global__ void affine(const T* x, T* y, Step first, const Step* second, half scale, int n) {
  const int i = threadIdx.x;
  if (i < n) y[i] = (x[i] * first.by[1] + (first.inner.shift >> 32) + first.by[0]) * float(scale) + float(second->last);
}
}
`

func step(name string, fields []string, values ...tensor.Number) argument {
	return argument{backend.Param{Name: name, Kind: backend.Struct, Struct: "Step", Fields: fields}, backend.Arg{Fields: values}}
}

func affineArguments(n float64) []argument {
	return []argument{
		input("x", 8, index), output("y", 8),
		step("first", []string{"by[1]", "inner.shift"}, tensor.Real(1.5), tensor.Integer(-3<<32)),
		step("second", []string{"last"}, tensor.Integer(7)),
		scalar("scale", tensor.Float16, 2), scalar("n", tensor.Int32, n),
	}
}

func TestACaseReachesATemplateWithEveryKindOfArgument(t *testing.T) {
	t.Parallel()
	k := must(build(t, sourceJob(t, "k.cu", "ops::affine<float>", affine), affineArguments(8)...))(t)
	launch := func(threads int, n float64) backend.Launch { return launchOf(1, threads, affineArguments(n)...) }

	whole := must(k.Launch(t.Context(), launch(32, 8)))(t)
	wantClean(t, whole)
	wantValues(t, whole.Outputs[0], func(i int) float64 { return (float64(i)*1.5-3)*2 + 7 })

	short := onlyFinding(t, must(k.Launch(t.Context(), launch(32, 6)))(t).Findings, finding.Uninitialized)
	if short.Severity != finding.Warning || !strings.HasSuffix(short.Message, "leaves 8 of the 32 bytes of output y unwritten, starting with element 6") {
		t.Errorf("an unwritten tail gives %+v", short)
	}
	over := must(k.Launch(t.Context(), launch(32, 9)))(t).Findings
	if len(over) != 2 || over[0].File != "k.cu" || over[0].Line != 7 || over[0].Subject != "reads buffer x" || over[1].Subject != "writes buffer y" {
		t.Errorf("an overrun gives %+v", over)
	}
	onlyFinding(t, must(k.Launch(t.Context(), launch(2048, 8)))(t).Findings, finding.Crash)
}

func TestACaseSaysWhichOutputsCannotBeTrusted(t *testing.T) {
	t.Parallel()
	job := sourceJob(t, "k.cu", "k", `__global__ void k(const float* x, float* y, int sharers) {
  const int i = threadIdx.x;
  if (i != 2) y[i / sharers] = x[i] + x[i + 1];
}`)
	args := func(sharers float64) []argument {
		return []argument{input("x", 8, index), output("y", 8), scalar("sharers", tensor.Int32, sharers)}
	}
	k := must(build(t, job, args(1)...))(t)
	got := must(k.Launch(t.Context(), launchOf(1, 8, args(1)...)))(t)
	// Element 2 is not written, and element 7 comes from beyond x.
	if want := []model.Span{{Start: 8, End: 12}, {Start: 28, End: 32}}; !slices.Equal(got.Undefined["y"], want) || got.OrderDependent || len(got.Findings) != 2 {
		t.Errorf("the undefined bytes are %v, want %v; order matters: %t; findings: %+v", got.Undefined, want, got.OrderDependent, got.Findings)
	}
	if !must(k.Launch(t.Context(), launchOf(1, 4, args(2)...)))(t).OrderDependent {
		t.Error("the outputs of a race count as certain")
	}
}

func TestArgumentsMustFitTheEntry(t *testing.T) {
	t.Parallel()
	job := sourceJob(t, "k.cu", "k", "struct Step { int n; };\n__global__ void k(float*, size_t) {}")
	for want, args := range map[string][]argument{
		"k takes 2 arguments, but the case gives 1":                       {output("y", 1)},
		"type pointer, but the case gives p as a value of type uint64":    {scalar("p", tensor.Uint64, 0), scalar("n", tensor.Uint64, 0)},
		"8-byte integer, but the case gives n as a value of type int32":   {output("y", 1), scalar("n", tensor.Int32, 0)},
		"8-byte integer, but the case gives n as a value of type float64": {output("y", 1), scalar("n", tensor.Float64, 0)},
		"8-byte integer, but the case gives z as a buffer":                {output("y", 1), output("z", 1)},
		"8-byte integer, but the case gives step as a Step of 4 bytes":    {output("y", 1), step("step", nil)},
	} {
		_, err := build(t, job, args...)
		if mismatch, ok := errors.AsType[*backend.SignatureError](err); !ok || !strings.HasSuffix(mismatch.Reason, want) {
			t.Errorf("got %v, want a signature error that ends %q", err, want)
		}
	}
}

func TestWhatWeLackIsToldFromAMistake(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ file, body, want, missing string }{
		{"k.cu", "__syncthread();", "build k.cu:2", ""},
		{"k.cu", "} void f() { cudaMaloc(0, 0);", "build k.cu:2", ""},
		{"k.cu", "#include <mine.h>", "build k.cu:2", ""},
		{"k.cu", `asm("add.u32 nowhere, 1, 1;");`, "build k.cu:2", ""},
		{"k.cu", "#define k misspelt", "build kernel.yaml:0", ""},
		{"k.cu", "cudaSurfaceObject_t t;", "unsupported k.cu:2", "cudaSurfaceObject_t"},
		{"k.cu", "#include <cufft.h>", "unsupported k.cu:2", "cufft.h"},
		{"k.cu", "#include <paddle/extension.h>", "unsupported k.cu:2", "paddle/extension.h"},
		{"k.cu", "__reduce_add_sync(1, 1);", "build k.cu:2", ""},
		{"k.cu", "} __global__ void outer() { k<<<1, 1>>>();", "unsupported k.cu:2", "a launch from device code"},
		{"k.cu", `int n; asm("mov.u32 %0, %laneid;" : "=r"(n));`, "unsupported k.cu:2", "assembly that names a register with % and not %%"},
		{"k.cu", "__shared__ dim3 size;", "unsupported k.cu:2", "a __shared__ variable with a constructor"},
		{"k.cu", "__shared__ int n = 1;", "build k.cu:2", ""},
		{"k.cu", "cudaTextureDesc t; t.sRGB = 1;", "unsupported k.cu:2", "cudaTextureDesc"},
		{"k.cu", "float2 v(1, 2);", "build k.cu:2", ""},
		{"k.hip", "auto v = uint4(1);", "unsupported k.hip:2", "the constructor of uint4"},
		{"k.cl", "", "unsupported k.cl:0", ""},
		{"k.hip", "__builtin_amdgcn_s_barrier();", "unsupported k.hip:2", "__builtin_amdgcn_s_barrier"},
		{"k.hip", `int v; asm("v_mov_b32 %0, 0" : "=v"(v));`, "unsupported k.hip:2", "AMD assembly"},
	} {
		t.Run(c.body, func(t *testing.T) {
			t.Parallel()
			_, err := build(t, sourceJob(t, c.file, "k", "__global__ void k() {\n"+c.body+"\n}\n"))
			refusal, ok := errors.AsType[*backend.RefusalError](err)
			if !ok {
				t.Fatalf("got %v, want a refusal", err)
			}
			first := refusal.Findings[0]
			if got := fmt.Sprintf("%s %s:%d", first.Rule, first.File, first.Line); got != c.want || strings.Join(refusal.Missing, ",") != c.missing {
				t.Errorf("got %s (%s) missing %q, want %s missing %q", got, first.Message, refusal.Missing, c.want, c.missing)
			}
		})
	}
}

func TestHIPRunsUnlessItNeedsAWavefront(t *testing.T) {
	t.Parallel()
	job := sourceJob(t, "k.hip", "k", `#include <hip/hip_runtime.h>
#if !defined(__HIP_DEVICE_COMPILE__) || !defined(__gfx90a__) || defined(__CUDA_ARCH__)
#error not the macros of HIP
#endif
__global__ void k(float* y, int use) {
  __shared__ volatile int tile[64];
  const int i = hipThreadIdx_x;
  tile[i] = i;
  if (use != 3) __syncthreads();
  y[i] = use == 1 ? __shfl_down(i, 32) : use == 2 ? warpSize : tile[i % 32];
}
void run(float* y) { hipLaunchKernelGGL(k, 1, 64, 0, 0, y, 0); hipDeviceSynchronize(); }
`)
	args := func(use int) []argument {
		return []argument{output("y", 64), scalar("use", tensor.Int32, float64(use))}
	}
	k := must(build(t, job, args(0)...))(t)
	portable := must(k.Launch(t.Context(), launchOf(1, 64, args(0)...)))(t)
	wantClean(t, portable)
	wantValues(t, portable.Outputs[0], func(i int) float64 { return float64(i % 32) })
	for use, want := range map[int]string{1: "__shfl_down<int>", 2: "warpSize", 3: "running a wavefront's threads in step"} {
		got := must(k.Launch(t.Context(), launchOf(1, 64, args(use)...)))(t)
		if onlyFinding(t, got.Findings, finding.Unsupported); got.Finished || !slices.Equal(got.Missing, []string{want}) {
			t.Errorf("finished: %t, missing %q, want %q", got.Finished, got.Missing, want)
		}
	}
}

// hipcc includes the runtime's header unasked.
func TestHIPHasItsVectorOperatorsAndHostNames(t *testing.T) {
	t.Parallel()
	job := sourceJob(t, "k.hip", "k", `static_assert(alignof(double4) == 32);
__global__ void k(const float4* x, float4* y) {
  const int2 bits = (make_int2(1, 2) << 2 | 1) % 7;
  y[hipThreadIdx_x] = -(2 * x[0] + x[1] * make_float4(1, 2, 3, 4) / 2);
  if (bits == make_int2(5, 2) && bits != make_int2(5, 3)) *y -= 1;
}
void host(hipDeviceProp_t p, float* y) {
  printf("%s", p.gcnArchName);
  hipHostMalloc(&y, p.maxSharedMemoryPerMultiProcessor, hipHostMallocMapped);
}
`)
	got := buildAndLaunch(t, job, 1, 1, input("x", 8, index), output("y", 4))
	wantClean(t, got)
	wantValues(t, got.Outputs[0], func(i int) float64 { return -(2*index(i) + index(i+4)*index(i+1)/2) - 1 })
}

func TestEachVendorHasItsOwnLimits(t *testing.T) {
	t.Parallel()
	const source = `__global__ void k(float* y) {
  __shared__ float tile[15 * 1024];
  tile[15 * 1024 - 1] = 3;
  *y = tile[15 * 1024 - 1];
}`
	y := output("y", 1)
	onlyFinding(t, buildAndLaunch(t, sourceJob(t, "k.cu", "k", source), 1, 1, y).Findings, finding.Crash)

	k, launch := must(build(t, sourceJob(t, "k.hip", "k", source), y))(t), launchOf(1, 1, y)
	launch.SharedBytes = 4 << 10
	full := must(k.Launch(t.Context(), launch))(t)
	wantClean(t, full)
	wantValues(t, full.Outputs[0], func(int) float64 { return 3 })
	launch.SharedBytes++
	onlyFinding(t, must(k.Launch(t.Context(), launch))(t).Findings, finding.Crash)
}

func TestOnlyNVIDIALimitsABlocksDepthTo64(t *testing.T) {
	t.Parallel()
	const source = `__global__ void k(float* y) { y[threadIdx.z] = 1; }`
	y := output("y", 65)
	launch := launchOf(1, 1, y)
	launch.Block[2] = 65
	run := func(name string) model.Outcome {
		return must(must(build(t, sourceJob(t, name, "k", source), y))(t).Launch(t.Context(), launch))(t)
	}
	onlyFinding(t, run("k.cu").Findings, finding.Crash)
	wantClean(t, run("k.hip"))
}

func TestAPTXFileIsJudgedAtItsOwnLines(t *testing.T) {
	t.Parallel()
	job := sourceJob(t, "k.ptx", "fill", `.version 7.0
.target sm_70
.address_size 64
.visible .entry _Z4fillPff(.param .u64 y, .param .f32 value) {
  .reg .b64 %rd<3>; .reg .b32 %r; .reg .f32 %f;
  ld.param.u64 %rd1, [y];
  ld.param.f32 %f, [value];
  mov.u32 %r, %tid.x;
  mad.wide.u32 %rd2, %r, 4, %rd1;
  st.global.f32 [%rd2], %f;
}
`)
	got := buildAndLaunch(t, job, 1, 5, output("y", 4), scalar("value", tensor.Float32, 2.5))
	wantValues(t, got.Outputs[0], func(int) float64 { return 2.5 })
	if over := onlyFinding(t, got.Findings, finding.OutOfBounds); over.File != "k.ptx" || over.Line != 10 {
		t.Errorf("the overrun is at %s:%d", over.File, over.Line)
	}
}

func TestLimitsEndALaunch(t *testing.T) {
	t.Parallel()
	job := sourceJob(t, "k.cu", "k", `__global__ void k(float* y, int n) {
  for (int i = 0; i != n; i += 32) y[(i + threadIdx.x) % (1 << 18)] = i;
}`)
	args := func(n int) []argument { return []argument{output("y", 1<<18), scalar("n", tensor.Int32, float64(n))} }
	k := must(build(t, job, args(0)...))(t).(*kernel)
	endless := launchOf(1, 32, args(1)...)

	cancelled, cancel := context.WithCancel(t.Context())
	time.AfterFunc(20*time.Millisecond, cancel)
	if _, err := k.Launch(cancelled, endless); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled launch returns %v", err)
	}
	// The first limit is below the buffer's size, and the second below that of its history.
	for _, limit := range []int64{1 << 19, 1 << 21} {
		k.job.Limits.Memory = limit
		onlyFinding(t, must(k.Launch(t.Context(), launchOf(1, 32, args(1<<18)...)))(t).Findings, finding.Crash)
	}
	k.job.Limits.Memory, k.job.Limits.Time = 0, 20*time.Millisecond
	onlyFinding(t, must(k.Launch(t.Context(), endless))(t).Findings, finding.Timeout)
}

func TestCountersFollowTheAccessPattern(t *testing.T) {
	t.Parallel()
	job := sourceJob(t, "k.cu", "k", `__global__ void k(const float* x, int start, int stride, int wide) {
  __shared__ __align__(16) float tile[4096];
  const int i = start + threadIdx.x * stride;
  if (wide) reinterpret_cast<float4*>(tile)[i] = reinterpret_cast<const float4*>(x)[i];
  if (!wide) tile[i] = x[i];
}`)
	args := func(values ...float64) []argument {
		return []argument{input("x", 4096, index), scalar("start", tensor.Int32, values[0]), scalar("stride", tensor.Int32, values[1]), scalar("wide", tensor.Int32, values[2])}
	}
	k := must(build(t, job, args(0, 0, 0)...))(t)
	for _, c := range []struct {
		start, stride, wide float64
		sectors, conflicts  int64
	}{
		{0, 1, 0, 4, 0}, {1, 1, 0, 5, 0}, {0, 0, 0, 1, 0}, {0, 2, 0, 8, 1}, {0, 32, 0, 32, 31}, {0, 33, 0, 32, 0},
		// 16-byte accesses go eight lanes at a time.
		{0, 1, 1, 16, 0}, {0, 2, 1, 32, 4}, {0, 8, 1, 32, 28},
	} {
		got := must(k.Launch(t.Context(), launchOf(1, 32, args(c.start, c.stride, c.wide)...)))(t)
		wantClean(t, got)
		if n := got.Counters; n["sectors"] != c.sectors || n["bank_conflicts"] != c.conflicts || n["global_loads"] != 32 || n["shared_stores"] != 32 {
			t.Errorf("%+v: the counters are %v", c, n)
		}
	}
}
