package kernels

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/owners/owners/internal/base/includes"
	"github.com/owners/owners/internal/base/paths"
	"github.com/owners/owners/internal/cann"
	"github.com/owners/owners/internal/model"
)

// needs is every file that a kernel's results can depend on. A change to one selects the kernel,
// and nothing else is there when it is built and run.
type needs struct {
	*includes.Closure
	// targets maps each file to the one that holds its contents: itself, or the end of a link.
	targets map[string]string
}

func (k *Kernel) findNeeds() (*needs, error) {
	closure, err := k.set.graph.Reach(k.codeRoots(), k.search())
	if err != nil {
		return nil, err
	}
	if host := k.hostCode(); host != nil {
		further, err := k.set.graph.Reach(host.Units(), k.set.operators.HostSearch(k.Name))
		if err != nil {
			return nil, err
		}
		closure.Add(further)
	}
	n := &needs{Closure: closure, targets: map[string]string{}}
	for _, name := range slices.Concat(closure.Files, k.declaredFiles()) {
		k.set.addNeed(n, name, 0)
	}
	if closure.Computed != "" {
		for _, name := range k.set.tree.Files() {
			if isCode(name) {
				k.set.addNeed(n, name, 0)
			}
		}
	}
	return n, nil
}

// hostCode is nil unless the kernel is an operator that has some.
func (k *Kernel) hostCode() *model.HostCode {
	op, _ := kindOf[model.Operator](k)
	return op.Host
}

// maxLinkDepth ends the walk through a link to a folder above itself.
const maxLinkDepth = 3

// addNeed adds a file, or what lies in a linked folder. A link that leads nowhere or out of the
// repository is left out, so whatever reads it fails.
func (s *Set) addNeed(n *needs, name string, depth int) {
	target, err := s.tree.RealPath(name)
	switch {
	case err != nil:
	case s.lists(target):
		n.targets[name] = target
	case depth < maxLinkDepth && target != ".":
		for _, file := range paths.Under(s.tree.Files(), target) {
			s.addNeed(n, name+strings.TrimPrefix(file, target), depth+1)
		}
	}
}

// sourceRoots are the translation units of the kernel itself.
func (k *Kernel) sourceRoots() []string {
	if k.Manifest == nil {
		return nil
	}
	return slices.Clone(k.Manifest.Sources)
}

// codeRoots adds the code that tests the kernel.
func (k *Kernel) codeRoots() []string {
	roots := k.sourceRoots()
	if op, _ := kindOf[model.Operator](k); op.UnitTest != nil {
		roots = slices.Concat(roots, op.UnitTest.Sources, op.UnitTest.Headers)
	}
	if _, isShell := kindOf[model.Shell](k); isShell {
		// What the command compiles is unknown, so any code that it is given may be.
		return k.set.codeAmong(k.declaredFiles())
	}
	return append(roots, k.set.codeAmong(k.caseFiles())...)
}

func (s *Set) codeAmong(files []string) []string {
	return slices.DeleteFunc(files, func(name string) bool { return !isCode(name) || s.checkFile(name) != nil })
}

// declaredFiles are what the kernel needs without including it.
func (k *Kernel) declaredFiles() []string {
	var files []string
	if k.isOperator() {
		files = k.ownFiles(path.Join(k.Name, cann.KernelDir))
		for _, file := range k.ownFiles(path.Join(k.Name, cann.TestsDir)) {
			if !cann.TestsHostSide(file) || k.hostCode() != nil && cann.IsTilingTestData(file) {
				files = append(files, file)
			}
		}
	} else {
		files = k.ownFiles(k.Name)
	}
	if k.Manifest == nil {
		return files
	}
	for _, pattern := range k.Manifest.Inputs {
		files = append(files, k.set.matching(pattern)...)
	}
	return slices.Concat(files, k.caseFiles(), k.scripts())
}

// scripts lists the files that a command kernel mentions.
func (k *Kernel) scripts() []string {
	shell, _ := kindOf[model.Shell](k)
	return k.namedIn(shell.Run)
}

// matching lists what an input's glob covers. Documents count only if it matches them by name.
func (s *Set) matching(pattern string) []string {
	dir, _ := doublestar.SplitPattern(pattern)
	var files []string
	for _, file := range paths.Under(s.tree.Files(), dir) {
		if paths.Covers(pattern, file) && (!isDocument(file) || path.Ext(pattern) != "" && path.Ext(pattern) == path.Ext(file)) {
			files = append(files, file)
		}
	}
	return files
}

// caseFiles lists the data, references and scripts that the manifest's cases name.
func (k *Kernel) caseFiles() []string {
	if k.Manifest == nil {
		return nil
	}
	var files []string
	for _, spec := range k.Manifest.Function().Cases {
		for _, sample := range spec.Samples {
			files = append(files, k.filesOf(sample.Case)...)
		}
	}
	slices.Sort(files)
	return slices.Compact(files)
}

func (k *Kernel) filesOf(c *model.Case) []string {
	files := c.Files()
	for _, arg := range c.Args {
		if arg.Expect != nil && arg.Expect.Judge == model.ByCommand {
			// What the command reads is unknown, so it may be any script or data beside the kernel.
			beside := slices.DeleteFunc(k.ownFiles(k.Name), func(name string) bool { return isCode(name) || name == k.Manifest.Path })
			files = slices.Concat(files, k.namedIn(arg.Expect.Command), beside)
		}
	}
	return files
}

// namedIn lists the files that a shell command mentions, so that a script need not be an input too.
func (k *Kernel) namedIn(command string) []string {
	var files []string
	for _, word := range strings.FieldsFunc(command, func(r rune) bool { return strings.ContainsRune(" \t\n\"';&|<>()=", r) }) {
		if name := path.Join(k.Name, word); k.set.lists(name) {
			files = append(files, name)
		}
	}
	return files
}
