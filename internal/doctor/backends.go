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

	"github.com/owners/owners/internal/toolchain"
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
	d.add("cuda", builds(tools.Clang, newerClang,
		device, "-S", "--cuda-device-only", "--cuda-gpu-arch=sm_70", "-nocudainc", "-nocudalib", "-x", "cuda", "-"))
	d.add("amdgpu", builds(tools.Clang, newerClang,
		device, "-S", "--cuda-device-only", "--offload-arch=gfx942", "-nogpuinc", "-nogpulib", "-x", "hip", "-"))
	d.add("command", func() (string, error) { return exec.LookPath("sh") })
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
