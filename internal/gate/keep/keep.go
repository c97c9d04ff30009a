// Package keep leaves a run's builds on disk, with a folder for each case that holds its data and the
// scripts that build, run and debug it.
package keep

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/owners/owners/internal/gate/regression"
	"github.com/owners/owners/internal/model/tensor"
	"github.com/owners/owners/internal/system/scratch"
)

// Folder is where one run is kept.
type Folder struct{ Path string }

// New makes a folder in the system's temporary folder.
func New() (*Folder, error) {
	temp, err := scratch.TempDir()
	if err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp(temp, "owners-kept-")
	if err != nil {
		return nil, err
	}
	f := &Folder{dir}
	return f, os.Mkdir(f.Builds(), 0o700)
}

// Builds is the folder for the simulators. Kernel code may write there, so the cases lie outside it.
func (f *Folder) Builds() string { return filepath.Join(f.Path, "builds") }

// Remove deletes all that was kept.
func (f *Folder) Remove() error { return scratch.RemoveAll(f.Path) }

// Save writes one case, and returns its folder.
func (f *Folder) Save(kernel, name string, trial regression.Trial) (string, error) {
	parent := filepath.Join(f.Path, "cases", filepath.FromSlash(kernel))
	if err := os.MkdirAll(parent, 0o700); err != nil {
		return "", err
	}
	folder := name
	if strings.HasPrefix(name, "{") {
		folder = "call" // It is written out, in far too much text for a name.
	}
	dir, err := create(parent, folder, "", func(path string) error { return os.Mkdir(path, 0o700) })
	if err != nil {
		return "", err
	}
	head := trial.Head
	errs := []error{
		saveTensors(dir, "inputs", head.Debug.Inputs), saveTensors(dir, "outputs", head.Debug.Outputs),
		saveTensors(dir, "expected", head.Debug.Expected), saveScripts(dir, trial),
	}
	if trial.Base != nil {
		errs = append(errs, saveTensors(dir, "base", trial.Base.Debug.Outputs))
	}
	if head.Debug.Sources != "" {
		errs = append(errs, os.Symlink(head.Debug.Sources, filepath.Join(dir, "sources")))
	}
	if head.Printed != "" {
		errs = append(errs, os.WriteFile(filepath.Join(dir, "printed.txt"), []byte(head.Printed), 0o600))
	}
	if head.Sample.Generated() {
		text, err := head.Sample.YAML(fmt.Sprintf("%s_%d", head.ID.Name, head.ID.Number))
		errs = append(errs, err, os.WriteFile(filepath.Join(dir, "case.yaml"), []byte(text), 0o600))
	}
	if err := errors.Join(errs...); err != nil {
		return "", fmt.Errorf("cannot keep case %s of %s: %w", name, kernel, err)
	}
	return dir, nil
}

func saveTensors(dir, kind string, tensors []tensor.Tensor) error {
	for _, t := range tensors {
		if err := os.MkdirAll(filepath.Join(dir, kind), 0o700); err != nil {
			return err
		}
		_, err := create(filepath.Join(dir, kind), t.Name, ".npy", func(path string) error {
			file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
			if err != nil {
				return err
			}
			_, err = file.Write(tensor.EncodeNPY(t))
			return errors.Join(err, file.Close())
		})
		if err != nil {
			return err
		}
	}
	return nil
}

var unsuitable = regexp.MustCompile(`[^\pL\pN_.@-]+`)

// create makes a file or a folder whose name needs no quotes, and numbers it if that name is taken.
func create(dir, name, extension string, write func(path string) error) (string, error) {
	const longest = 60
	runes := []rune(strings.Trim(unsuitable.ReplaceAllString(name, "_"), "_.-"))
	if len(runes) == 0 {
		runes = []rune("unnamed")
	}
	stem := filepath.Join(dir, string(runes[max(0, len(runes)-longest):]))
	path := stem + extension
	for n := 2; ; n++ {
		if err := write(path); !errors.Is(err, fs.ErrExist) {
			return path, err
		}
		path = fmt.Sprintf("%s-%d%s", stem, n, extension)
	}
}
