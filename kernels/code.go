package kernels

import (
	"cmp"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/owners/owners/internal/base/paths"
	"github.com/owners/owners/internal/cann"
	"github.com/owners/owners/internal/model"
)

// IsCode reports whether a file's name is that of a C++ source or header, in any of the dialects.
func IsCode(name string) bool { return isCode(name) }

// IsOtherLanguage reports whether a file's name is that of a kernel's source that only a command can run.
func IsOtherLanguage(name string) bool {
	return slices.Contains([]string{".py", ".jl", ".mojo", ".rs", ".f90", ".mlir", ".ll", ".s", ".metal", ".wgsl"}, strings.ToLower(path.Ext(name)))
}

// IsDocument reports whether a file is written for people, so that no kernel depends on it.
func IsDocument(name string) bool { return isDocument(name) }

// IsOperatorCode reports whether a file lies where operators keep kernel or tiling code, outside the folders
// and globs in exclude.
func IsOperatorCode(name string, exclude []string) bool {
	return isCode(name) && cann.IsKernelOrTiling(name) &&
		!slices.ContainsFunc(exclude, func(pattern string) bool { return paths.Covers(pattern, name) })
}

// Code lists the kernel and tiling code of the selected kernel, with the headers that it includes, but not
// its tests and references. Each path maps to the file that holds its text: itself, or the end of a link.
func (s Selection) Code() (map[string]string, error) {
	k := cmp.Or(s.Head, s.Base)
	n, err := k.needs()
	if err != nil {
		return nil, err
	}
	own, err := k.set.graph.Reach(k.sourceRoots(), k.search())
	if err != nil {
		return nil, err
	}
	checking, err := k.set.graph.Reach(k.checkingRoots(), k.search())
	if err != nil {
		return nil, err
	}
	code := map[string]string{}
	for _, name := range slices.AppendSeq(k.OwnSources(), maps.Keys(n.Includer)) {
		_, isOwn := own.Includer[name]
		_, checks := checking.Includer[name]
		if k.isOperator() {
			isOwn = isOwn && !k.isTest(name) || cann.IsKernelOrTiling(name)
		}
		if isCode(name) && (isOwn || !checks && !k.isTest(name) && !k.isData(name)) {
			code[name] = cmp.Or(n.targets[name], name)
		}
	}
	if _, isShell := kindOf[model.Shell](k); isShell {
		for _, name := range k.declaredFiles() {
			if IsOtherLanguage(name) && !k.isTest(name) && !testName.MatchString(path.Base(name)) {
				code[name] = cmp.Or(n.targets[name], name)
			}
		}
	}
	return code, nil
}

var testName = regexp.MustCompile(`^(?:conf)?test[_.]|_test\.`)

// checkingRoots are the kernel's unit tests and references.
func (k *Kernel) checkingRoots() []string {
	if _, isShell := kindOf[model.Shell](k); isShell {
		return nil // A command does not say which of its files are which.
	}
	return slices.DeleteFunc(k.codeRoots(), func(name string) bool { return slices.Contains(k.sourceRoots(), name) })
}

// isData is true of an input that the manifest declares. A command's inputs are its code.
func (k *Kernel) isData(name string) bool {
	return k.Manifest != nil && k.Manifest.Target != model.Command && !k.isOperator() &&
		slices.ContainsFunc(k.Manifest.Inputs, func(pattern string) bool { return paths.Covers(pattern, name) })
}

// isTest goes by the folders below the kernel's own, which may itself lie among a repository's tests.
func (k *Kernel) isTest(name string) bool {
	return hasFolder(path.Dir(paths.Moved(name, k.Name, ".")), cann.TestsDir)
}
