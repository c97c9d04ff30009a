package demo

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/go-git/go-git/v5"
	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/object"

	"github.com/owners/owners/kernels/examples"
)

// scratch is the demo's repository. It is made without the git program, which a machine may lack.
type scratch struct {
	dir  string
	tree *git.Worktree
}

func newScratch(dir string, kernels map[string]string, files map[string]string) (*scratch, error) {
	repo, err := git.PlainInitWithOptions(dir, &git.PlainInitOptions{InitOptions: git.InitOptions{DefaultBranch: plumbing.Main}})
	if err != nil {
		return nil, err
	}
	s := &scratch{dir: dir}
	if s.tree, err = repo.Worktree(); err != nil {
		return nil, err
	}
	for place, name := range kernels {
		example, err := fs.Sub(examples.FS, name)
		if err == nil {
			err = os.CopyFS(s.path(place), example)
		}
		if err != nil {
			return nil, err
		}
	}
	for name, text := range files {
		if err := s.write(name, text); err != nil {
			return nil, err
		}
	}
	return s, s.commit()
}

func (s *scratch) path(name string) string { return filepath.Join(s.dir, name) }

func (s *scratch) write(name, text string) error {
	if err := os.MkdirAll(filepath.Dir(s.path(name)), 0o750); err != nil {
		return err
	}
	return os.WriteFile(s.path(name), []byte(text), 0o600)
}

// replace edits the first place in a file that holds old.
func (s *scratch) replace(name, old, replacement string) error {
	text, err := os.ReadFile(s.path(name))
	if err != nil {
		return err
	}
	if !strings.Contains(string(text), old) {
		return fmt.Errorf("%s does not hold %q", name, old)
	}
	return s.write(name, strings.Replace(string(text), old, replacement, 1))
}

func (s *scratch) commit() error {
	if err := s.tree.AddWithOptions(&git.AddOptions{All: true}); err != nil {
		return err
	}
	author := &object.Signature{Name: "owners demo", Email: "demo@example.invalid", When: time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)}
	_, err := s.tree.Commit("Demo", &git.CommitOptions{Author: author, All: true})
	return err
}

func (s *scratch) revert() error { return s.tree.Reset(&git.ResetOptions{Mode: git.HardReset}) }
