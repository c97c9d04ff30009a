package kernels

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"path"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/owners/owners/internal/base/paths"
	"github.com/owners/owners/internal/cann"
	"github.com/owners/owners/internal/model"
)

// Selection is a kernel that a change affects. Base is nil for a new kernel, and Head for one that
// the change removes.
type Selection struct {
	Base, Head *Kernel
	// Because holds, for each changed file that reaches the kernel, the chain by which it does.
	Because []string

	baseSet, headSet *Set
	// sources says where head has the code of a kernel that it no longer declares.
	sources map[string]string
}

// Name is the kernel's folder at head or, if it is gone, at the base.
func (s Selection) Name() string { return cmp.Or(s.Head, s.Base).Name }

// maxReasons keeps a sweeping change from listing thousands of files for each kernel.
const maxReasons = 5

// Affected returns the kernels that changed files reach, at the base or at head, sorted by name.
// With a nil base it goes by head alone.
func Affected(base, head *Set, changed []string) ([]Selection, error) {
	c := change{paths: map[string]bool{}, onlyDocuments: true, hasBase: base != nil}
	for _, name := range changed {
		c.paths[name] = true
		c.onlyDocuments, c.hasCode = c.onlyDocuments && isDocument(name), c.hasCode || isCode(name)
		c.movesFiles = c.movesFiles || base != nil && base.lists(name) != head.lists(name)
		c.movesMissingSubmodule = c.movesMissingSubmodule || head.unavailable(name) != nil || base != nil && base.unavailable(name) != nil
	}
	pairs := pairUp(base, head)
	if c.onlyDocuments && !slices.ContainsFunc(changed, cann.OnKernelSide) {
		// No operator needs such a document, and finding one's host code reads many files.
		pairs = slices.DeleteFunc(pairs, func(p pair) bool { return !head.lists(path.Join(p.head, model.ManifestFile)) })
	}
	if base != nil && !c.movesMissingSubmodule && !slices.ContainsFunc(changed, func(name string) bool { return !head.lists(name) || cann.SetsUpOperators(name) }) {
		pairs = c.withoutUnreached(head, pairs, changed)
	}
	selections, err := selectEach(base, head, pairs, c.reasons)
	return slices.DeleteFunc(selections, func(s Selection) bool { return len(s.Because) == 0 }), err
}

// withoutUnreached drops the operators that head alone shows to be unaffected, which saves loading
// them at the base. That holds for a change that deletes no file and edits no shared settings.
func (c change) withoutUnreached(head *Set, pairs []pair, changed []string) []pair {
	// An edit to host code can also end its being a library of an operator that uses its folder.
	var hostDirs []string
	for _, name := range changed {
		if dir, ok := cann.HostDirOf(name); ok {
			hostDirs = append(hostDirs, dir)
		}
	}
	unreached := make([]bool, len(pairs))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, p := range pairs {
		group.Go(func() error {
			k, err := head.Kernel(p.head)
			if err != nil || k == nil || p.base != p.head || !k.isOperator() || k.Manifest == nil || slices.ContainsFunc(changed, func(name string) bool { return paths.Within(name, k.Name) }) {
				return nil //nolint:nilerr // The full selection meets the error again, and returns it.
			}
			reasons := map[string]string{}
			if c.explain(k, reasons) == nil && len(reasons) == 0 {
				n, err := k.needs()
				unreached[i] = err == nil && !slices.ContainsFunc(n.Files, func(name string) bool {
					return slices.ContainsFunc(hostDirs, func(dir string) bool { return paths.Within(name, dir) })
				})
			}
			return nil
		})
	}
	_ = group.Wait()
	var kept []pair
	for i, p := range pairs {
		if !unreached[i] {
			kept = append(kept, p)
		}
	}
	return kept
}

// All returns every kernel of head and of the base, which may be nil, sorted by name.
func All(base, head *Set) ([]Selection, error) {
	return selectEach(base, head, pairUp(base, head), func(Selection) ([]string, error) { return nil, nil })
}

