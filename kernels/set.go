// Package kernels finds a repository's kernels, the files that each depends on, and those that a
// change affects.
package kernels

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"sync"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/gitscan"
	"github.com/owners/owners/internal/base/includes"
	"github.com/owners/owners/internal/base/paths"
	"github.com/owners/owners/internal/cann"
	"github.com/owners/owners/internal/model"
)

// Tree is one revision of a repository. A *gitscan.Tree is one; its Checkout also has the files of submodules.
type Tree interface {
	// Files lists every file, sorted.
	Files() []string
	ReadFile(name string) ([]byte, error)
	// ContentID is equal for files with equal contents, in any tree of the repository.
	ContentID(name string) (string, error)
	Executable(name string) bool
	// RealPath resolves symbolic links. It fails for a name that leads nowhere or out of the tree.
	RealPath(name string) (string, error)
}

// Options are the repository's settings that bear on kernels.
type Options struct {
	// Root is the work tree's folder. An include folder that the tree does not hold is read from there.
	Root string
	// IncludeDirs are searched by every kernel: relative to the repository root, or absolute.
	IncludeDirs []string
	// Exclude holds folders and globs in which no kernel is looked for.
	Exclude []string
}

// Set is the kernels of one tree. It reads sources only when asked, and is safe for concurrent use.
type Set struct {
	tree      Tree
	options   Options
	names     []string
	graph     *includes.Graph
	operators *cann.Reader
	// opbaseDirs are include folders of every operator.
	opbaseDirs func() []string
	// foreign holds the files called kernel.yaml that belong to other tools.
	foreign map[string]bool
	// loaded maps a name to the function that loads that kernel once.
	loaded map[string]func() (*Kernel, error)
}

// Find returns the kernels of a tree: each folder with a kernel.yaml and, outside tests/, each
// Ascend operator's folder whose op_kernel/ holds a .cpp file.
func Find(tree Tree, options Options) *Set { return newSet(tree, options, nil) }

// At returns the kernels of another revision. Files that the two share are read once.
func (s *Set) At(tree Tree) *Set { return newSet(tree, s.options, s.graph) }

func newSet(tree Tree, options Options, other *includes.Graph) *Set {
	graph := includes.New(throughLinks(tree), other)
	s := &Set{
		tree: tree, options: options, foreign: foreignManifests(tree),
		graph: graph, operators: cann.NewReader(tree, graph),
		loaded: map[string]func() (*Kernel, error){},
	}
	s.opbaseDirs = sync.OnceValue(s.findOpbase)
	s.names = folders(tree.Files(), options.Exclude, s.foreign)
	for _, name := range s.names {
		s.loaded[name] = sync.OnceValues(func() (*Kernel, error) { return s.load(name) })
	}
	return s
}

// Names lists the kernels by their folders, sorted.
func (s *Set) Names() []string { return slices.Clone(s.names) }

// Kernel returns the kernel in a folder, or nil if there is none.
func (s *Set) Kernel(name string) (*Kernel, error) {
	if load := s.loaded[name]; load != nil {
		return load()
	}
	return nil, nil
}

func (s *Set) load(name string) (*Kernel, error) {
	k := s.newKernel(name)
	file := path.Join(name, model.ManifestFile)
	if k.isOperator() {
		var err error
		k.Manifest, err = s.operators.Manifest(name)
		if bad, ok := errors.AsType[*cann.FileError](err); ok {
			k.Findings, err = []finding.Finding{finding.Syntax.At(bad.File, bad.Line, bad.Reason)}, nil
		}
		return k, err
	}
	if err := s.checkFile(file); err != nil {
		k.Findings = []finding.Finding{finding.Syntax.At(file, 0, err.Error())}
		return k, nil
	}
	data, err := s.tree.ReadFile(file)
	if err != nil {
		return nil, err
	}
	k.Manifest, k.Findings = model.ParseManifest(file, data, s.checkFile)
	return k, nil
}

func (s *Set) lists(name string) bool { return paths.Listed(s.tree.Files(), name) }

// checkFile explains why a name that a manifest gives is not a file of the repository.
func (s *Set) checkFile(name string) error {
	target, err := s.tree.RealPath(name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return fmt.Errorf("%s is not in the repository; if it is new, `git add` it", name)
	case errors.Is(err, gitscan.ErrUnavailable):
		return nil // That is the machine's fault, and an error only if the kernel is to be run.
	case err != nil:
		return err
	case !s.lists(target):
		return fmt.Errorf("%s is a folder, not a file", name)
	default:
		return nil
	}
}
