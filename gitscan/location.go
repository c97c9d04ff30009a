package gitscan

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/owners/owners/internal/base/paths"
)

// location is where a repository lies. For a bare one, root is gitDir.
type location struct {
	root, gitDir string
	// named is set if git has to be told of gitDir, because it would not find it from root.
	named bool
}

// locate honours GIT_DIR and GIT_WORK_TREE. A hook inherits them even when it looks at another
// repository, so they yield to one that lies outside the work tree that they name.
func locate(dir string) (location, error) {
	found, err := discover(dir)
	gitDir, workTree := os.Getenv("GIT_DIR"), os.Getenv("GIT_WORK_TREE")
	if gitDir == "" && (workTree == "" || err != nil) || workTree == "" && err == nil {
		return found, err
	}
	var namedErr error
	named := location{gitDir: found.gitDir, named: true}
	if gitDir != "" {
		if named.gitDir, namedErr = realPath(gitDir); namedErr != nil || !isGitDir(named.gitDir) {
			return location{}, fmt.Errorf("%w: GIT_DIR is %s", ErrNoRepository, gitDir)
		}
	}
	if workTree == "" {
		return named, nil // its configuration tells
	}
	if named.root, namedErr = realPath(workTree); namedErr != nil {
		return location{}, fmt.Errorf("GIT_WORK_TREE: %w", namedErr)
	}
	start, _ := realPath(dir) // discover has reported any error
	if here, _ := realPath("."); err == nil && start != here && !paths.Within(filepath.ToSlash(start), filepath.ToSlash(named.root)) {
		return found, nil
	}
	return named, nil
}

// configuredRoot is the work tree of a repository that only GIT_DIR names.
func (r *Repo) configuredRoot() (string, error) {
	if dir := r.section("core").Option("worktree"); dir != "" {
		return realPath(under(r.gitDir, dir))
	}
	if r.setting("core", "bare") == "true" {
		return r.gitDir, nil
	}
	return realPath(".")
}

func realPath(name string) (string, error) {
	name, err := filepath.Abs(name)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(name)
}

func discover(dir string) (location, error) {
	start, err := realPath(dir)
	if err != nil {
		return location{}, err
	}
	for root := start; ; root = filepath.Dir(root) {
		gitDir := filepath.Join(root, ".git")
		if link, err := os.ReadFile(gitDir); err == nil {
			gitDir = under(root, strings.TrimPrefix(string(link), "gitdir:"))
			if !isGitDir(gitDir) {
				return location{}, fmt.Errorf("%w: %s points to %s, which is not one", ErrNoRepository, filepath.Join(root, ".git"), gitDir)
			}
		}
		switch {
		case isGitDir(gitDir):
			return location{root: root, gitDir: gitDir}, nil
		case filepath.Base(root) != ".git" && isGitDir(root):
			return location{root: root, gitDir: root}, nil
		case root == filepath.Dir(root):
			return location{}, fmt.Errorf("%s is %w", start, ErrNoRepository)
		}
	}
}

// ErrNoRepository means that neither a folder nor any above it is a git repository.
var ErrNoRepository = errors.New("not in a git repository")

func isGitDir(dir string) bool {
	has := func(name string) bool {
		_, err := os.Lstat(filepath.Join(dir, name))
		return err == nil
	}
	return has("HEAD") && (has("commondir") || has("objects") && has("refs"))
}

// under resolves a path that git wrote into a file.
func under(dir, path string) string { return paths.OnDisk(dir, strings.TrimSpace(path)) }
