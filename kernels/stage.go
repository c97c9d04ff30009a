package kernels

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/internal/system/cache"
)

// BundleFile is one file of a bundle. A symbolic link appears as the file that it leads to.
type BundleFile struct {
	ContentID  string
	Executable bool
}

// Bundle is all that one kernel is built from, with paths from the repository root.
//
// Base and head are built the same way, from a copy of it. A build therefore cannot depend on a file
// that the selection and the cache do not know of, and cannot write in the user's tree.
type Bundle struct {
	// Dir is the kernel's folder.
	Dir      string
	Manifest *model.Manifest
	Files    map[string]BundleFile
	// Forwards maps the place where a compiler looks for a header to the file that is meant.
	Forwards map[string]string
	// Folders must exist even if they are empty.
	Folders []string
	// IncludeDirs lie in the repository; OutsideDirs are absolute.
	IncludeDirs []string
	OutsideDirs []string `json:"-"`
	// Notes say what the kernel's tests leave out.
	Notes []string

	ReadFile func(name string) ([]byte, error) `json:"-"`
	kernel   *Kernel
	// references maps each file that a case names to itself and what only it includes.
	references map[string][]string
}

// Digest identifies the bundle's contents, apart from what OutsideDirs hold.
func (b *Bundle) Digest() (cache.Key, error) {
	encoded, err := json.Marshal(b)
	return cache.NewKey(string(encoded)), err
}

// Definition identifies what a case asks of the kernel, wherever it stands in the manifest.
func (b *Bundle) Definition(sample model.Sample) cache.Key {
	parts := []string{sample.Launch.Fingerprint()}
	for _, named := range b.kernel.filesOf(sample.Case) {
		for _, name := range b.references[named] {
			parts = append(parts, b.Files[name].ContentID)
		}
	}
	return cache.NewKey(parts...)
}

// Stage writes the bundle below dir, and returns the folder that stands for the repository root.
func (b *Bundle) Stage(dir string) (root string, err error) {
	// A flat-layout include may climb above the root, and its forward must still land below dir.
	climb := 0
	for _, place := range slices.Concat(slices.Collect(maps.Keys(b.Forwards)), b.Folders) {
		climb = max(climb, strings.Count(place+"/", "../"))
	}
	root = filepath.Join(dir, strings.Repeat("_/", climb), "repository")
	for _, folder := range slices.Concat([]string{b.Dir}, b.IncludeDirs, b.Folders) {
		if err := os.MkdirAll(filepath.Join(root, folder), 0o750); err != nil {
			return "", err
		}
	}
	for name, file := range b.Files {
		data, err := b.ReadFile(name)
		if err == nil {
			err = write(filepath.Join(root, name), data, file.Executable)
		}
		if err != nil {
			return "", fmt.Errorf("copying %s: %w", name, err)
		}
	}
	for place, target := range b.Forwards {
		forward := `#include "` + filepath.Join(root, target) + "\"\n"
		if err := write(filepath.Join(root, place), []byte(forward), false); err != nil {
			return "", err
		}
	}
	return root, nil
}

func write(name string, data []byte, executable bool) error {
	if err := os.MkdirAll(filepath.Dir(name), 0o750); err != nil {
		return err
	}
	mode := os.FileMode(0o600)
	if executable {
		mode = 0o700
	}
	return os.WriteFile(name, data, mode)
}
