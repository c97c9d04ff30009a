package kernels

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Bundle gathers the files of a kernel that has a manifest.
func (k *Kernel) Bundle() (*Bundle, error) {
	if err := k.checkAvailable(); err != nil {
		return nil, fmt.Errorf("kernel %s: %w", k.Name, err)
	}
	n, err := k.needs()
	if err != nil {
		return nil, fmt.Errorf("kernel %s: %w", k.Name, err)
	}
	references, err := k.references()
	if err != nil {
		return nil, fmt.Errorf("kernel %s: %w", k.Name, err)
	}
	b := &Bundle{
		Dir: k.Name, Manifest: k.Manifest, Files: map[string]BundleFile{},
		Forwards: n.Forwards, Folders: n.Passed, ReadFile: k.set.tree.ReadFile,
		kernel: k, references: references,
	}
	b.IncludeDirs, b.OutsideDirs = k.includeDirs()
	if b.Notes, err = k.notes(); err != nil {
		return nil, fmt.Errorf("kernel %s: %w", k.Name, err)
	}
	for name, target := range n.targets {
		id, err := k.set.tree.ContentID(target)
		if err != nil {
			return nil, err
		}
		b.Files[name] = BundleFile{ContentID: id, Executable: k.set.tree.Executable(target)}
	}
	return b, nil
}

// notes say what the kernel's tests leave out.
func (k *Kernel) notes() (notes []string, err error) {
	if k.isOperator() {
		unbuilt, err := k.Unbuilt()
		if unbuilt = slices.DeleteFunc(unbuilt, func(name string) bool { return !slices.Contains(k.Manifest.Sources, name) }); len(unbuilt) > 0 {
			notes = []string{"no test builds " + strings.Join(unbuilt, " or ")}
		}
		return notes, err
	}
	for _, pattern := range k.Manifest.Inputs {
		if len(k.set.matching(pattern)) == 0 {
			notes = append(notes, "input "+pattern+" matches no file, so no change there selects this kernel")
		}
	}
	return notes, nil
}

// references maps each file that a case names to itself and what it includes, less the kernel's source.
func (k *Kernel) references() (map[string][]string, error) {
	named := k.caseFiles()
	if len(named) == 0 {
		return nil, nil
	}
	own, err := k.set.graph.Reach(k.sourceRoots(), k.search())
	if err != nil {
		return nil, err
	}
	references := map[string][]string{}
	for _, name := range named {
		files := []string{name}
		if isCode(name) {
			closure, err := k.set.graph.Reach(files, k.search())
			if err != nil {
				return nil, err
			}
			files = slices.Sorted(maps.Keys(closure.Includer))
		}
		references[name] = slices.DeleteFunc(files, func(file string) bool {
			_, shared := own.Includer[file]
			return shared
		})
	}
	return references, nil
}
