package cann

import (
	"cmp"
	"path"
	"slices"
	"strings"
)

// FlatLayout finds headers as the vendor's build does. That build first copies each
// CATEGORY/OPERATOR/op_kernel/X to OPERATOR/X, and shared headers to inc/ and common/, so about a
// third of a real repository's includes do not resolve where they stand.
type FlatLayout struct {
	isFile func(name string) bool
	// folders maps the name of a flat folder to the real ones that are merged into it.
	folders map[string][]string
	byName  map[string][]string
}

// commonDirs are where these repositories keep headers for every operator.
var commonDirs = []string{"common/inc/op_kernel", "common/include/op_kernel", "common/inc", "common/include", "tests/ut/op_kernel"}

// toolkitHeaders are prefixes of headers that come with the vendor's toolkit or with opbase. A file
// of the same name in the repository is a stub for some other purpose.
var toolkitHeaders = []string{
	"kernel_operator", "kernel_tiling/", "tikicpulib.h", "gtest/", "atvoss/", "acl/", "register/", "graph/",
	"op_kernel/platform_util.h", "op_kernel/math_util.h",
}

// NewFlatLayout indexes the files of a repository.
func NewFlatLayout(files []string, isFile func(string) bool) *FlatLayout {
	l := &FlatLayout{isFile: isFile, folders: map[string][]string{}, byName: map[string][]string{}}
	merge := func(flat, dir string) {
		if dirs := l.folders[flat]; len(dirs) == 0 || !slices.Contains(dirs, dir) {
			l.folders[flat] = append(dirs, dir)
		}
	}
	for _, file := range files {
		name := path.Base(file)
		l.byName[name] = append(l.byName[name], file)
		if owner, _, ok := strings.Cut(file, "/"+KernelDir+"/"); ok && !InTests(owner) {
			// This makes common/inc/op_kernel the flat inc/, and CATEGORY/common/op_kernel part of common/.
			merge(path.Base(owner), file[:len(owner)+1+len(KernelDir)])
		}
		if category, _, ok := strings.Cut(file, "/common/"); ok && !strings.Contains(category, "/") {
			merge("common", file[:len(category)+len("/common")])
		}
	}
	l.folders["common"] = append(l.folders["common"], "common/include/"+KernelDir, "common/inc/"+KernelDir)
	return l
}

// Resolve tries the rules in order. It returns "" for a header that the repository does not have.
// outside reports whether a folder outside the repository has a header.
func (l *FlatLayout) Resolve(operator, includer, spelling string, outside func(spelling string) bool) string {
	home := path.Join(operator, KernelDir)
	if name := path.Join(home, spelling); l.isFile(name) {
		return name
	}
	for _, from := range []string{flatDir(includer), path.Base(operator), "."} {
		if name := l.unflatten(path.Join(from, spelling), includer); name != "" {
			return name
		}
	}
	if slices.ContainsFunc(toolkitHeaders, func(prefix string) bool { return strings.HasPrefix(spelling, prefix) }) {
		return ""
	}
	for _, dir := range commonDirs {
		if name := path.Join(dir, spelling); l.isFile(name) {
			return name
		}
	}
	if outside(spelling) {
		return ""
	}
	return nearest(l.endingAs(spelling, operator), includer)
}

// flatDir is a file's folder in the flat layout.
func flatDir(file string) string {
	dir := path.Dir(file) + "/"
	if owner, rest, ok := strings.Cut(dir, "/"+KernelDir+"/"); ok && !InTests(owner) {
		return path.Join(path.Base(owner), rest)
	}
	if _, rest, ok := strings.Cut(dir, "/common/"); ok {
		return path.Join("common", rest)
	}
	return dir
}

func (l *FlatLayout) unflatten(flat, includer string) string {
	folder, rest, _ := strings.Cut(flat, "/")
	dirs := l.folders[folder]
	if folder != "common" && len(dirs) > 1 {
		// Of two operators with one name only one is built, so a header that it lacks is missing.
		dirs = []string{nearest(dirs, includer)}
	}
	var found []string
	for _, dir := range dirs {
		if name := path.Join(dir, rest); l.isFile(name) {
			found = append(found, name)
		}
	}
	return nearest(found, includer)
}

// endingAs is the last resort: the files whose paths end as the spelling does.
func (l *FlatLayout) endingAs(spelling, operator string) []string {
	suffix := path.Clean("/" + spelling)
	var found []string
	for _, name := range l.byName[path.Base(suffix)] {
		if strings.HasSuffix("/"+name, suffix) && !isCopyElsewhere(name, operator) && !l.inToolkitCopy(name, operator) {
			found = append(found, name)
		}
	}
	return found
}

// inToolkitCopy reports whether a file lies among a copy of the toolkit's headers, which the
// simulator's own replace.
func (l *FlatLayout) inToolkitCopy(name, operator string) bool {
	return slices.ContainsFunc(l.byName["kernel_operator.h"], func(umbrella string) bool {
		dir := path.Dir(umbrella) + "/"
		return strings.HasPrefix(name, dir) && !strings.HasPrefix(operator+"/", dir)
	})
}

// isCopyElsewhere reports whether a file belongs to another operator of the same name. Taking such
// a copy would let a kernel build after its own header was deleted.
func isCopyElsewhere(name, operator string) bool {
	return !strings.HasPrefix(name, operator+"/") && strings.Contains("/"+name, "/"+path.Base(operator)+"/")
}

// nearest prefers the longest shared folder, then the shallowest path.
func nearest(names []string, to string) string {
	if len(names) == 0 {
		return ""
	}
	return slices.MinFunc(names, func(a, b string) int {
		return cmp.Or(
			cmp.Compare(sharedFolders(b, to), sharedFolders(a, to)),
			cmp.Compare(strings.Count(a, "/"), strings.Count(b, "/")),
			cmp.Compare(a, b),
		)
	})
}

func sharedFolders(a, b string) int {
	same := 0
	for same < min(len(a), len(b)) && a[same] == b[same] {
		same++
	}
	return strings.Count(a[:same], "/")
}
