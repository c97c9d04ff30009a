package amdgpu

import (
	"context"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/owners/owners/internal/system/toolchain"
	"github.com/owners/owners/sim/amdgpu/internal/codeobject"
	"github.com/owners/owners/sim/internal/backend"
	"github.com/owners/owners/sim/internal/cxx"
)

// target is a manifest's arch, such as gfx90a:xnack- or gfx1100:wave64.
type target struct {
	// id is the processor with the features that clang takes in its name.
	id, processor string
	wave64        bool
}

// From gfx10 on, a name has two digits for the generation, and waves have 32 lanes by default.
var wave32Processor = regexp.MustCompile(`^gfx\d\d(\w\w$|-)`)

func targetOf(arch string) target {
	parts := strings.Split(arch, ":")
	t := target{processor: parts[0], wave64: slices.Contains(parts, "wave64") || !wave32Processor.MatchString(parts[0])}
	t.id = strings.Join(slices.DeleteFunc(parts, func(feature string) bool { return feature == "wave64" }), ":")
	return t
}

// compilation is one job with its compiler. The headers are in the job's scratch folder.
type compilation struct {
	job    backend.Job
	clang  toolchain.Compiler
	target target
}

func (c compilation) includeDir() string { return filepath.Join(c.job.Scratch, "include") }

// compile stops at the optimised IR on its way to assembly, because only the IR tells a call to a
// missing function from any other use of an address.
func (c compilation) compile(ctx context.Context, source string) (unit, error) {
	irFile, assemblyFile := filepath.Join(c.job.Scratch, "unit.ll"), filepath.Join(c.job.Scratch, "unit.s")
	common := []string{"-O3", "-S", "-w", "-nogpulib"}
	waveSize := "32"
	if c.target.wave64 {
		common, waveSize = append(common, "-mwavefrontsize64"), "64"
	}
	chip := []string{"-target", "amdgcn-amd-amdhsa", "-mcpu=" + c.target.id}
	language := []string{
		"-x", "hip", "--cuda-device-only", "--offload-arch=" + c.target.id, "-nogpuinc", "-std=c++17", "-fdeclspec",
		"-DOWNERS_WAVE_SIZE=" + waveSize, "-include", "hip/hip_runtime.h",
	}
	if path.Ext(source) == ".cl" {
		language = append([]string{"-x", "cl", "-cl-std=CL2.0", "-cl-no-stdinc", "-include", "owners/opencl.h"}, chip...)
	}
	// With no compilation folder, the line tables hold whole paths.
	toIR := slices.Concat(common, language, []string{"-I" + c.includeDir()}, cxx.Preprocessor(c.job.Defines, c.job.IncludeDirs),
		[]string{"-gline-tables-only", "-fdebug-compilation-dir=/", "-emit-llvm", "-o", irFile, filepath.Join(c.job.Root, source)})
	ir, err := c.produce(ctx, irFile, toIR)
	if err != nil {
		return unit{}, err
	}
	assembly, err := c.produce(ctx, assemblyFile, slices.Concat(common, chip, []string{"-Xclang", "-disable-llvm-passes", "-o", assemblyFile, irFile}))
	if err != nil {
		return unit{}, err
	}
	kernels, err := codeobject.Kernels(assembly)
	return unit{source, codeobject.ReadModule(ir), kernels}, err
}

func (c compilation) produce(ctx context.Context, output string, args []string) (string, error) {
	if err := cxx.Run(ctx, c.clang, c.job.Scratch, args...); err != nil {
		return "", err
	}
	text, err := os.ReadFile(output)
	return string(text), err
}
