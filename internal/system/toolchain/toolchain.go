// Package toolchain finds the compilers and the Python that the simulators need.
package toolchain

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
)

// Compiler is a compiler that answered on this machine.
type Compiler struct {
	Path string
	// Version is the first line that it prints for --version.
	Version string
}

// IsClang tells clang from GCC, whose flags and messages differ.
func (c Compiler) IsClang() bool { return strings.Contains(c.Version, "clang") }

// MissingError says that something must be installed before a back end can work.
type MissingError struct {
	What string
	// Remedy says how to get it.
	Remedy string
}

func (e *MissingError) Error() string { return e.What + " was not found; " + e.Remedy }

// Tools finds compilers, once each. The zero value searches the environment and PATH.
type Tools struct {
	// The names come from the settings. $CXX, $OWNERS_CLANG and $OWNERS_PYTHON override them, since
	// the machine knows better than the repository where its tools are.
	CXXName, ClangName, PythonName string

	cxx, clang lookup
	python     pythonLookup
}

// CXX returns the host's C++ compiler.
func (t *Tools) CXX(ctx context.Context) (Compiler, error) {
	return t.cxx.find(ctx, "CXX", t.CXXName, append([]string{"g++", "c++"}, clangNames()...), MissingError{
		What:   "a C++ compiler",
		Remedy: "install one (Debian and Ubuntu: apt-get install g++; macOS: xcode-select --install) or set CXX",
	})
}

// Clang returns the clang that compiles CUDA, HIP and OpenCL.
func (t *Tools) Clang(ctx context.Context) (Compiler, error) {
	return t.clang.find(ctx, "OWNERS_CLANG", t.ClangName, clangNames(), MissingError{
		What:   "clang",
		Remedy: "install it (Debian and Ubuntu: apt-get install clang-19; macOS: brew install llvm) or set OWNERS_CLANG",
	})
}

// clangNames puts the newest first, because the unversioned name is often years older.
func clangNames() []string {
	var names []string
	for version := 24; version >= 17; version-- {
		names = append(names, fmt.Sprintf("clang++-%d", version))
	}
	return append(names, "clang++", "clang++-16", "clang++-15", "clang++-14")
}

// chosen returns the program that the variable or else the settings name, if either does. Tools are
// asked about themselves outside the sandbox, so the settings cannot name a file of the work tree.
func chosen(variable, configured string) string {
	name, from := os.Getenv(variable), "."
	if name == "" {
		name, from = configured, string(os.PathSeparator)
	}
	if filepath.Base(name) == name || name == "" || filepath.IsAbs(name) {
		return name
	}
	path, _ := filepath.Abs(filepath.Join(from, name)) // With no current folder, the usual names are tried.
	return path
}

type lookup struct {
	mu    sync.Mutex
	found Compiler
}

func (l *lookup) find(ctx context.Context, variable, configured string, names []string, missing MissingError) (Compiler, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.found.Path != "" {
		return l.found, nil
	}
	if configured = chosen(variable, configured); configured != "" {
		names = []string{configured}
		missing.What += " named " + configured
	}
	for _, name := range names {
		path, err := exec.LookPath(name)
		if err != nil {
			continue
		}
		if out, err := exec.CommandContext(ctx, path, "--version").Output(); err == nil {
			version, _, _ := strings.Cut(string(out), "\n")
			l.found = Compiler{Path: path, Version: version}
			return l.found, nil
		}
	}
	if err := ctx.Err(); err != nil {
		return Compiler{}, err
	}
	return Compiler{}, &missing
}
