// Package paths answers questions about paths as git writes them: from the repository's root, with
// forward slashes. The root itself is "" or ".".
package paths

import (
	"iter"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

func isRoot(folder string) bool { return folder == "" || folder == "." }

// Within reports whether name is folder or lies in it.
func Within(name, folder string) bool {
	rest, ok := strings.CutPrefix(name, folder)
	return isRoot(folder) || ok && (rest == "" || rest[0] == '/')
}

// Under returns the part of a sorted list that lies in a folder, at any depth. It makes no copy.
func Under(sorted []string, folder string) []string {
	if isRoot(folder) {
		return sorted
	}
	start, _ := slices.BinarySearch(sorted, folder+"/")
	end, _ := slices.BinarySearch(sorted, folder+"0") // the character that follows "/"
	return sorted[start:end:end]
}

// Listed reports whether a sorted list holds name.
func Listed(sorted []string, name string) bool {
	_, found := slices.BinarySearch(sorted, name)
	return found
}

// Above yields the folders that hold name, outermost first and without the root. Each ends in a slash.
func Above(name string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for i := range len(name) {
			if name[i] == '/' && !yield(name[:i+1]) {
				return
			}
		}
	}
}

// InAny reports whether one of the folders that hold name is in a set.
func InAny(name string, folders map[string]bool) bool {
	for folder := range Above(name) {
		if folders[strings.TrimSuffix(folder, "/")] {
			return true
		}
	}
	return false
}

// Covers reports whether a file, folder or glob takes in name. A glob that matches a folder covers its contents.
func Covers(pattern, name string) bool {
	pattern = path.Clean(pattern)
	return name != "" && (Within(name, pattern) || doublestar.MatchUnvalidated(pattern, name) || doublestar.MatchUnvalidated(pattern+"/**", name))
}

// OnDisk is the file that a name stands for in a folder of this machine. An absolute name stays as it is.
func OnDisk(dir, name string) string {
	if filepath.IsAbs(name) {
		return filepath.Clean(name)
	}
	return filepath.Join(dir, name)
}

// Moved is what name is called once the folder from has become the folder to.
func Moved(name, from, to string) string {
	if inner, ok := strings.CutPrefix(name, from+"/"); ok {
		return path.Join(to, inner)
	}
	return name
}
