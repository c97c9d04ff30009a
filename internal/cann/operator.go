package cann

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/owners/owners/internal/base/includes"
	"github.com/owners/owners/internal/base/memo"
	"github.com/owners/owners/internal/base/paths"
	"github.com/owners/owners/internal/model"
)

// Tree is one revision of a repository.
type Tree interface {
	// Files lists every file, sorted.
	Files() []string
	ReadFile(name string) ([]byte, error)
}

// Reader derives manifests from the operators of one tree. It is safe for concurrent use.
type Reader struct {
	tree     Tree
	files    []string
	shared   func() sharedTests
	script   func() (testScript, error)
	settings func() (syncSettings, error)

	graph *includes.Graph
	// Flat resolves the includes of kernels.
	Flat        func() *FlatLayout
	hostFolders func() map[string][]string
	units       memo.Map[string, hostUnit]
}

// NewReader reads nothing until a manifest is asked for.
func NewReader(tree Tree, graph *includes.Graph) *Reader {
	r := &Reader{tree: tree, files: tree.Files(), graph: graph}
	r.Flat = sync.OnceValue(func() *FlatLayout { return NewFlatLayout(r.files, graph.IsFile) })
	r.hostFolders = sync.OnceValue(r.findHostFolders)
	r.shared = sync.OnceValue(r.findSharedTests)
	r.script = sync.OnceValues(r.readTestScript)
	r.settings = sync.OnceValues(r.readSyncSettings)
	return r
}

// FileError says that a file of the operator or of the repository's settings cannot be understood.
type FileError struct {
	File string
	// Line is zero where it is unknown.
	Line   int
	Reason string
}

func (e *FileError) Error() string { return fmt.Sprintf("%s: %s", e.File, e.Reason) }

// Manifest describes the operator in dir. Sources lists all its kernel's translation units, built
// by a test or not. UnitTest is nil unless a CMake call declares tests and there are some.
func (r *Reader) Manifest(dir string) (*model.Manifest, error) {
	m := &model.Manifest{
		Path:    dir,
		Target:  model.Ascend,
		Kind:    model.Operator{},
		Archs:   []string{newestChip},
		Sources: r.below(path.Join(dir, KernelDir), ".cpp"),
	}
	if len(m.Sources) == 0 {
		return m, nil
	}
	m.Path = m.Sources[0]
	op := operator{Reader: r, dir: dir, name: path.Base(dir), kernels: m.Sources}
	op.tests = r.below(path.Join(dir, KernelTestsDir), ".cpp")
	definition := op.definition()
	if len(op.tests) == 0 && definition == "" {
		return m, nil
	}
	if err := op.readCommands(); err != nil {
		return nil, err
	}
	var kind model.Operator
	suites, declaredIn, err := op.suites()
	if err == nil && len(suites) > 0 {
		m.Path = declaredIn
		kind.UnitTest, err = op.attach(m, suites)
	}
	if err == nil && definition != "" {
		kind.Host, err = op.hostCode(definition)
	}
	m.Kind = kind
	return m, err
}

// operator is a folder with kernel sources, and with tests or host code.
type operator struct {
	*Reader
	dir, name      string
	kernels, tests []string
	commands       []command
}

func (op *operator) readCommands() error {
	lists := []string{path.Join(op.dir, cmakeFile), path.Join(op.dir, hostDir, cmakeFile), path.Join(op.dir, KernelDir, cmakeFile)}
	for _, file := range append(lists, op.below(path.Join(op.dir, KernelTestsDir), "/"+cmakeFile)...) {
		if !op.has(file) {
			continue
		}
		text, err := op.tree.ReadFile(file)
		if err != nil {
			return err
		}
		commands, err := parseCMake(file, string(text))
		if err != nil {
			return err
		}
		op.commands = append(op.commands, commands...)
	}
	return nil
}

// callsFor lists the calls of the named functions that apply to chip.
func (op *operator) callsFor(chip string, names ...string) []command {
	var calls []command
	for _, c := range op.commands {
		if !slices.Contains(names, c.name) || !c.reachedFor(chip) {
			continue
		}
		units := slices.Concat(c.after("COMPUTE_UNITS"), c.after("COMPUTE_UNIT"))
		if len(units) == 0 || slices.Contains(chipsIn(units), chip) {
			calls = append(calls, c)
		}
	}
	return calls
}

// attach puts the suites in the manifest, with the further files that they need.
func (op *operator) attach(m *model.Manifest, suites []model.Suite) (*model.UnitTest, error) {
	shared := op.shared()
	unit := &model.UnitTest{Suites: suites, Helpers: shared.helpers, WorkDir: shared.workDir}
	m.Archs = nil
	var inputs []string
	for i := range suites {
		suite := &suites[i]
		var err error
		if suite.AutoSync, err = op.autoSync(suite.Arch); err != nil {
			return nil, err
		}
		m.Archs = append(m.Archs, suite.Arch)
		unit.Sources = append(unit.Sources, suite.Tests...)
		unit.Headers = append(unit.Headers, suite.Includes...)
		inputs = append(inputs, suite.HostTiling...)
	}
	data, err := op.borrowedData(sortedSet(unit.Sources))
	if err != nil {
		return nil, err
	}
	m.Inputs = sortedSet(append(inputs, data...))
	m.Archs = sortedSet(m.Archs)
	unit.Sources = sortedSet(append(unit.Sources, shared.helpers...))
	unit.Headers = sortedSet(unit.Headers)
	return unit, nil
}

func (op *operator) contains(file string) bool { return paths.Within(file, op.dir) }

func (r *Reader) has(file string) bool { return paths.Listed(r.files, file) }

func (r *Reader) hasFolder(dir string) bool { return len(paths.Under(r.files, dir)) > 0 }

// below lists the files at any depth in dir whose paths end with suffix.
func (r *Reader) below(dir, suffix string) []string {
	var found []string
	for _, file := range paths.Under(r.files, dir) {
		if strings.HasSuffix(file, suffix) {
			found = append(found, file)
		}
	}
	return found
}

func sortedSet(names []string) []string {
	return slices.Compact(slices.Sorted(slices.Values(names)))
}
