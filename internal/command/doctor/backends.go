package doctor

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/owners/owners/internal/cann"
	"github.com/owners/owners/internal/repo/config"
	"github.com/owners/owners/internal/system/proc"
	"github.com/owners/owners/internal/system/sandbox"
	"github.com/owners/owners/internal/system/toolchain"
)

// backEnds makes the compilers compile, in the sandbox, since one that merely answers may lack a
// target or a header.
func (d *Diagnosis) backEnds(ctx context.Context, p project) {
	s := p.settings
	tools := &toolchain.Tools{CXXName: s.CXX, ClangName: s.Clang, PythonName: s.Python}
	ctx = sandbox.With(ctx, sandbox.Policy{Read: sandbox.Expand(s.Sandbox.Read), Off: s.Sandbox.Mode == config.SandboxOff})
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
	d.add("sandbox", func() (string, error) { return confinement(s.Sandbox.Mode) })
	d.add("ascend", builds(tools.CXX, "install a compiler for C++17, or set CXX",
		"#include <optional>\nint main() { return std::optional<int>(0).value(); }\n", "-std=c++17", "-x", "c++", "-"))
	d.add("ascend unit tests", builds(tools.CXX, "install GoogleTest (Debian and Ubuntu: apt-get install libgtest-dev; macOS: brew install googletest)",
		needsHeader("gtest/gtest.h"), "-std=c++17", "-x", "c++", "-", "-lgtest", "-pthread"))
	d.add("ascend test data", func() (string, error) { return numPy(ctx, tools) })
	if p.hasOperators {
		d.add("ascend host code", builds(tools.CXX, "install nlohmann/json (Debian and Ubuntu: apt-get install nlohmann-json3-dev; macOS: brew install nlohmann-json)",
			needsHeader("nlohmann/json.hpp"), "-std=c++17", "-c", "-x", "c++", "-"))
		d.add("opbase", func() (string, error) { return opbase(p) })
	}
	d.add("cuda", builds(tools.Clang, newerClang,
		device, "-S", "--cuda-device-only", "--cuda-gpu-arch=sm_70", "-nocudainc", "-nocudalib", "-x", "cuda", "-"))
	d.add("amdgpu", builds(tools.Clang, newerClang,
		device, "-S", "--cuda-device-only", "--offload-arch=gfx942", "-nogpuinc", "-nogpulib", "-x", "hip", "-"))
	d.add("command", func() (string, error) { return exec.LookPath("sh") })
}

func needsHeader(name string) string {
	return fmt.Sprintf("#if !__has_include(<%s>)\n#error no %[1]s\n#endif\nint main() {}\n", name)
}

func confinement(mode config.SandboxMode) (string, error) {
	if mode == config.SandboxOff {
		return "", errors.New("the settings turn it off")
	}
	return strings.Join(sandbox.Layers(), ", "), sandbox.Check()
}

func opbase(p project) (string, error) {
	found, ok := cann.FindOpbase(p.root, p.settings.IncludeDirs)
	switch {
	case !ok:
		return "", errors.New("most operators need it; at the repository's root, run: " + cann.FetchOpbase)
	case len(found.Sources) == 0:
		return "", fmt.Errorf("%s has only its headers; at the repository's root, run: %s", found.Dir, cann.FetchOpbase)
	}
	return found.Dir, nil
}

// numPy tries the Python that runs operators' scripts.
func numPy(ctx context.Context, tools *toolchain.Tools) (string, error) {
	python, err := tools.Python(ctx)
	if err != nil {
		return "", err
	}
	if python.NumPy == "" {
		return "", fmt.Errorf("%s cannot import NumPy; without it, unit tests get substitute inputs, and checks written in Python are left out "+
			"(Debian and Ubuntu: apt-get install python3-numpy; macOS: brew install numpy)", python.Path)
	}
	return fmt.Sprintf("%s, NumPy %s", python.Path, python.NumPy), nil
}

func compile(ctx context.Context, compiler toolchain.Compiler, source string, args []string) error {
	dir, err := os.MkdirTemp("", "owners-doctor-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	exit, err := proc.Run(ctx, proc.Command{
		Args: append([]string{compiler.Path, "-o", "out"}, args...), Dir: dir, Home: dir, Stdin: strings.NewReader(source),
		Allow: sandbox.Policy{Read: compiler.Folders(ctx)}, Limits: proc.Limits{Time: time.Minute},
	})
	if err != nil || exit.OK() {
		return err
	}
	first, _, _ := strings.Cut(exit.Tail, "\n")
	return errors.New(cmp.Or(first, exit.String()))
}
