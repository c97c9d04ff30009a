package adopt

import (
	"bytes"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/owners/owners/gitscan"
	"github.com/owners/owners/internal/base/paths"
	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/internal/repo/config"
	"github.com/owners/owners/kernels"
)

// manifestsDir holds the manifests of programs that have no folder to themselves.
const manifestsDir = "owners"

// newFile is a file for init to write, with its path from the root.
type newFile struct {
	name string
	data []byte
}

// proposeManifests returns a manifest for each CUDA program that has none, and what the user should be told.
func proposeManifests(repo *gitscan.Repo) (proposed []newFile, said []string, err error) {
	tree, err := repo.WorkTree()
	if err != nil || !slices.ContainsFunc(tree.Files(), isCUDA) {
		return nil, nil, err
	}
	root, err := filepath.EvalSymlinks(repo.Root())
	if err != nil {
		return nil, nil, err
	}
	db, said, err := findCompileDB(root, tree.Files())
	if err != nil {
		return nil, nil, err
	}
	existing, err := readExisting(tree)
	if err != nil {
		return nil, nil, err
	}
	finder, reached := newProgramFinder(root, tree, db), map[string]bool{}
	for _, main := range finder.mains {
		p, err := finder.complete(main)
		if err != nil {
			return nil, nil, err
		}
		for _, name := range p.files {
			reached[name] = true
		}
		if existing.covers(main) || !slices.ContainsFunc(p.units, isCUDA) {
			continue
		}
		dir := existing.folderFor(main, finder.mains)
		p.dropUntrackedFolders(tree.Files())
		data, err := p.manifest(dir)
		if err != nil {
			return nil, nil, err
		}
		proposed = append(proposed, newFile{path.Join(dir, model.ManifestFile), data})
		if len(p.flags.dropped) > 0 {
			slices.Sort(p.flags.dropped)
			said = append(said, fmt.Sprintf("the manifest of %s cannot hold these flags: %s", main, strings.Join(p.flags.dropped, ", ")))
		}
	}
	alone := slices.DeleteFunc(slices.Clone(tree.Files()), func(name string) bool { return !isCUDA(name) || reached[name] || existing.covers(name) })
	if len(alone) > 0 {
		said = append(said, fmt.Sprintf("found .cu files that no program uses: %d, such as %s; `owners scaffold` starts a manifest for one", len(alone), alone[0]))
	}
	return proposed, said, nil
}

// existingKernels is what the repository has set up already.
type existingKernels struct {
	files, exclude []string
	sources        map[string]bool
}

func readExisting(tree *gitscan.Tree) (existingKernels, error) {
	settings, _, err := config.Load(tree)
	if err != nil {
		return existingKernels{}, err
	}
	e := existingKernels{files: tree.Files(), exclude: settings.Exclude, sources: map[string]bool{}}
	set := kernels.Find(tree, kernels.Options{Exclude: settings.Exclude})
	for _, name := range set.Names() {
		k, err := set.Kernel(name)
		if err != nil {
			return e, err
		}
		sources := k.OwnSources()
		if k.Manifest != nil && len(k.Manifest.Sources) > 0 {
			sources = k.Manifest.Sources
		}
		for _, source := range sources {
			e.sources[source] = true
		}
	}
	return e, nil
}

// covers is true of a file that a kernel builds, or that the settings exclude.
func (e existingKernels) covers(name string) bool {
	return e.sources[name] || slices.ContainsFunc(e.exclude, func(pattern string) bool { return paths.Covers(pattern, name) })
}

// folderFor gives a program its own folder if it is alone there. Every file in a kernel's folder
// selects the kernel, so the root and a folder of several programs will not do.
func (e existingKernels) folderFor(main string, mains []string) string {
	dir, name := path.Dir(main), path.Base(main)
	if dir != "." && len(paths.Under(mains, dir)) == 1 && !paths.Listed(e.files, path.Join(dir, model.ManifestFile)) {
		return dir
	}
	stem := strings.TrimSuffix(main, path.Ext(main))
	if !slices.ContainsFunc(mains, func(other string) bool { return other != main && other == stem+path.Ext(other) }) {
		name = path.Base(stem)
	}
	return path.Join(dir, manifestsDir, name)
}

// dropUntrackedFolders leaves the include folders that a manifest may name.
func (p *program) dropUntrackedFolders(files []string) {
	p.flags.includeDirs = slices.DeleteFunc(p.flags.includeDirs, func(dir string) bool {
		untracked := len(paths.Under(files, dir)) == 0
		if untracked {
			p.flags.drop("-I " + dir)
		}
		return untracked
	})
}

func (p *program) manifest(dir string) ([]byte, error) {
	relative := func(names []string) (spelt []string) {
		for _, name := range names {
			name, _ = filepath.Rel(dir, name) // Both start at the root.
			spelt = append(spelt, filepath.ToSlash(name))
		}
		return spelt
	}
	text := bytes.NewBufferString("# The program passes if it exits with status 0. Use `args` or `defines` to keep its sizes small.\n")
	encoder := yaml.NewEncoder(text)
	encoder.SetIndent(2)
	err := encoder.Encode(struct {
		Target  model.Target      `yaml:"target"`
		Arch    string            `yaml:"arch,omitempty"`
		Program []string          `yaml:"program,flow"`
		Include []string          `yaml:"include,flow,omitempty"`
		Defines map[string]string `yaml:"defines,omitempty"`
	}{model.CUDA, p.flags.arch(), relative(p.units), relative(p.flags.includeDirs), p.flags.defines})
	return text.Bytes(), err
}
