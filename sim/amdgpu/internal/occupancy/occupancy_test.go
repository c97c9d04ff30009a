package occupancy

import (
	"fmt"
	"os/exec"
	"strings"
	"testing"

	"github.com/owners/owners/internal/testkit/testenv"
	"github.com/owners/owners/sim/amdgpu/internal/codeobject"
)

// probes writes kernels in LLVM IR that do nothing but claim registers and LDS.
func probes(hasAGPRs bool, mostLDS int) string {
	var ir strings.Builder
	count := 0
	probe := func(registers string, ldsBytes, workgroupSize int) {
		count++
		var body string
		if ldsBytes > 0 {
			fmt.Fprintf(&ir, "@lds%d = internal addrspace(3) global [%d x i8] undef\n", count, ldsBytes)
			body = fmt.Sprintf("store volatile i8 0, ptr addrspace(3) @lds%d\n", count)
		}
		fmt.Fprintf(&ir, "define amdgpu_kernel void @k%d() \"amdgpu-flat-work-group-size\"=\"1,%d\" {\n%scall void asm sideeffect \"\", \"%s\"()\nret void\n}\n",
			count, workgroupSize, body, registers)
	}
	// Every step lies at a multiple of four, so each is tried from both sides.
	for n := 24; n < 256; n += 4 {
		probe(fmt.Sprintf("~{v%d}", n-1), 0, 256)
		probe(fmt.Sprintf("~{v%d}", n), 0, 256)
		if hasAGPRs {
			probe(fmt.Sprintf("~{v32},~{a%d}", n-n/4%2), 0, 256)
		}
	}
	for n := 44; n <= 100; n++ {
		probe(fmt.Sprintf("~{s%d}", n), 0, 256)
	}
	for _, size := range []int{32, 64, 128, 192, 256, 320, 768, 1024} {
		for _, bytes := range []int{0, 3280, 6552, 8192, 8196, 21848, mostLDS} {
			probe("~{v0}", bytes, size)
		}
	}
	return ir.String()
}

func compare(t *testing.T, processor string, waveSize int) {
	t.Helper()
	target, known := Lookup(processor, waveSize)
	if !known {
		t.Fatal("no model")
	}
	cmd := exec.CommandContext(t.Context(), testenv.Clang(t).Path, "-x", "ir", "-target", "amdgcn-amd-amdhsa", "-mcpu="+processor,
		"-nogpulib", "-O1", "-S", "-o", "-", "-")
	if waveSize == 64 {
		cmd.Args = append(cmd.Args, "-mwavefrontsize64")
	}
	var log strings.Builder
	cmd.Stdin, cmd.Stderr = strings.NewReader(probes(processor == "gfx908" || target.sharedAGPRs, min(target.ldsBytes, 64<<10))), &log
	assembly, err := cmd.Output()
	if err != nil {
		t.Fatalf("%v\n%.1000s", err, &log)
	}
	kernels, err := codeobject.Kernels(string(assembly))
	if err != nil || len(kernels) < 200 {
		t.Fatalf("%d kernels, %v", len(kernels), err)
	}
	for _, k := range kernels {
		u := Usage{k.SGPRs, k.VGPRs, k.AGPRs, k.LDSBytes, k.WorkgroupSize}
		if got := target.Waves(u); got != k.Occupancy || k.WaveSize != waveSize {
			t.Errorf("%+v: the model gives %d waves of %d, clang %d of %d", u, got, waveSize, k.Occupancy, k.WaveSize)
		}
	}
}

func TestTheModelAgreesWithClang(t *testing.T) {
	for waveSize, processors := range map[int][]string{
		64: {"gfx600", "gfx700", "gfx803", "gfx908", "gfx90a", "gfx942", "gfx1030", "gfx1100"},
		32: {"gfx1010", "gfx1030", "gfx1100"},
	} {
		for _, processor := range processors {
			t.Run(fmt.Sprintf("%s/wave%d", processor, waveSize), func(t *testing.T) {
				t.Parallel()
				compare(t, processor, waveSize)
			})
		}
	}
}

func TestLimit(t *testing.T) {
	for _, test := range []struct {
		processor string
		waveSize  int
		usage     Usage
		want      string
	}{
		{"gfx900", 64, Usage{20, 24, 0, 0, 256}, "at the processor's maximum"},
		// 256 VGPRs hold 7 waves of 36, or 8 of 32.
		{"gfx900", 64, Usage{20, 35, 0, 0, 256}, "limited by VGPRs: freeing 3 VGPRs gives 8 waves"},
		{"gfx900", 64, Usage{84, 8, 0, 0, 256}, "limited by SGPRs: freeing 4 SGPRs gives 10 waves"},
		// 64 KiB hold 4 groups of 16,384 bytes, or 5 of 13,107.
		{"gfx900", 64, Usage{20, 64, 0, 16384, 256}, "limited by VGPRs and LDS: freeing 16 VGPRs and 3277 bytes of LDS gives 5 waves"},
		{"gfx900", 64, Usage{20, 32, 0, 0, 1024}, "limited by the workgroup size: groups of up to 1024 leave no room for more"},
		{"gfx908", 64, Usage{20, 8, 65, 0, 256}, "limited by AGPRs: freeing 1 AGPR gives 4 waves"},
		{"gfx90a", 64, Usage{20, 33, 32, 0, 256}, "limited by vector registers: freeing 4 vector registers gives 8 waves"},
		{"gfx1030", 32, Usage{100, 70, 0, 0, 256}, "limited by VGPRs: freeing 6 VGPRs gives 16 waves"},
	} {
		target, _ := Lookup(test.processor, test.waveSize)
		if got := target.Limit(test.usage); got != test.want {
			t.Errorf("%s %+v:\n got %s\nwant %s", test.processor, test.usage, got, test.want)
		}
	}
	if _, known := Lookup("gfx900", 32); known {
		t.Error("gfx900 has no waves of 32")
	}
}
