// Package cxx runs a C++ compiler on a user's sources and turns what it says into findings.
package cxx

import (
	"bytes"
	"context"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/internal/system/proc"
	"github.com/owners/owners/internal/system/sandbox"
	"github.com/owners/owners/internal/system/toolchain"
)

// limits stop a source that makes the compiler spin or swell.
var limits = proc.Limits{Time: 10 * time.Minute, Memory: 8 << 30, Output: 16 << 20}

// CompileError is the error for input that the compiler refuses, on a machine that works.
type CompileError struct {
	// Errors is empty if the compiler named none in a form that is known.
	Errors []Diagnostic
	Exit   proc.Exit
}

func (e *CompileError) Error() string { return "the compiler " + e.Exit.String() + "\n" + e.Exit.Tail }

// Run runs the compiler in scratch, which also takes its temporary files. Besides what the context
// allows, it may write there and in the folder of its -o. The error is a [*CompileError] if the
// sources or the flags are at fault, and any other if the machine is.
func Run(ctx context.Context, compiler toolchain.Compiler, scratch string, args ...string) error {
	b := build{compiler, scratch, args}
	record(ctx, model.CommandLine{Args: append([]string{compiler.Path}, args...), Dir: scratch})
	first, err := b.try(ctx, args...)
	if err != nil || first.exit.OK() {
		return err
	}
	return b.blame(ctx, first)
}

// build is one call of [Run].
type build struct {
	compiler toolchain.Compiler
	scratch  string
	args     []string
}

// attempt is one run of the compiler.
type attempt struct {
	exit proc.Exit
	log  string
}

func (b build) try(ctx context.Context, args ...string) (attempt, error) {
	plain := []string{b.compiler.Path, "-fdiagnostics-color=never", "-fno-diagnostics-show-caret"}
	if b.compiler.IsClang() {
		plain = []string{b.compiler.Path, "-fno-color-diagnostics", "-fno-caret-diagnostics", "-ferror-limit=200"}
	}
	var log bytes.Buffer
	exit, err := proc.Run(ctx, proc.Command{
		Args: append(plain, args...), Dir: b.scratch, Home: b.scratch, Env: []string{"LC_ALL=C"}, Limits: limits, Stderr: &log,
		Allow: sandbox.Policy{Read: b.compiler.Folders(ctx), Write: []string{b.outputDir()}, Chmod: true},
	})
	return attempt{exit, log.String()}, err
}

func (b build) outputDir() string {
	if output := outputOf(b.args); filepath.IsAbs(output) && output != os.DevNull {
		return filepath.Dir(output)
	}
	return b.scratch
}

// Preprocessor returns the flags for defines and include folders, in a fixed order.
func Preprocessor(defines map[string]string, includeDirs []string) []string {
	var flags []string
	for _, name := range slices.Sorted(maps.Keys(defines)) {
		flags = append(flags, "-D"+name+"="+defines[name])
	}
	for _, dir := range includeDirs {
		flags = append(flags, "-I"+dir)
	}
	return flags
}

// Relative returns the name by which findings know a file that the compiler named, or false if the
// file is not under root.
func Relative(root, file string) (string, bool) {
	if !filepath.IsAbs(file) {
		return "", false
	}
	name, err := filepath.Rel(root, file)
	if err != nil || !filepath.IsLocal(name) {
		return "", false
	}
	return filepath.ToSlash(name), true
}
