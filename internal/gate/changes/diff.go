// Package changes says which of a change's lines of kernel and tiling code ran, and why the others did not.
// It runs nothing itself.
package changes

import (
	"errors"
	"io/fs"
	"strings"

	"github.com/owners/owners/internal/base/cxxtext"
	"github.com/owners/owners/internal/base/memo"
	"github.com/owners/owners/kernels"
)

// Files reads one revision. A file that it lacks gives [fs.ErrNotExist].
type Files interface {
	ReadFile(name string) ([]byte, error)
}

// Diff is the difference between two revisions. It is safe for concurrent use.
type Diff struct {
	Base, Head Files
	// OldNames maps each path that differs to the file's path at the base: its own, unless it moved.
	OldNames map[string]string

	files memo.Map[string, changedFile]
}

type changedFile struct {
	cxxtext.Edit
	// lines is the text at head.
	lines []string
}

// file has an empty edit for a file whose code is as it was, or that is gone.
func (d *Diff) file(name string) (changedFile, error) {
	oldName, differs := d.OldNames[name]
	if !differs {
		return changedFile{}, nil
	}
	return d.files.Do(name, func() (changedFile, error) {
		before, baseErr := readIfThere(d.Base, oldName)
		after, headErr := readIfThere(d.Head, name)
		if err := errors.Join(baseErr, headErr); err != nil {
			return changedFile{}, err
		}
		compare := cxxtext.Compare
		if kernels.IsOtherLanguage(name) {
			compare = cxxtext.CompareLines
		}
		return changedFile{compare(before, after), strings.Split(cxxtext.Normalize(after), "\n")}, nil
	})
}

func readIfThere(files Files, name string) ([]byte, error) {
	text, err := files.ReadFile(name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return text, err
}

// quote returns a line as a report shows it.
func (f changedFile) quote(number int) string {
	const longest = 200
	line := []rune(strings.TrimRight(f.lines[number-1], " \t"))
	if len(line) > longest {
		return string(line[:longest]) + "..."
	}
	return string(line)
}
