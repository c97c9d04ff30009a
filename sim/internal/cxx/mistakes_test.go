package cxx_test

import (
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/owners/owners/internal/system/toolchain"
	"github.com/owners/owners/internal/testkit/testenv"
	"github.com/owners/owners/sim/internal/cxx"
)

// withGap would compile, but for the lines marked as mistakes, if the Vendor names were declared.
const withGap = `template <class T> struct Holder { T held; };
using Engine =
    VendorEngine<int,
                 float>;
Holder<Engine> holder;
#define DECLARE(name) VendorParams name
void Run() {
  VendorParams params;
  DECLARE(more);
  params.m = 1;
  more.m = 2;
  Engine engine;
  engine.Start<true>(params);
}
int Typo() { return cuont; }  // mistake
int Syntax() { return (1 + ); }  // mistake
template <class T> struct Stage {
  void Store() {
    VendorStore<T, int, VendorConfig>(0, 1);
  }
  int Later() { return member; }
  int member;
};
struct Derived : VendorBase {
  int inner;
};
int Last(Derived d) { return d.inner; }
`

func TestMistakesLeaveOutWhatFollowsFromAGap(t *testing.T) {
	for kind, find := range map[string]func(testing.TB) toolchain.Compiler{"default": testenv.CXX, "clang": testenv.Clang} {
		t.Run(kind, func(t *testing.T) {
			root := t.TempDir()
			source := filepath.Join(root, "k.cpp")
			write(t, source, withGap)
			compile := exec.CommandContext(t.Context(), find(t).Path, "-fsyntax-only", source)
			compile.Env = append(compile.Environ(), "LC_ALL=C")
			log, _ := compile.CombinedOutput()
			isGap := func(d cxx.Diagnostic) bool {
				name, _ := d.UnknownName()
				return strings.HasPrefix(name, "Vendor")
			}
			var lines []int
			for _, f := range (&cxx.CompileError{Errors: cxx.Parse(string(log))}).Mistakes(root, "k.cpp", isGap) {
				lines = append(lines, f.Line)
			}
			if want := []int{15, 16}; !slices.Equal(slices.Compact(lines), want) {
				t.Errorf("got lines %v, want %v, from\n%s", lines, want, log)
			}
		})
	}
}
