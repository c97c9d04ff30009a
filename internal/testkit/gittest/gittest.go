// Package gittest builds small repositories for tests, with the real git program.
package gittest

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/owners/owners/internal/testkit/must"
	"github.com/owners/owners/internal/testkit/testenv"
)

// Repo is a repository in a temporary folder.
type Repo struct {
	Dir string
	tb  testing.TB
	// clock advances with every command, so that commits have distinct and repeatable dates.
	clock int
}

// New makes an empty repository on the branch main. The arguments go to `git init`.
func New(tb testing.TB, args ...string) *Repo {
	tb.Helper()
	r := At(tb, tb.TempDir())
	r.Git(append([]string{"init", "-q", "-b", "main"}, args...)...)
	return r
}

// At runs git in an existing folder.
func At(tb testing.TB, dir string) *Repo {
	tb.Helper()
	testenv.Program(tb, "git")
	return &Repo{Dir: dir, tb: tb}
}

// Clone clones the repository as a remote one would be. The arguments go to `git clone`.
func (r *Repo) Clone(args ...string) *Repo {
	r.tb.Helper()
	r.Git("config", "uploadpack.allowFilter", "true")
	r.Git("config", "uploadpack.allowAnySHA1InWant", "true")
	clone := &Repo{Dir: r.tb.TempDir(), tb: r.tb, clock: r.clock}
	r.Git(slices.Concat([]string{"clone", "-q"}, args, []string{"file://" + r.Dir, clone.Dir})...)
	return clone
}

// Git runs git, apart from the user's configuration, and returns its output less the final newline.
func (r *Repo) Git(args ...string) string {
	r.tb.Helper()
	r.clock++
	date := fmt.Sprintf("%d +0000", 1700000000+r.clock)
	cmd := exec.Command("git", args...)
	cmd.Dir = r.Dir
	cmd.Env = append(slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "GIT_") }),
		"GIT_CONFIG_GLOBAL="+os.DevNull, "GIT_CONFIG_NOSYSTEM=1", "GIT_ALLOW_PROTOCOL=file",
		"GIT_AUTHOR_NAME=test", "GIT_AUTHOR_EMAIL=test@example.invalid", "GIT_AUTHOR_DATE="+date,
		"GIT_COMMITTER_NAME=test", "GIT_COMMITTER_EMAIL=test@example.invalid", "GIT_COMMITTER_DATE="+date)
	var stderr strings.Builder
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		r.tb.Fatalf("git %s: %v\n%s", strings.Join(args, " "), err, &stderr)
	}
	return strings.TrimSuffix(string(out), "\n")
}

// Path is the place of a file on disk.
func (r *Repo) Path(name string) string { return filepath.Join(r.Dir, filepath.FromSlash(name)) }

// Write writes a file, with the folders above it.
func (r *Repo) Write(name, content string) {
	r.tb.Helper()
	must.Do(r.tb, os.MkdirAll(filepath.Dir(r.Path(name)), 0o777))
	must.Do(r.tb, os.WriteFile(r.Path(name), []byte(content), 0o666))
}

// Link makes a symbolic link.
func (r *Repo) Link(name, target string) {
	r.tb.Helper()
	must.Do(r.tb, os.Symlink(target, r.Path(name)))
}

// Remove deletes a file or folder from disk, without telling git.
func (r *Repo) Remove(name string) {
	r.tb.Helper()
	must.Do(r.tb, os.RemoveAll(r.Path(name)))
}

// Move stages the move of a file or folder.
func (r *Repo) Move(from, to string) {
	r.tb.Helper()
	must.Do(r.tb, os.MkdirAll(filepath.Dir(r.Path(to)), 0o777))
	r.Git("mv", from, to)
}

// Commit commits everything on disk and returns the hash.
func (r *Repo) Commit(message string) string {
	r.tb.Helper()
	r.Git("add", "-A")
	r.Git("commit", "-q", "--allow-empty", "-m", message)
	return r.Git("rev-parse", "HEAD")
}
