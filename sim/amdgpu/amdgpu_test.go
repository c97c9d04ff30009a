package amdgpu_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/internal/system/toolchain"
	"github.com/owners/owners/internal/testkit/testenv"
	"github.com/owners/owners/sim/internal/backend"
)

func measureIn(t *testing.T, root, source, arch string) model.Outcome {
	t.Helper()
	testenv.Clang(t)
	root, err := filepath.Abs(root)
	if err != nil {
		t.Fatal(err)
	}
	outcomes, err := backend.For(model.AMDGPU).SelfTest(t.Context(), backend.Job{
		Root: root, Arch: arch, Scratch: t.TempDir(), Tools: &toolchain.Tools{},
		Manifest: &model.Manifest{Path: "kernel.yaml", Sources: []string{source}},
	})
	if err != nil || len(outcomes) != 1 {
		t.Fatal(outcomes, err)
	}
	return outcomes[0]
}

func measureText(t *testing.T, name, text, arch string) model.Outcome {
	t.Helper()
	root := t.TempDir()
	if err := os.WriteFile(filepath.Join(root, name), []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return measureIn(t, root, name, arch)
}

func byFunction(out model.Outcome) map[string]model.Resources {
	resources := map[string]model.Resources{}
	for _, r := range out.Resources {
		resources[r.Function] = r
	}
	return resources
}

func findingsOf(out model.Outcome) (lines []string) {
	for _, f := range out.Findings {
		lines = append(lines, fmt.Sprintf("%s:%d: %s: %s", f.File, f.Line, f.Rule, f.Message))
	}
	return lines
}

func TestTheHeadersLeaveNoCall(t *testing.T) {
	t.Parallel()
	hip := map[string]int{"coordinates": 0, "arithmetic": 0, "vectors": 0, "waves": 0, "reverse<64>": 256, "reverse<1024>": 4096}
	openCL := map[string]int{"coordinates": 0, "arithmetic": 0, "reverse": 1024}
	for _, test := range []struct {
		source, arch string
		lds          map[string]int
	}{
		{"library.hip", "gfx90a:xnack-", hip}, {"library.hip", "gfx1100", hip}, {"library.cl", "gfx803", openCL}, {"library.cl", "gfx1030", openCL},
	} {
		out := measureIn(t, "testdata", test.source, test.arch)
		lds := map[string]int{}
		for name, r := range byFunction(out) {
			lds[name] = r.LDSBytes
			if r.ScratchBytes != 0 || r.File != test.source {
				t.Errorf("%s: %+v", test.arch, r)
			}
		}
		if diff := cmp.Diff(test.lds, lds); diff != "" || !out.Finished || len(out.Findings) > 0 {
			t.Errorf("%s for %s: %q\n%s", test.source, test.arch, findingsOf(out), diff)
		}
	}
}

func TestFiguresOfKernelsThatClaimKnownRegisters(t *testing.T) {
	t.Parallel()
	out := measureIn(t, "testdata", "claims.cl", "gfx90a")
	got := byFunction(out)
	// 68 VGPRs and 8 AGPRs round up to 80 of 512, and XNACK's mask lies above VCC.
	want := model.Resources{
		Function: "registers", File: "claims.cl", Line: 2, SGPRs: 44, ReservedSGPRs: 4, VGPRs: 66, AGPRs: 8, Occupancy: 6,
		Limit: "limited by vector registers: freeing 4 vector registers gives 7 waves",
	}
	if diff := cmp.Diff(want, got["registers"]); diff != "" {
		t.Error(diff)
	}
	if r := got["capped"]; r.Occupancy != 2 || !strings.Contains(r.Limit, "alone give 8 waves") || r.ReservedSGPRs != 4 {
		t.Errorf("%+v", r)
	}
	if r := got["spills"]; r.VGPRSpills == 0 || r.ScratchBytes == 0 {
		t.Errorf("%+v", r)
	}
	if !slices.Equal(out.Notes, []string{"dynamic gets more LDS at launch, which its occupancy does not count"}) {
		t.Error(out.Notes)
	}
	// 66 VGPRs round up to 80 of 1,024 in waves of 32, and to 72 of 512 in waves of 64.
	const claim = `__kernel void k() { __asm volatile("" ::: "v65"); }`
	for arch, waves := range map[string]int{"gfx1030": 12, "gfx1030:wave64": 7} {
		if out := measureText(t, "k.cl", claim, arch); len(out.Resources) != 1 || out.Resources[0].Occupancy != waves {
			t.Errorf("%s: %+v", arch, out)
		}
	}
}

func TestFiguresAreThoseOfAPlainCompilation(t *testing.T) {
	t.Parallel()
	remarks, err := exec.CommandContext(t.Context(), testenv.Clang(t).Path, "-x", "hip", "--cuda-device-only", "--offload-arch=gfx90a",
		"-nogpuinc", "-nogpulib", "-std=c++17", "-fdeclspec", "-DOWNERS_WAVE_SIZE=64", "-Iinclude", "-I../internal/gpuheaders/include",
		"-O3", "-S", "-o", os.DevNull, "-Rpass-analysis=kernel-resource-usage", "testdata/library.hip").CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, remarks)
	}
	var want, got []string
	for _, match := range regexp.MustCompile(`(?:[SV]GPRs|SIMD\]): (\d+)`).FindAllSubmatch(remarks, -1) {
		want = append(want, string(match[1]))
	}
	for _, r := range measureIn(t, "testdata", "library.hip", "gfx90a").Resources {
		got = append(got, strings.Fields(fmt.Sprint(r.SGPRs, r.VGPRs, r.Occupancy))...)
	}
	if diff := cmp.Diff(want, got); diff != "" || len(got) == 0 {
		t.Error(diff)
	}
}

