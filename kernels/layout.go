package kernels

import (
	"path"
	"slices"
	"strings"

	"github.com/owners/owners/internal/base/paths"
	"github.com/owners/owners/internal/cann"
	"github.com/owners/owners/internal/model"
)

func foreignManifests(tree Tree) map[string]bool {
	foreign := map[string]bool{}
	for _, file := range tree.Files() {
		if path.Base(file) == model.ManifestFile {
			data, err := tree.ReadFile(file) // Loading the kernel reports a file that cannot be read.
			foreign[file] = err == nil && model.IsForeign(data)
		}
	}
	return foreign
}

// folders lists the kernels' folders, sorted.
func folders(files, exclude []string, foreign map[string]bool) []string {
	var found []string
	for _, file := range files {
		if path.Base(file) == model.ManifestFile && !foreign[file] {
			found = append(found, path.Dir(file))
		} else if dir, ok := cann.OperatorOf(file); ok {
			found = append(found, dir)
		}
	}
	slices.Sort(found)
	return slices.DeleteFunc(slices.Compact(found), func(dir string) bool {
		return slices.ContainsFunc(exclude, func(pattern string) bool { return paths.Covers(pattern, dir) })
	})
}

// Sources returns the C and C++ files that are kernel code, from a sorted list of a repository's
// files. It reads none of them. Kernels under the folders or globs in exclude do not count.
func Sources(files, exclude []string) []string {
	var sources []string
	for _, dir := range folders(files, exclude, nil) {
		if !paths.Listed(files, path.Join(dir, model.ManifestFile)) {
			dir = path.Join(dir, cann.KernelDir)
		}
		for _, file := range paths.Under(files, dir) {
			if isCode(file) {
				sources = append(sources, file)
			}
		}
	}
	slices.Sort(sources)
	return slices.Compact(sources)
}

func hasFolder(dir string, names ...string) bool {
	for folder := range strings.SplitSeq(dir, "/") {
		if slices.Contains(names, folder) {
			return true
		}
	}
	return false
}

var codeExtensions = []string{
	".c", ".cc", ".cpp", ".cxx", ".cu", ".hip", ".cl", ".asc", ".cce", ".ptx",
	".h", ".hh", ".hpp", ".hxx", ".cuh", ".inc", ".inl", ".ipp", ".tpp", ".def",
}

func isCode(name string) bool { return slices.Contains(codeExtensions, path.Ext(name)) }

// isDocument reports whether a file is written for people. A picture counts only among documents,
// since elsewhere it may be a test's data.
func isDocument(name string) bool {
	base := strings.ToLower(path.Base(name))
	switch extension := path.Ext(base); extension {
	case ".md", ".markdown", ".rst", ".adoc", ".pdf", ".doc", ".docx":
		return true
	case "", ".txt", ".html", ".png", ".jpg", ".jpeg", ".gif", ".svg":
		return hasFolder(path.Dir(name), "docs", "doc", "figures") ||
			slices.Contains([]string{"readme", "license", "notice", "changelog"}, strings.TrimSuffix(base, extension))
	default:
		return false
	}
}
