// Package testenv lets tests ask for programs that a machine may lack.
package testenv

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/owners/owners/internal/system/cache"
	"github.com/owners/owners/internal/system/sandbox"
	"github.com/owners/owners/internal/system/toolchain"
)

var tools toolchain.Tools

// allowFixtures stands in for the runner, which gives each job its policy, in tests that call a back
// end directly.
var allowFixtures = sync.OnceFunc(func() {
	_, source, _, _ := runtime.Caller(0)
	here, _ := os.Getwd() // The module's folder covers it, unless the test was built with -trimpath.
	module := filepath.Join(source, "..", "..", "..", "..")
	sandbox.Default.Store(&sandbox.Policy{Read: []string{here, module, cache.DefaultDir()}, Write: []string{os.TempDir()}})
})

// Strict reports whether a missing program fails a test. `make test` sets it.
func Strict() bool { return os.Getenv("OWNERS_TEST_NO_SKIP") != "" }

// Require skips the test, giving err as the reason, or fails it where no skip is allowed.
func Require(tb testing.TB, err error) {
	tb.Helper()
	switch {
	case err == nil:
	case Strict():
		tb.Fatal(err)
	default:
		tb.Skip(err)
	}
}

// CXX requires a C++ compiler.
func CXX(tb testing.TB) toolchain.Compiler {
	tb.Helper()
	allowFixtures()
	compiler, err := tools.CXX(tb.Context())
	Require(tb, err)
	return compiler
}

// Clang requires clang.
func Clang(tb testing.TB) toolchain.Compiler {
	tb.Helper()
	allowFixtures()
	compiler, err := tools.Clang(tb.Context())
	Require(tb, err)
	return compiler
}

// Sandbox skips the test on a system that cannot confine a child, which no package can mend.
func Sandbox(tb testing.TB) {
	tb.Helper()
	if err := sandbox.Check(); err != nil {
		tb.Skip(err)
	}
}

// Program requires a program on PATH and returns its path.
func Program(tb testing.TB, name string) string {
	tb.Helper()
	path, err := exec.LookPath(name)
	Require(tb, err)
	return path
}

// NumPy requires a Python that has NumPy, and returns its path. A distribution installs the package
// for its own Python, which need not be the first on PATH.
func NumPy(tb testing.TB) string {
	tb.Helper()
	allowFixtures()
	for _, name := range []string{"/usr/bin/python3", "python3"} {
		if path, err := exec.LookPath(name); err == nil && exec.CommandContext(tb.Context(), path, "-c", "import numpy").Run() == nil {
			return path
		}
	}
	Require(tb, errors.New("no python3 with NumPy was found"))
	return ""
}

// GoogleTest requires a C++ compiler that finds GoogleTest.
func GoogleTest(tb testing.TB) {
	tb.Helper()
	Header(tb, "gtest/gtest.h")
}

// Header requires a C++ compiler that finds a library's header.
func Header(tb testing.TB, name string) {
	tb.Helper()
	if exec.CommandContext(tb.Context(), CXX(tb).Path, "-std=c++17", "-M", "-include", name, "-x", "c++", os.DevNull).Run() != nil {
		Require(tb, errors.New(name+" was not found"))
	}
}

// Variables stands in for os.Getenv, with words such as NAME=VALUE.
func Variables(words string) func(name string) string {
	values := map[string]string{}
	for word := range strings.FieldsSeq(words) {
		name, value, _ := strings.Cut(word, "=")
		values[name] = value
	}
	return func(name string) string { return values[name] }
}
