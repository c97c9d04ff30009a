// Package cann knows the conventions of repositories of Ascend operators: their chips, their
// folders, and how their CMake files declare tests. No other package does.
package cann

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/owners/owners/internal/base/paths"
)

// The conventional folders, inside an operator's.
const (
	KernelDir = "op_kernel"
	TestsDir  = "tests"
	hostDir   = "op_host"
	tilingDir = "op_tiling"
	// hostTestsDir holds the tests of tiling and infershape.
	hostTestsDir = "tests/ut/op_host"
	// KernelTestsDir holds the kernel's unit tests.
	KernelTestsDir = "tests/ut/op_kernel"
)

// OperatorOf returns the folder of the operator that a file is a kernel source of.
func OperatorOf(file string) (dir string, ok bool) {
	dir, _, ok = strings.Cut(file, "/"+KernelDir+"/")
	return dir, ok && strings.HasSuffix(file, ".cpp") && !InTests(dir)
}

// InTests reports whether a path leads through a folder of tests.
func InTests(name string) bool { return inFolder(name, TestsDir) }

// OnKernelSide reports whether a file belongs to a kernel or to a kernel's tests.
func OnKernelSide(file string) bool { return inFolder(path.Dir(file), KernelDir) }

// TestsHostSide reports whether a file among an operator's tests is for its host code or its API.
func TestsHostSide(file string) bool { return inFolder(path.Dir(file), hostDir, "op_api", "op_graph") }

// HostDirOf returns the op_host folder that a translation unit lies in.
func HostDirOf(file string) (dir string, ok bool) {
	owner, _, ok := strings.Cut(file, "/"+hostDir+"/")
	return path.Join(owner, hostDir), ok && path.Ext(file) == ".cpp"
}

// SetsUpOperators reports whether a file may bear on every operator's manifest.
func SetsUpOperators(file string) bool {
	return path.Base(file) == syncSettingsFile || file == testScriptFile || paths.Within(file, path.Dir(KernelTestsDir))
}

// Builds is false for a file of the newest chip on any other, where a condition keeps it out.
func (c Chip) Builds(file string) bool {
	return c == Ascend950 || !inFolder(file, archFolder(newestChip))
}

func inFolder(name string, folders ...string) bool {
	return slices.ContainsFunc(strings.Split(name, "/"), func(step string) bool { return slices.Contains(folders, step) })
}

// WithLibraryFolders lets the root of an opbase checkout stand for the folders that its own build
// puts on the include path: each op_common, and the folder above it.
func WithLibraryFolders(includeDirs []string) []string {
	all := slices.Clone(includeDirs)
	for _, dir := range includeDirs {
		for _, parent := range []string{"include", "pkg_inc"} {
			library := filepath.Join(dir, parent, "op_common")
			if _, err := os.Stat(library); err == nil {
				all = append(all, library, filepath.Dir(library))
			}
		}
	}
	return all
}
