package cxx

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/owners/owners/internal/system/proc"
	"github.com/owners/owners/internal/system/scratch"
)

// The shapes of what a compiler says about its input. A driver that only reports the death of one of
// its programs prints none of them.
var (
	// sourceError has a line. A fatal one may instead be about a file that could not be written.
	sourceError = regexp.MustCompile(`(?m)^.+:\d+: (?:error|Error|sorry, unimplemented): `)
	// otherError comes from the compiler proper: it stopped at a line, or in its code generator.
	otherError = regexp.MustCompile(`(?m)^(?:.+:\d+: (?:fatal|internal compiler) |<command.line>: (?:fatal )?|fatal )?error: `)
	// linkError names an object file or a line.
	linkError = regexp.MustCompile(`\.o\b|(?m)^.+:\d+:`)
)

// controlUnit is C++ that every working compiler builds.
const controlUnit = "#include <cstdint>\n#include <cstdio>\nint main() { return std::puts(\"\") < INT8_C(0); }\n"

// blame finds out why a build failed. The result is a [*CompileError] only on evidence that the
// input is at fault: the disk has room, the compiler builds a control unit in the same folder, and
// it says what is wrong with the input. Anything else would let a broken machine excuse a kernel.
func (b build) blame(ctx context.Context, first attempt) error {
	if err := b.checkMachine(ctx); err != nil {
		return err
	}
	failure := &CompileError{Errors: Parse(first.log), Exit: first.exit}
	lacksHeader := slices.ContainsFunc(failure.Errors, func(d Diagnostic) bool {
		_, lacks := d.MissingHeader()
		return lacks && d.Places[0].Line > 0
	})
	switch {
	case first.exit.Exceeded == proc.TimeLimit:
		return b.machineError("did not finish", first)
	case first.exit.Exceeded != "", lacksHeader, sourceError.MatchString(first.log):
		return failure
	}
	// Weaker evidence must come twice.
	second, err := b.try(ctx, b.args...)
	if err != nil || second.exit.OK() {
		return err
	}
	saysWhy := func(a attempt) bool {
		return otherError.MatchString(a.log) || b.links() && linkError.MatchString(a.log)
	}
	if saysWhy(first) && saysWhy(second) {
		return failure
	}
	// With -### the driver reads its arguments and runs nothing.
	dry, err := b.try(ctx, append([]string{"-###"}, b.args...)...)
	switch {
	case err != nil:
		return err
	case !dry.exit.OK() && len(failure.Errors) > 0:
		return failure
	}
	return b.machineError("failed, and named no fault in the sources", second)
}

func (b build) checkMachine(ctx context.Context) error {
	for _, dir := range []string{b.scratch, b.outputDir()} {
		if err := scratch.CheckRoom(dir); err != nil {
			return fmt.Errorf("the compiler failed, and %w", err)
		}
	}
	dir, err := os.MkdirTemp(b.scratch, "control")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	source := filepath.Join(dir, "control.cpp")
	if err := os.WriteFile(source, []byte(controlUnit), 0o600); err != nil {
		return err
	}
	args := []string{source, "-o", filepath.Join(dir, "control")}
	if !b.links() {
		args = append(args, "-c")
	}
	control, err := b.try(ctx, args...)
	if err == nil && !control.exit.OK() {
		return b.machineError("cannot build a trivial program here (if it needs files outside its own folders, name them under sandbox.read in the settings)", control)
	}
	return err
}

func (b build) links() bool {
	return !slices.ContainsFunc(b.args, func(arg string) bool {
		return slices.Contains([]string{"-c", "-S", "-E", "-M", "-MM", "-fsyntax-only", "c++-header"}, arg)
	})
}

func (b build) machineError(what string, a attempt) error {
	return fmt.Errorf("the compiler %s %s: it %s\n%s", b.compiler.Path, what, a.exit, a.exit.Tail)
}
