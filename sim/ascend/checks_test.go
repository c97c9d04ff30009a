package ascend_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/owners/owners/internal/cann"
	"github.com/owners/owners/internal/system/toolchain"
	"github.com/owners/owners/internal/testkit/testenv"
	"github.com/owners/owners/sim/ascend/internal/headers"
	"github.com/owners/owners/sim/ascend/internal/simtest"
	"github.com/owners/owners/sim/internal/cxx"
)

func TestChecks(t *testing.T) {
	for fixture, archs := range map[string][]string{
		"bounds": {"ascend910b"}, "undefined": {"ascend950"}, "pointers": {"ascend910b"}, "limits": {"ascend950", "ascend910b"}, "threads": {"ascend950"},
		"copies": {"ascend950", "ascend910b"}, "cores": {"ascend950", "ascend910b"}, "cube": {"ascend950", "ascend910b"},
		"cube_chips": {"ascend950", "ascend910b"}, "cube_faults": {"ascend950", "ascend910b"},
		"queues": {"ascend950", "ascend910b"}, "races": {"ascend950", "ascend910b"},
	} {
		for _, arch := range archs {
			t.Run(fixture+"/"+arch, func(t *testing.T) {
				t.Parallel()
				simtest.Scenarios(t, arch, "testdata/checks/"+fixture+".cpp")
			})
		}
	}
}

func TestChecksWithClang(t *testing.T) {
	t.Parallel()
	simtest.ScenariosWithClang(t, "ascend950", "testdata/checks/bounds.cpp")
	simtest.ScenariosWithClang(t, "ascend950", "testdata/checks/threads.cpp")
}

func TestOurCXXHasNoWarnings(t *testing.T) {
	for name, find := range map[string]func(testing.TB) toolchain.Compiler{"default": testenv.CXX, "clang": testenv.Clang} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			compiler, dir := find(t), t.TempDir()
			if err := errors.Join(os.CopyFS(dir, headers.Files), headers.WriteAliases(filepath.Join(dir, "include"))); err != nil {
				t.Fatal(err)
			}
			runtime, err := fs.Glob(headers.Files, "runtime/*.cpp")
			if err != nil {
				t.Fatal(err)
			}
			kernels, err := filepath.Abs("testdata/entry/scale.cpp")
			if err != nil {
				t.Fatal(err)
			}
			strict := []string{"-std=c++17", "-Wall", "-Wextra", "-Werror", "-fsyntax-only", "-Iinclude"}
			runs := [][]string{runtime}
			for _, family := range []cann.Chip{cann.Ascend950, cann.Ascend910B} {
				runs = append(runs, append(cxx.Preprocessor(family.Defines(), nil), "-include", "owners/core/harness.h", kernels))
			}
			for _, args := range runs {
				if err := cxx.Run(t.Context(), compiler, dir, append(args, strict...)...); err != nil {
					t.Error(err)
				}
			}
		})
	}
}
