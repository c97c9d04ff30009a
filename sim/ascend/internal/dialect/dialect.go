// Package dialect turns the parts of Ascend C that are not C++ into calls of the simulator's
// headers: `<<<>>>` launches, local `__ubuf__` arrays, short vectors, kernel types and address registers that count loops.
package dialect

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/owners/owners/internal/base/includes"
	"github.com/owners/owners/internal/base/textfile"
)

// file is one source, with the files that it includes by a quoted name.
type file struct {
	source   string
	edits    []edit
	includes []includes.Include
	// copy is where the translation goes. It is empty while the file can be compiled as it stands.
	copy string
}

// Translate returns the files to compile in place of sources, which are absolute paths. A file
// that needs a change, or includes one that does, is copied under scratch; the compiler still
// reports its original name and lines. The originals are never written to.
func Translate(sources, includeDirs []string, scratch string) ([]string, error) {
	closure, err := includes.OnDisk().Reach(sources, includes.Search{Dirs: includeDirs})
	if err != nil {
		return nil, err
	}
	files := map[string]*file{}
	for _, path := range closure.Files {
		data, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		files[path] = &file{source: string(data), edits: editsFor(string(data)), includes: closure.Quoted[path]}
	}
	guardRepeatedTemplates(files)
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

// placeCopies repeats until nothing is added, because includes may form cycles.
func placeCopies(files map[string]*file, scratch string) {
	isCopied := func(i includes.Include) bool { return files[i.Target].copy != "" }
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
		edits = append(edits, edit{i.Start, i.End, cmp.Or(files[i.Target].copy, i.Target)})
	}
	if err := os.MkdirAll(filepath.Dir(f.copy), 0o755); err != nil {
		return err
	}
	return os.WriteFile(f.copy, fmt.Appendf(nil, "#line 1 %s\n%s", strconv.Quote(path), textfile.Text([]byte(apply(f.source, edits)))), 0o644)
}
