package doctor

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/owners/owners/internal/system/toolchain"
)

// backEnds makes the compilers compile, since one that merely answers may lack a target or a header.
func (d *Diagnosis) backEnds(ctx context.Context, tools *toolchain.Tools) {
	builds := func(find func(context.Context) (toolchain.Compiler, error), remedy, source string, args ...string) func() (string, error) {
		return func() (string, error) {
			compiler, err := find(ctx)
			if err != nil {
				return "", err
			}
			if err := compile(ctx, compiler, source, args); err != nil {
				return "", fmt.Errorf("%s (%s: %w)", remedy, compiler.Path, err)
			}
			return compiler.Version, nil
		}
	}
	const device = "__attribute__((global)) void k(int* p) { *p = 1; }\n"
	const newerClang = "install clang 19 or later (Debian and Ubuntu: apt-get install clang-19; macOS: brew install llvm) or set OWNERS_CLANG"
	d.add("ascend", builds(tools.CXX, "install a compiler for C++17, or set CXX",
		"#include <optional>\nint main() { return std::optional<int>(0).value(); }\n", "-std=c++17", "-x", "c++", "-"))
	d.add("ascend unit tests", builds(tools.CXX, "install GoogleTest (Debian and Ubuntu: apt-get install libgtest-dev; macOS: brew install googletest)",
		"#if !__has_include(<gtest/gtest.h>)\n#error no gtest/gtest.h\n#endif\nint main() {}\n", "-std=c++17", "-x", "c++", "-", "-lgtest", "-pthread"))
	d.add("ascend test data", func() (string, error) { return numPy(ctx) })
	d.add("cuda", builds(tools.Clang, newerClang,
		device, "-S", "--cuda-device-only", "--cuda-gpu-arch=sm_70", "-nocudainc", "-nocudalib", "-x", "cuda", "-"))
	d.add("amdgpu", builds(tools.Clang, newerClang,
		device, "-S", "--cuda-device-only", "--offload-arch=gfx942", "-nogpuinc", "-nogpulib", "-x", "hip", "-"))
	d.add("command", func() (string, error) { return exec.LookPath("sh") })
}

// numPy tries the python3 that runs the unit tests' data scripts, which is the first on PATH.
func numPy(ctx context.Context) (string, error) {
	const remedy = "without it, unit tests get substitute inputs and their own checks are left out (Debian and Ubuntu: apt-get install python3-numpy; macOS: brew install numpy)"
	python, err := exec.LookPath("python3")
	if err != nil {
		return "", errors.New("python3 was not found; " + remedy)
	}
	// -c imports from the current folder, which in a repository is anyone's code.
	cmd := exec.CommandContext(ctx, python, "-c", "import sys; sys.path = [p for p in sys.path if p]; import numpy; print(numpy.__version__)")
	version, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s, the first python3 on PATH, cannot import NumPy; %s", python, remedy)
	}
	return fmt.Sprintf("%s, NumPy %s", python, bytes.TrimSpace(version)), nil
}

func compile(ctx context.Context, compiler toolchain.Compiler, source string, args []string) error {
	dir, err := os.MkdirTemp("", "owners-doctor-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	cmd := exec.CommandContext(ctx, compiler.Path, append(args, "-o", filepath.Join(dir, "out"))...)
	cmd.Stdin = strings.NewReader(source)
	if out, err := cmd.CombinedOutput(); err != nil {
		first, _, _ := bytes.Cut(out, []byte("\n"))
		return errors.New(cmp.Or(string(first), err.Error()))
	}
	return nil
}
