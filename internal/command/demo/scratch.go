package demo

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/owners/owners/kernels/examples"
)

// scratch is the demo's repository.
type scratch struct{ dir string }

func newScratch(dir string, kernels map[string]string, files map[string]string) (*scratch, error) {
	s := &scratch{dir}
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
	return s, cmp.Or(s.git("init", "-b", "main"), s.commit())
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

func (s *scratch) commit() error { return cmp.Or(s.git("add", "--all"), s.git("commit", "-m", "Demo")) }

func (s *scratch) revert() error { return s.git("reset", "--hard") }

// git runs apart from the user's settings, and makes the same commits every time.
func (s *scratch) git(args ...string) error {
	cmd := exec.Command("git", args...)
	cmd.Dir, cmd.Env = s.dir, []string{"GIT_CONFIG_NOSYSTEM=1", "PATH=" + os.Getenv("PATH")}
	for _, role := range []string{"GIT_AUTHOR_", "GIT_COMMITTER_"} {
		cmd.Env = append(cmd.Env, role+"NAME=owners demo", role+"EMAIL=demo@example.invalid", role+"DATE=2026-01-01T00:00:00Z")
	}
	if out, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("the demo makes its repository with git: %w\n%s", err, out)
	}
	return nil
}
