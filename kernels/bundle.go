package kernels

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/owners/owners/internal/bundle"
	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/internal/sealed"
)

// source is the side of a kernel that the simulators and the gate see.
type source struct{ *Kernel }

type sealedSource = sealed.Part[bundle.Source]

func (k source) Manifest() *model.Manifest { return k.manifest }

func (k source) Bundle() (*bundle.Bundle, error) {
	n, err := k.needs()
	if err != nil {
		return nil, fmt.Errorf("kernel %s: %w", k.Name, err)
	}
	judges, err := k.judges()
	if err != nil {
		return nil, fmt.Errorf("kernel %s: %w", k.Name, err)
	}
	b := &bundle.Bundle{
		Dir: k.Name, Manifest: k.manifest, Files: map[string]bundle.File{},
		Forwards: n.Forwards, Folders: n.Passed, ReadFile: k.set.tree.ReadFile,
		JudgesOf: func(c *model.Case) []string {
			var files []string
			for _, name := range k.filesOf(c) {
				files = append(files, judges[name]...)
			}
			return files
		},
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
		b.Files[name] = bundle.File{ContentID: id, Executable: k.set.tree.Executable(target)}
	}
	return b, nil
}

// notes say what the kernel's tests leave out.
func (k source) notes() (notes []string, err error) {
	if k.manifest == nil {
		return nil, nil
	}
	if k.isOperator() {
		unbuilt, err := k.Unbuilt()
		if unbuilt = slices.DeleteFunc(unbuilt, func(name string) bool { return !slices.Contains(k.manifest.Sources, name) }); len(unbuilt) > 0 {
			notes = []string{"no test builds " + strings.Join(unbuilt, " or ")}
		}
		return notes, err
	}
	for _, pattern := range k.manifest.Inputs {
		if len(k.set.matching(pattern)) == 0 {
			notes = append(notes, "input "+pattern+" matches no file, so no change there selects this kernel")
		}
	}
	return notes, nil
}

// judges maps each file that a case names to itself and what it includes, less the kernel's source.
func (k *Kernel) judges() (map[string][]string, error) {
	named := k.caseFiles()
	if len(named) == 0 {
		return nil, nil
	}
	own, err := k.set.graph.Reach(k.sourceRoots(), k.search())
	if err != nil {
		return nil, err
	}
	judges := map[string][]string{}
	for _, name := range named {
		files := []string{name}
		if isCode(name) {
			closure, err := k.set.graph.Reach(files, k.search())
			if err != nil {
				return nil, err
			}
			files = slices.Sorted(maps.Keys(closure.Includer))
		}
		judges[name] = slices.DeleteFunc(files, func(file string) bool {
			_, shared := own.Includer[file]
			return shared
		})
	}
	return judges, nil
}
