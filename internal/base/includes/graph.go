// Package includes follows #include lines through a repository. The selection of kernels and their
// builds both rest on it, so that the two cannot disagree about which header is meant.
package includes

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"
	"sync"

	"github.com/owners/owners/internal/base/memo"
)

// Tree is one revision of a repository.
type Tree interface {
	Files() []string
	ReadFile(name string) ([]byte, error)
	ContentID(name string) (string, error)
	RealPath(name string) (string, error)
}

// Graph resolves the includes of one tree. It is safe for concurrent use.
type Graph struct {
	tree  Tree
	files func() map[string]struct{}
	flat  func() *flatLayout
	// scans maps a content ID to its scan, and edges a file's name to its edges.
	scans *memo.Map[string, scanned]
	edges memo.Map[string, fileEdges]
}

// New returns the graph of a tree. If other is not nil, files that are the same in both are read once.
func New(tree Tree, other *Graph) *Graph {
	g := &Graph{tree: tree, scans: &memo.Map[string, scanned]{}}
	if other != nil {
		g.scans = other.scans
	}
	g.files = sync.OnceValue(func() map[string]struct{} {
		files := make(map[string]struct{}, len(tree.Files()))
		for _, name := range tree.Files() {
			files[name] = struct{}{}
		}
		return files
	})
	g.flat = sync.OnceValue(func() *flatLayout { return newFlatLayout(tree.Files(), g.isFile) })
	return g
}

// isFile also accepts a name that leads to a file through symbolic links.
func (g *Graph) isFile(name string) bool {
	if !fs.ValidPath(name) {
		return false
	}
	target, err := g.tree.RealPath(name)
	_, listed := g.files()[target]
	return err == nil && listed
}

// Search says where one kernel's includes are looked for, after the including file's own folder.
type Search struct {
	// Dirs are folders of the repository that the compiler is given.
	Dirs []string
	// Operator, the folder of an Ascend kernel, adds the rules of the vendor's flat layout.
	Operator string
	// Outside reports whether a folder outside the repository has a header.
	Outside func(spelling string) bool
}

// Closure is everything that some sources include.
type Closure struct {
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
	c := &Closure{Includer: map[string]string{}, Forwards: map[string]string{}}
	var queue []string
	visit := func(name, includer string) {
		if _, seen := c.Includer[name]; !seen {
			c.Includer[name] = includer
			queue = append(queue, name)
		}
	}
	for _, root := range roots {
		visit(root, "")
	}
	for ; len(queue) > 0; queue = queue[1:] {
		file := queue[0]
		of, err := g.edges.Do(file, func() (fileEdges, error) { return g.edgesOf(file) })
		if err != nil {
			return nil, fmt.Errorf("following the includes of %s: %w", file, err)
		}
		if of.computed && c.Computed == "" {
			c.Computed = file
		}
		for _, e := range of.edges {
			if target := g.resolve(file, e, search, c); target != "" {
				visit(target, file)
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
		if name := path.Join(dir, e.spelling); g.isFile(name) {
			c.notePassed(dir, e.spelling)
			return name
		}
	}
	if search.Operator == "" || e.angled && !strings.HasPrefix(e.spelling, "../") {
		return ""
	}
	target := g.flat().resolve(file, e.spelling, search)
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
			of.edges = append(of.edges, edge{directive: d, beside: beside, found: !d.angled && g.isFile(beside)})
		}
	}
	return of, nil
}

func (g *Graph) scanOf(file string) (scanned, error) {
	target, err := g.tree.RealPath(file)
	if err != nil {
		return scanned{}, err
	}
	id, err := g.tree.ContentID(target)
	if err != nil {
		return scanned{}, err
	}
	return g.scans.Do(id, func() (scanned, error) {
		source, err := g.tree.ReadFile(target)
		return scan(source), err
	})
}
