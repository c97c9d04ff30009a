// Package includes follows #include lines through a repository. The selection of kernels and their
// builds both rest on it, so that the two cannot disagree about which header is meant.
package includes

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"strings"

	"github.com/owners/owners/internal/base/memo"
)

// Files gives a graph its sources.
type Files struct {
	IsFile   func(name string) bool
	ReadFile func(name string) ([]byte, error)
	// ContentID, if set, lets graphs that share their scans read equal files once.
	ContentID func(name string) (string, error)
}

// Graph resolves the includes among some files. It is safe for concurrent use.
type Graph struct {
	files Files
	// scans maps a content ID to its scan, and edges a file's name to its edges.
	scans *memo.Map[string, scanned]
	edges memo.Map[string, fileEdges]
}

// New returns the graph of files. If other is not nil, the two share their scans.
func New(files Files, other *Graph) *Graph {
	if other != nil {
		return &Graph{files: files, scans: other.scans}
	}
	return &Graph{files: files, scans: &memo.Map[string, scanned]{}}
}

// OnDisk returns the graph of this machine's files, by their absolute paths.
func OnDisk() *Graph {
	return New(Files{ReadFile: os.ReadFile, IsFile: func(name string) bool {
		info, err := os.Stat(name)
		return err == nil && info.Mode().IsRegular()
	}}, nil)
}

// IsFile reports whether a name is one of the graph's files.
func (g *Graph) IsFile(name string) bool { return g.files.IsFile(name) }

// Search says where one kernel's includes are looked for, after the including file's own folder.
type Search struct {
	// Dirs are the folders that the compiler is given.
	Dirs []string
	// Fallback, if set, finds a header that the compiler would not find by itself, or returns "".
	Fallback func(includer, spelling string) string
	// Skip, if set, is true of the files to leave out.
	Skip func(name string) bool
	// Missing, if set, is told the spelling of each header that is not found.
	Missing func(spelling string)
}

// Closure is everything that some sources include.
type Closure struct {
	// Files are in the order in which they were reached, the roots first.
	Files []string
	// Quoted holds, for each file, the includes by a quoted name that were found.
	Quoted map[string][]Include
	// Includer maps each file to one that includes it, on a shortest chain. A root maps to "".
	Includer map[string]string
	// Forwards maps the place where a compiler would first look for a header to the file that is
	// meant, wherever it would not find that file by itself. A place may lie above the root.
	Forwards map[string]string
	// Passed lists folders that a spelling such as "a/../b.h" needs, though nothing in them is used.
	Passed []string
	// Computed is a file that includes by macro, so that the closure may lack any header.
	Computed string
}

// Add joins another closure to c. Where the two disagree, c stands.
func (c *Closure) Add(other *Closure) {
	for _, file := range other.Files {
		if _, seen := c.Includer[file]; !seen {
			c.Files, c.Includer[file], c.Quoted[file] = append(c.Files, file), other.Includer[file], other.Quoted[file]
		}
	}
	for place, target := range other.Forwards {
		c.Forwards[place] = cmp.Or(c.Forwards[place], target)
	}
	c.Passed, c.Computed = append(c.Passed, other.Passed...), cmp.Or(c.Computed, other.Computed)
}

// Include is a header's name, from Start to End in the includer's text, and the file that it means.
type Include struct {
	Start, End int
	Target     string
}

// edge is a directive, with what is known about it whichever kernel asks.
type edge struct {
	directive
	// beside is the spelling joined to the includer's folder, and found says that a file is there.
	beside string
	found  bool
}

type fileEdges struct {
	edges    []edge
	computed bool
}

// Reach follows includes from the roots. A header that is nowhere in the tree is left to the compiler.
func (g *Graph) Reach(roots []string, search Search) (*Closure, error) {
	c := &Closure{Includer: map[string]string{}, Forwards: map[string]string{}, Quoted: map[string][]Include{}}
	visit := func(name, includer string) {
		if _, seen := c.Includer[name]; !seen {
			c.Includer[name], c.Files = includer, append(c.Files, name)
		}
	}
	for _, root := range roots {
		visit(root, "")
	}
	for i := 0; i < len(c.Files); i++ { //nolint:intrange // The list grows.
		file := c.Files[i]
		of, err := g.edges.Do(file, func() (fileEdges, error) { return g.edgesOf(file) })
		if err != nil {
			return nil, fmt.Errorf("following the includes of %s: %w", file, err)
		}
		if of.computed && c.Computed == "" {
			c.Computed = file
		}
		for _, e := range of.edges {
			target := g.resolve(file, e, search, c)
			if target == "" && search.Missing != nil {
				search.Missing(e.spelling)
			}
			if target != "" && (search.Skip == nil || !search.Skip(target)) {
				if visit(target, file); !e.angled {
					c.Quoted[file] = append(c.Quoted[file], Include{e.start, e.start + len(e.spelling), target})
				}
			}
		}
	}
	return c, nil
}

// resolve returns the file that an edge means, or "", and notes in c what a compiler needs to agree.
func (g *Graph) resolve(file string, e edge, search Search, c *Closure) string {
	if e.found {
		c.notePassed(path.Dir(file), e.spelling)
		return e.beside
	}
	if target, forwarded := c.Forwards[e.beside]; forwarded && !e.angled {
		return target
	}
	for _, dir := range search.Dirs {
		if name := path.Join(dir, e.spelling); g.files.IsFile(name) {
			c.notePassed(dir, e.spelling)
			return name
		}
	}
	if search.Fallback == nil || e.angled && !strings.HasPrefix(e.spelling, "../") {
		return ""
	}
	target := search.Fallback(file, e.spelling)
	if target != "" {
		c.Forwards[e.beside] = target
		c.notePassed(path.Dir(file), e.spelling)
	}
	return target
}

func (c *Closure) notePassed(dir, spelling string) {
	for rest := spelling; strings.Contains(rest, "/../"); {
		var step string
		step, rest, _ = strings.Cut(rest, "/")
		if dir = path.Join(dir, step); step != ".." && step != "." {
			c.Passed = append(c.Passed, dir)
		}
	}
}

func (g *Graph) edgesOf(file string) (fileEdges, error) {
	found, err := g.scanOf(file)
	if errors.Is(err, fs.ErrNotExist) {
		// The build reports a root that is missing, at the line that needs it.
		return fileEdges{}, nil
	} else if err != nil {
		return fileEdges{}, err
	}
	of := fileEdges{computed: found.computed}
	for _, d := range found.directives {
		if !path.IsAbs(d.spelling) {
			beside := path.Join(path.Dir(file), d.spelling)
			of.edges = append(of.edges, edge{directive: d, beside: beside, found: !d.angled && g.files.IsFile(beside)})
		} else if g.files.IsFile(d.spelling) {
			of.edges = append(of.edges, edge{directive: d, beside: d.spelling, found: true})
		}
	}
	return of, nil
}

func (g *Graph) scanOf(file string) (scanned, error) {
	read := func() (scanned, error) {
		source, err := g.files.ReadFile(file)
		return scan(source), err
	}
	if g.files.ContentID == nil {
		return read()
	}
	id, err := g.files.ContentID(file)
	if err != nil {
		return scanned{}, err
	}
	return g.scans.Do(id, read)
}
