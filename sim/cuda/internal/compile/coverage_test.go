package compile

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/internal/system/cache"
	"github.com/owners/owners/internal/system/toolchain"
	"github.com/owners/owners/internal/testkit/testenv"
	"github.com/owners/owners/sim/cuda/internal/memory"
	"github.com/owners/owners/sim/cuda/internal/program"
	"github.com/owners/owners/sim/cuda/internal/ptx"
	"github.com/owners/owners/sim/internal/backend"
)

// steps lists the instructions of a module, marks aside, with the lines that findings would name.
func steps(t *testing.T, source program.Source) (listing []string, marks int) {
	t.Helper()
	loaded, err := program.New(source, memory.NewDevice(0))
	if err != nil {
		t.Fatal(err)
	}
	for _, f := range loaded.Functions {
		for _, in := range f.Code {
			if in.Kind == program.Mark {
				marks++
			} else {
				listing = append(listing, fmt.Sprint(f.Name, in.Kind, in.Mode, in.Name, in.Type, in.Offset, loaded.Places[in.Site]))
			}
		}
	}
	return listing, marks
}

// The same instructions at the same lines give the same results, counters and findings.
func TestMarksChangeNoOtherInstruction(t *testing.T) {
	testenv.Clang(t)
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	root, err := filepath.Abs("../../testdata")
	check(err)
	store, err := cache.Open(t.TempDir())
	check(err)
	b, err := New(t.Context(), backend.Job{
		Root: root, Manifest: &model.Manifest{Target: model.CUDA}, Arch: "sm_80", Scratch: t.TempDir(), Tools: &toolchain.Tools{}, Cache: store,
	})
	check(err)
	for _, name := range []string{"language/cxx.cu", "faults/memory.cu", "coverage/paths.cu"} {
		marked, err := b.Device(t.Context(), 0, name, b.Path(name))
		check(err)
		irFile, ptxFile := b.scratch("0.ll"), b.scratch("0.ptx")
		ir, err := os.ReadFile(irFile)
		check(err)
		check(os.WriteFile(irFile, regexp.MustCompile(`.*owners\.mark .*\n`).ReplaceAll(ir, nil), 0o600))
		check(b.generate(t.Context(), name, irFile, ptxFile))
		text, err := os.ReadFile(ptxFile)
		check(err)
		plain := marked.Source
		plain.Module, err = ptx.Parse(string(text))
		check(err)

		want, none := steps(t, plain)
		got, some := steps(t, marked.Source)
		if diff := cmp.Diff(want, got); diff != "" || none > 0 || some == 0 {
			t.Errorf("%s has %d marks, and %d once they are taken out:\n%s", name, some, none, diff)
		}
	}
}
