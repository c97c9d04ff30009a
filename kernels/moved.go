package kernels

import (
	"path"
	"slices"

	"github.com/owners/owners/internal/base/paths"
	"github.com/owners/owners/internal/model"
)

// pair is one kernel's folder in each revision, or "" where it is absent.
type pair struct {
	base, head string
	// sources says where head has the sources of a kernel that it no longer declares.
	sources map[string]string
}

// pairUp follows a kernel whose folder moved, so that it keeps its old findings and its reference.
func pairUp(base, head *Set) []pair {
	var gone, arrived []string
	if base != nil {
		gone = slices.DeleteFunc(base.Names(), func(name string) bool { return head.loaded[name] != nil })
		arrived = slices.DeleteFunc(head.Names(), func(name string) bool { return base.loaded[name] != nil })
	}
	origins, movedAway, movedHere := followFolders(base, head, gone, arrived), map[string]bool{}, map[string]bool{}
	var pairs []pair
	for _, name := range head.names {
		from, moved := origins[name]
		if movedAway[from], movedHere[name] = true, moved; !moved {
			from = name
		}
		pairs = append(pairs, pair{base: from, head: name})
	}
	if gone = slices.DeleteFunc(gone, func(name string) bool { return movedAway[name] }); len(gone) == 0 {
		return pairs
	}
	added := newSimilarIndex()
	for _, file := range head.tree.Files() {
		if isCode(file) && !base.lists(file) && !paths.InAny(file, movedHere) {
			added.add(file, head.fingerprint(file, []string{file}, []string{path.Base(path.Dir(file))}))
		}
	}
	for _, name := range gone {
		pairs = append(pairs, pair{base: name, sources: followSources(base, head, name, added)})
	}
	return pairs
}

// followFolders maps each kernel that arrived to the one that it was at the base, if any.
func followFolders(base, head *Set, gone, arrived []string) map[string]string {
	origins := map[string]string{}
	if len(gone) == 0 || len(arrived) == 0 {
		return origins
	}
	index, prints := newSimilarIndex(), map[string]fingerprint{}
	for _, name := range gone {
		index.add(name, base.kernelFingerprint(name))
	}
	for _, name := range arrived {
		prints[name] = head.kernelFingerprint(name)
	}
	// The closest pairs go first, so that a new kernel does not take the place of one that moved.
	for _, least := range []float64{1 + sameNameBonus, 1, 0.75, minSimilarity} {
		for _, name := range arrived {
			if origins[name] != "" {
				continue
			}
			if from := index.take(prints[name], least); from != "" {
				origins[name] = from
			}
		}
	}
	return origins
}

// kernelFingerprint covers what a kernel does. Manifests and tests are much alike in unrelated kernels.
func (s *Set) kernelFingerprint(name string) fingerprint {
	k, err := s.Kernel(name)
	if err != nil {
		return fingerprint{} // The selection reports the error.
	}
	files := k.OwnSources()
	if _, isShell := kindOf[model.Shell](k); isShell || k.Manifest == nil {
		files = k.ownFiles(name)
	}
	return s.fingerprint(name, files, k.ownNames())
}

func (k *Kernel) ownNames() []string {
	names := []string{path.Base(k.Name)}
	if k.Manifest != nil && k.Manifest.Function().Entry != "" {
		names = append(names, k.Manifest.Function().Entry)
	}
	return names
}

// followSources finds a removed kernel's code at head: in place, or among the files that the change adds.
func followSources(base, head *Set, name string, added *similarIndex) map[string]string {
	k, err := base.Kernel(name)
	if err != nil {
		return nil // The selection reports the error.
	}
	code := k.sourceRoots()
	if _, isShell := kindOf[model.Shell](k); isShell {
		code = k.ownFiles(name)
	}
	found := map[string]string{}
	for _, file := range code {
		if head.lists(file) {
			found[file] = file
		} else if len(added.prints) > 0 && isCode(file) {
			// A name such as main.cu says nothing, so no bonus counts.
			if moved := added.take(base.fingerprint("", []string{file}, k.ownNames()), minSimilarity); moved != "" {
				found[file] = moved
			}
		}
	}
	return found
}

// Remains reports whether the kernel's code is still in the repository, with or without a manifest.
func (s Selection) Remains() bool { return s.Head != nil || len(s.sources) > 0 }
