// Package compile runs clang on a job's sources.
package compile

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/owners/owners/internal/base/paths"
	"github.com/owners/owners/internal/system/toolchain"
	"github.com/owners/owners/sim/cuda/internal/headers"
	"github.com/owners/owners/sim/internal/backend"
	"github.com/owners/owners/sim/internal/cxx"
)

// Builder compiles for one job. Its methods return a [*backend.RefusalError] for a source that does not
// compile, and are safe for concurrent use.
type Builder struct {
	job   backend.Job
	clang toolchain.Compiler
	// headers is the folder of our headers and runtime.
	headers string
}

// New finds clang and our headers.
func New(ctx context.Context, job backend.Job) (*Builder, error) {
	clang, err := job.Tools.Clang(ctx)
	if err != nil {
		return nil, err
	}
	dir, err := job.Cache.Folder(ctx, headers.Key(), headers.Extract)
	return &Builder{job, clang, dir}, err
}

// Every architecture compiles to the same PTX dialect, which every clang knows. Only the macros differ.
var targetFlags = []string{"-Xclang", "-target-feature", "-Xclang", "+ptx70"}

const targetGPU = "sm_80"

// commonFlags are for every source, in any language. Our headers come before the job's, so that a
// toolkit among its folders is not half used.
func (b *Builder) commonFlags() []string {
	return []string{"-O0", "-w", "-fno-strict-aliasing", "-I", filepath.Join(b.headers, headers.IncludeDir)}
}

// jobFlags keep the scratch folder's name out of __FILE__.
func (b *Builder) jobFlags() []string {
	return append(cxx.Preprocessor(b.job.Defines, b.job.IncludeDirs), "-fmacro-prefix-map="+b.job.Root+string(filepath.Separator)+"=")
}

// cxxFlags accept what nvcc and GCC do, where clang is stricter.
var cxxFlags = []string{
	"-std=gnu++17", "-Wno-c++11-narrowing", "-Wno-register", "-Wno-invalid-constexpr", "-Wno-reserved-user-defined-literal",
	"-Wno-missing-template-arg-list-after-template-kw",
}

func (b *Builder) cudaFlags() []string {
	flags := slices.Concat(b.commonFlags(), cxxFlags, []string{
		"-x", "cuda", "-nocudainc", "-nocudalib", "--cuda-path=" + b.headers, "--cuda-gpu-arch=" + targetGPU,
		"-Xclang", "-target-sdk-version=11.0", "-Xclang", "-fcuda-allow-variadic-functions",
	})
	if IsHIP(b.job) {
		// The C++ library knows that a device has no __float128 only if it sees __CUDACC__.
		return append(flags, "-U__FLOAT128__", "-U__SIZEOF_FLOAT128__", "-DOWNERS_HIP", "-D__HIP__", "-D__HIPCC__", "-D__HIP_PLATFORM_AMD__")
	}
	return append(flags, "-D__CUDACC__", "-D__CUDACC_VER_MAJOR__=12", "-D__CUDACC_VER_MINOR__=0")
}

func (b *Builder) deviceMacros() []string {
	macros := []string{"-DOWNERS_DEVICE_PASS", "-U__CUDA_ARCH__"}
	if IsHIP(b.job) {
		return append(macros, "-D__HIP_DEVICE_COMPILE__", "-D__AMDGCN__", "-D__AMDGPU__", "-D__"+processorOf(b.job)+"__")
	}
	return append(macros, fmt.Sprintf("-D__CUDA_ARCH__=%d0", ArchOf(b.job)))
}

// Path returns where a file that the manifest names lies.
func (b *Builder) Path(name string) string {
	return filepath.Join(b.job.Root, filepath.FromSlash(name))
}

func (b *Builder) scratch(format string, args ...any) string {
	return filepath.Join(b.job.Scratch, fmt.Sprintf(format, args...))
}

// userFile returns the name in findings of a file that clang read, unless it is ours or the system's.
func (b *Builder) userFile(path string) (name string, ok bool) {
	path = paths.OnDisk(b.job.Scratch, path) // where clang ran
	holds := func(dir string) bool {
		_, inside := cxx.Relative(dir, path)
		return inside
	}
	dirs := append([]string{b.job.Root}, b.job.IncludeDirs...)
	for _, source := range b.job.Manifest.Sources {
		dirs = append(dirs, filepath.Dir(b.Path(source)))
	}
	name, err := filepath.Rel(b.job.Root, path)
	return filepath.ToSlash(name), err == nil && !holds(b.headers) && !holds(b.job.Scratch) && slices.ContainsFunc(dirs, holds)
}
