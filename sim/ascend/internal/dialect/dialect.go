// Package dialect turns the parts of Ascend C that are not C++ into calls of the simulator's
// headers: `<<<>>>` launches, local `__ubuf__` arrays and address registers that count loops.
package dialect

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/owners/owners/sim/ascend/internal/cxxfile"
)

// file is one source, with the files that it includes by a quoted name.
type file struct {
	source   string
	edits    []edit
	includes []include
	// copy is where the translation goes. It is empty while the file can be compiled as it stands.
	copy string
}

type include struct {
	start, end int
	path       string
}

// Translate returns the files to compile in place of sources, which are absolute paths. A file
// that needs a change, or includes one that does, is copied under scratch; the compiler still
// reports its original name and lines. The originals are never written to.
func Translate(sources, includeDirs []string, scratch string) ([]string, error) {
	files := map[string]*file{}
	for _, source := range sources {
		if err := read(files, source, includeDirs); err != nil {
			return nil, err
		}
	}
	placeCopies(files, scratch)
	for path, f := range files {
		if f.copy == "" {
			continue
		}
		if err := write(path, files); err != nil {
			return nil, err
		}
	}
	compiled := slices.Clone(sources)
	for i, source := range sources {
		compiled[i] = cmp.Or(files[source].copy, source)
	}
	return compiled, nil
}

func read(files map[string]*file, path string, includeDirs []string) error {
	if files[path] != nil {
		return nil
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	f := &file{source: strings.TrimPrefix(string(data), "\ufeff")}
	f.edits = editsFor(f.source)
	files[path] = f
	for _, quoted := range (cxxfile.File{Text: f.source}).Includes() {
		target, found := resolve(quoted.Name, append([]string{filepath.Dir(path)}, includeDirs...))
		if !found {
			continue
		}
		f.includes = append(f.includes, include{quoted.Start, quoted.Start + len(quoted.Name), target})
		if err := read(files, target, includeDirs); err != nil {
			return err
		}
	}
	return nil
}

func resolve(name string, dirs []string) (path string, found bool) {
	for _, dir := range dirs {
		path = filepath.Join(dir, name)
		if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
			return path, true
		}
	}
	return "", false
}

// placeCopies repeats until nothing is added, because includes may form cycles.
func placeCopies(files map[string]*file, scratch string) {
	isCopied := func(i include) bool { return files[i.path].copy != "" }
	for added := true; added; {
		added = false
		for path, f := range files {
			if f.copy == "" && (len(f.edits) > 0 || slices.ContainsFunc(f.includes, isCopied)) {
				f.copy, added = filepath.Join(scratch, "translated", path), true
			}
		}
	}
}

func write(path string, files map[string]*file) error {
	f := files[path]
	edits := f.edits
	for _, i := range f.includes {
		edits = append(edits, edit{i.start, i.end, cmp.Or(files[i.path].copy, i.path)})
	}
	if err := os.MkdirAll(filepath.Dir(f.copy), 0o755); err != nil {
		return err
	}
	return os.WriteFile(f.copy, fmt.Appendf(nil, "#line 1 %s\n%s", strconv.Quote(path), apply(f.source, edits)), 0o644)
}
