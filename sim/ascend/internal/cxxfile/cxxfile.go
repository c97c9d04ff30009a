// Package cxxfile reads a kernel's C++ files as text, with no preprocessor.
package cxxfile

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/owners/owners/internal/cann"
)

// File is a file's path from the repository root, and its text.
type File struct {
	Name, Text string
}

// Read reads the named files below root.
func Read(root string, names ...string) ([]File, error) {
	files := make([]File, len(names))
	for i, name := range names {
		text, err := fs.ReadFile(os.DirFS(root), name)
		if err != nil {
			return nil, err
		}
		files[i] = File{name, string(text)}
	}
	return files, nil
}

// ReadKernelSide reads the C++ files below dir that lie in an op_kernel folder: kernels and their tests.
func ReadKernelSide(root, dir string) ([]File, error) {
	var names []string
	err := fs.WalkDir(os.DirFS(root), dir, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && cann.OnKernelSide(name) &&
			slices.Contains([]string{".h", ".hpp", ".inl", ".cpp"}, path.Ext(name)) {
			names = append(names, name)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return Read(root, names...)
}

var commentOrLiteral = regexp.MustCompile(`(?s)//[^\n]*|/\*.*?(?:\*/|\z)|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)'`)

// Code returns the text with its comments and literals blanked out. Lines keep their numbers.
func (f File) Code() string {
	return commentOrLiteral.ReplaceAllStringFunc(f.Text, func(text string) string {
		return " " + strings.Repeat("\n", strings.Count(text, "\n"))
	})
}