func selectEach(base, head *Set, pairs []pair, reasons func(Selection) ([]string, error)) ([]Selection, error) {
	selections := make([]Selection, len(pairs))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, pair := range pairs {
		group.Go(func() (err error) {
			s := &selections[i]
			s.baseSet, s.headSet, s.sources = base, head, pair.sources
			if s.Head, err = head.Kernel(pair.head); err == nil && base != nil {
				s.Base, err = base.Kernel(pair.base)
			}
			if err == nil {
				s.Because, err = reasons(*s)
			}
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	slices.SortFunc(selections, func(a, b Selection) int { return strings.Compare(a.Name(), b.Name()) })
	return selections, nil
}

type change struct {
	paths         map[string]bool
	onlyDocuments bool
	hasCode       bool
	hasBase       bool
	// movesFiles is set if a file is added or deleted. Otherwise includes resolve alike in both
	// revisions, so the first changed file on any chain of the base is on a chain of head too.
	movesFiles bool
	// movesMissingSubmodule is set if a submodule changes whose files this clone cannot list.
	movesMissingSubmodule bool
}

func (c change) reasons(s Selection) ([]string, error) {
	reasons := map[string]string{}
	if s.Head != nil {
		if err := c.explain(s.Head, reasons); err != nil {
			return nil, err
		}
	}
	if s.Base != nil && (c.movesFiles || c.movesMissingSubmodule) {
		if err := c.explain(s.Base, reasons); err != nil {
			return nil, err
		}
	}
	if len(reasons) == 0 && c.hasBase && !sameManifest(s.Base, s.Head) {
		return []string{"the settings that it is built with changed"}, nil
	}
	return listed(reasons), nil
}

// sameManifest catches a change to what an operator's manifest is derived from, such as its entry
// in a file of settings that every operator shares.
func sameManifest(base, head *Kernel) bool {
	if base == nil || head == nil {
		return false
	}
	before, errBefore := json.Marshal(base.Manifest)
	after, errAfter := json.Marshal(head.Manifest)
	return errBefore == nil && errAfter == nil && string(before) == string(after)
}

// explain adds a reason for each changed file that reaches the kernel and has none yet.
func (c change) explain(k *Kernel, reasons map[string]string) error {
	add := func(file, reason string) {
		if reasons[file] == "" {
			reasons[file] = reason
		}
	}
	if k.Manifest == nil && c.mayReachUnreadable(k) {
		add(k.Findings[0].File, k.Findings[0].File+" cannot be read")
	}
	if c.onlyDocuments && !slices.ContainsFunc(k.declaredFiles(), func(name string) bool { return c.paths[name] }) {
		// No source includes a document, so none need be read.
		return nil
	}
	if c.movesMissingSubmodule {
		missing, _ := k.missingPlaces() // The same includes are followed next.
		if i := slices.IndexFunc(missing, func(name string) bool { return c.changesFolderAbove(name + "/.") }); i >= 0 {
			add(missing[i], "the submodule that holds "+missing[i]+" changed")
			return nil
		}
	}
	n, err := k.needs()
	if err != nil {
		return fmt.Errorf("kernel %s: %w", k.Name, err)
	}
	for name, target := range n.targets {
		if c.paths[name] {
			add(name, n.chain(name, k))
		} else if name != target && (c.paths[target] || c.changesFolderAbove(name)) {
			add(name, n.chain(name, k)+" -> "+target)
		}
	}
	return nil
}

// mayReachUnreadable is true of a change that a kernel may depend on, whatever its manifest was meant to say.
func (c change) mayReachUnreadable(k *Kernel) bool {
	file := k.Findings[0].File
	if c.hasCode || c.paths[file] || c.onlyDocuments {
		return !c.onlyDocuments
	}
	text, err := k.set.tree.ReadFile(file)
	return err != nil || bytes.Contains(text, []byte(".."))
}

// changesFolderAbove is true where a folder on the way to name is a changed link or submodule.
func (c change) changesFolderAbove(name string) bool { return paths.InAny(name, c.paths) }

// chain shows how the kernel reaches a file, from the source that it starts at.
func (n *needs) chain(name string, k *Kernel) string {
	if _, included := n.Includer[name]; !included && n.Computed != "" && !slices.Contains(k.declaredFiles(), name) {
		return n.chain(n.Computed, k) + " -> (an include by macro) " + name
	}
	chain := name
	for includer := n.Includer[name]; includer != ""; includer = n.Includer[includer] {
		chain = includer + " -> " + chain
	}
	return chain
}

func listed(reasons map[string]string) []string {
	list := slices.Sorted(maps.Values(reasons))
	if len(list) > maxReasons {
		return append(list[:maxReasons-1], fmt.Sprintf("%d more changed files", len(list)-maxReasons+1))
	}
	return list
}
