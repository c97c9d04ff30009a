package build

import (
	"context"
	"errors"
	"os"
	"slices"
	"strings"
	"sync"

	"github.com/owners/owners/internal/system/toolchain"
	"github.com/owners/owners/sim/internal/cxx"
)

// lineTableFormat is not the compilers' default, DWARF 5. With that, a source that shares no folder
// with the scratch folder loses its lines when clang builds it.
const lineTableFormat = "-gdwarf-4"

// commonFlags keep arithmetic exact, let memory be viewed through any type, and give a crash its line.
var commonFlags = []string{"-std=gnu++17", "-pipe", lineTableFormat, "-g1", "-ffp-contract=off", "-fno-strict-aliasing", "-fwrapv", "-pthread"}

// The vendor's compiler accepts more than standard C++: narrowing in braces, pointers cast to 32
// bits, and names that a template never gets to use.
var (
	gccLeniency   = []string{"-w", "-fpermissive", "-Wno-narrowing"}
	clangLeniency = []string{
		"-w", "-Wno-c++11-narrowing", "-Wno-reserved-user-defined-literal", "-fms-extensions", "-fdelayed-template-parsing",
	}
)

// zeroLocals makes a kernel that reads an unset variable do the same on every run.
var zeroLocals = []string{"-ftrivial-auto-var-init=zero"}

// These put a call before each load and store through a pointer. The simulator's runtime answers
// the calls, so no sanitizer library is needed.
var (
	gccPointerChecks = strings.Fields(`-DOWNERS_CHECKS_POINTERS -fsanitize=kernel-address
		--param=asan-instrumentation-with-call-threshold=0 --param=asan-stack=0 --param=asan-globals=0`)
	clangPointerChecks = strings.Fields(`-DOWNERS_CHECKS_POINTERS -fsanitize=kernel-address
		-mllvm -asan-instrumentation-with-call-threshold=0 -mllvm -asan-stack=0 -mllvm -asan-globals=0
		-mllvm -asan-opt-same-temp=0 -mllvm -asan-kernel-mem-intrinsic-prefix`)
)

// flagsOf remembers each compiler's flags.
var flagsOf sync.Map

// dialectFlags leaves out what an older compiler lacks.
func dialectFlags(ctx context.Context, compiler toolchain.Compiler, scratch string) []string {
	if known, ok := flagsOf.Load(compiler); ok {
		return known.([]string)
	}
	flags, pointerChecks := slices.Concat(commonFlags, gccLeniency), gccPointerChecks
	if compiler.IsClang() {
		flags, pointerChecks = slices.Concat(commonFlags, clangLeniency), clangPointerChecks
	}
	sure := true
	for _, optional := range [][]string{zeroLocals, pointerChecks} {
		err := cxx.Run(ctx, compiler, scratch, slices.Concat(optional, []string{"-fsyntax-only", "-x", "c++", os.DevNull})...)
		// A failure of the machine must not turn a check off.
		if _, refused := errors.AsType[*cxx.CompileError](err); !refused {
			flags, sure = slices.Concat(flags, optional), sure && err == nil
		}
	}
	if sure {
		flagsOf.Store(compiler, flags)
	}
	return flags
}