func TestAnUnresolvedCallIsRefusedByName(t *testing.T) {
	t.Parallel()
	out := measureText(t, "算子.hip", `__device__ float elsewhere(float);
extern __device__ float table[4];
__device__ __attribute__((noinline)) float inner(float x) { return elsewhere(x) + 1; }
__device__ __attribute__((noinline)) float local(float x) { return x * table[1]; }
__global__ void nested(float* x) { *x = inner(*x); }
__global__ void library(float* x) { *x = tanhf(*x); }
__global__ void pointer(float* x, float (*f)(float)) { *x = f(*x); }
__global__ void fine(float* x) { *x = local(*x); asm volatile("; call @nothing()"); }
__global__ void fine(int* x) { *x = 1; }
__global__ void prints(int x) { printf("%d", x); }
`, "gfx90a")
	if diff := cmp.Diff([]string{
		"算子.hip:3: unsupported: nested has no figures for gfx90a: it calls elsewhere, whose code the compiler does not have",
		"算子.hip:6: unsupported: library has no figures for gfx90a: it calls __ocml_tanh_f32, whose code the compiler does not have",
		"算子.hip:7: unsupported: pointer has no figures for gfx90a: it calls a function pointer, which could lead anywhere",
		"算子.hip:10: unsupported: prints has no figures for gfx90a: it calls printf, whose code the compiler does not have",
	}, findingsOf(out)); diff != "" {
		t.Error(diff)
	}
	got := byFunction(out)
	if len(got) != 2 || got["fine(float*)"].Line != 8 || got["fine(int*)"].Line != 9 || !slices.Equal(out.Missing, []string{"elsewhere", "__ocml_tanh_f32", "printf"}) {
		t.Errorf("%+v", out)
	}
}

func TestWhatDoesNotCompile(t *testing.T) {
	t.Parallel()
	for _, test := range []struct{ name, text, arch, want string }{
		{"k.hip", "\n__global__ void k(int* x) { *x = size; }", "gfx90a", "k.hip:2: build: use of undeclared identifier 'size'"},
		{"k.cl", "#include \"mine.h\"", "gfx90a", "k.cl:1: build: 'mine.h' file not found"},
		{"k.cl", "__kernel void k(int i) { volatile __local int t[20000]; t[i] = 1; }", "gfx90a", "build: local memory (80000) exceeds limit (65536)"},
		{"k.hip", "#include <rocprim/rocprim.hpp>", "gfx90a", "k.hip:1: unsupported: rocprim/rocprim.hpp is not in the headers"},
		{"k.hip", "void f() { hipGraph_t g; g.use(); }", "gfx90a", "k.hip:1: unsupported: hipGraph_t is not in the headers"},
		{"k.hip", "int x = size;\nhipGraph_t g;", "gfx90a", "k.hip:1: build: use of undeclared identifier 'size'"},
		{"k.hip", "float2 v(1, 2);", "gfx90a", "k.hip:1: unsupported: the constructor of float2 is not in the headers"},
		{"k.hip", "template <int N> __global__ void k() {}", "gfx90a", "unsupported: there is no kernel function"},
		{"k.hip", "", "gfx9999", "does not know the architecture gfx9999"},
		{"k.cl", "", "gfx9999", "does not know the architecture gfx9999"},
	} {
		out := measureText(t, test.name, test.text, test.arch)
		if got := findingsOf(out); out.Finished || len(got) != 1 || !strings.Contains(got[0], test.want) {
			t.Errorf("%s: got %q, want %q", test.text, got, test.want)
		}
	}
}
