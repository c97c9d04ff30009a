// Package cxx runs a C++ compiler on a user's sources and turns what it says into findings.
package cxx

import (
	"bytes"
	"context"
	"maps"
	"path/filepath"
	"slices"
	"time"

	"github.com/owners/owners/internal/system/proc"
	"github.com/owners/owners/internal/system/toolchain"
)

// limits stop a source that makes the compiler spin or swell.
var limits = proc.Limits{Time: 10 * time.Minute, Memory: 8 << 30, Output: 16 << 20}

// CompileError is the error for a compiler that ran and did not succeed.
type CompileError struct {
	// Errors is empty if the compiler died without naming one.
	Errors []Diagnostic
	Exit   proc.Exit
}

func (e *CompileError) Error() string { return "the compiler " + e.Exit.String() + "\n" + e.Exit.Tail }

// Run runs the compiler in scratch, which also takes its temporary files. If the sources are at
// fault the error is a [*CompileError].
func Run(ctx context.Context, compiler toolchain.Compiler, scratch string, args ...string) error {
	plain := []string{compiler.Path, "-fdiagnostics-color=never", "-fno-diagnostics-show-caret"}
	if compiler.IsClang() {
		plain = []string{compiler.Path, "-fno-color-diagnostics", "-fno-caret-diagnostics", "-ferror-limit=200"}
	}
	var log bytes.Buffer
	exit, err := proc.Run(ctx, proc.Command{
		Args: append(plain, args...), Dir: scratch, Home: scratch, Env: []string{"LC_ALL=C"},
		Limits: limits, Stderr: &log,
	})
	if err != nil || exit.OK() {
		return err
	}
	return &CompileError{Errors: Parse(log.String()), Exit: exit}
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
