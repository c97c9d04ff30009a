package ascend_test

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/internal/system/toolchain"
	"github.com/owners/owners/internal/testkit/testenv"
	"github.com/owners/owners/sim/ascend/internal/dialect"
	"github.com/owners/owners/sim/ascend/internal/simtest"
	"github.com/owners/owners/sim/internal/backend"
)

// Each program prints the checks of its own that fail, and marks the findings that it must draw.
func TestPrograms(t *testing.T) {
	t.Parallel()
	for source, arch := range map[string]string{
		"transfers.asc": "ascend950", "compute.asc": "ascend950", "c_api.asc": "ascend950", "faults.asc": "ascend950",
		"older_chip.asc": "ascend910b", "matmul.asc": "ascend910b",
	} {
		t.Run(source, func(t *testing.T) {
			t.Parallel()
			var printed strings.Builder
			job := simtest.Job(t, "testdata/programs", arch)
			job.Manifest.Sources, job.Manifest.Kind, job.Manifest.AutoSync = []string{source}, model.Program{}, true
			job.Console = &backend.Console{Dir: t.TempDir(), Stdout: &printed}
			outcomes, err := backend.For(model.Ascend).SelfTest(t.Context(), job)
			if err != nil {
				t.Fatalf("%+v", err)
			}
			if printed.String() != "checked\n" {
				t.Errorf("the program printed %q", printed.String())
			}
			simtest.Wanted(t, job.Root, source, outcomes[0].Findings)
		})
	}
}

// Templates warn only once they are used, and these programs use most of those for registers.
func TestProgramsHaveNoWarnings(t *testing.T) {
	t.Parallel()
	root, err := filepath.Abs("testdata/programs")
	if err != nil {
		t.Fatal(err)
	}
	var sources []string
	for _, name := range []string{"transfers.asc", "compute.asc", "c_api.asc"} {
		sources = append(sources, filepath.Join(root, name))
	}
	if sources, err = dialect.Translate(sources, nil, t.TempDir()); err != nil {
		t.Fatal(err)
	}
	flags := strings.Fields("-std=c++17 -Wall -Wextra -Werror -D__NPU_ARCH__=3510 -fsyntax-only -x c++ -I" + simtest.IncludeDir(t))
	for _, compiler := range []toolchain.Compiler{testenv.CXX(t), testenv.Clang(t)} {
		if output, err := exec.CommandContext(t.Context(), compiler.Path, append(flags, sources...)...).CombinedOutput(); err != nil {
			t.Errorf("%s: %v\n%s", compiler.Version, err, output)
		}
	}
}
