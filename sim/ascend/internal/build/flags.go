package build

import (
	"context"
	"os"
	"slices"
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

// zeroLocals makes a kernel that reads an unset variable do the same on every run. Older compilers lack it.
const zeroLocals = "-ftrivial-auto-var-init=zero"

// zeroesLocals remembers, for each compiler, whether it takes zeroLocals.
var zeroesLocals sync.Map

func dialectFlags(ctx context.Context, compiler toolchain.Compiler, scratch string) []string {
	flags := slices.Concat(commonFlags, gccLeniency)
	if compiler.IsClang() {
		flags = slices.Concat(commonFlags, clangLeniency)
	}
	takes, known := zeroesLocals.Load(compiler)
	if !known {
		takes = cxx.Run(ctx, compiler, scratch, zeroLocals, "-fsyntax-only", "-x", "c++", os.DevNull) == nil
		if ctx.Err() == nil {
			zeroesLocals.Store(compiler, takes)
		}
	}
	if takes == true {
		flags = append(flags, zeroLocals)
	}
	return flags
}
