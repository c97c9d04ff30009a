// Package gitscan reads a git repository without changing it: a revision or the work tree as a file
// system, the merge base, the paths that differ, and where a path went.
//
// An ordinary clone needs no git program. Partial clones, SHA-256, reftable, and split or sparse
// indexes are read through one.
package gitscan

import (
	"crypto"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/go-git/go-billy/v5/osfs"
	"github.com/go-git/go-git/v5/plumbing/format/config"
	"github.com/go-git/go-git/v5/storage/filesystem/dotgit"

	"github.com/owners/owners/gitscan/internal/gitcmd"
	"github.com/owners/owners/gitscan/internal/index"
	"github.com/owners/owners/gitscan/internal/objects"
	"github.com/owners/owners/internal/base/paths"
)

// ErrNoRepository means that neither a folder nor any above it is a git repository.
var ErrNoRepository = errors.New("not in a git repository")

// Repo is an open repository. It is safe for concurrent use.
type Repo struct {
	root    string
	bare    bool
	config  *config.Config
	hash    crypto.Hash
	git     gitcmd.Git
	objects *objects.Store
	// refs is nil where only git can read them.
	refs *dotgit.DotGit
	// shallow holds the commits whose parents the clone lacks.
	shallow map[objects.ID]bool
	// index is read once, so that all trees of a Repo see the same one.
	index func() (*index.Index, error)
}

// Open opens the repository that holds dir.
func Open(dir string) (*Repo, error) {
	root, gitDir, err := discover(dir)
	if err != nil {
		return nil, err
	}
	commonDir := gitDir
	if link, err := os.ReadFile(filepath.Join(gitDir, "commondir")); err == nil {
		commonDir = under(gitDir, string(link))
	}
	r := &Repo{root: root, bare: root == gitDir, hash: crypto.SHA1, config: config.New(), shallow: map[objects.ID]bool{}}
	for _, path := range []string{filepath.Join(commonDir, "config"), filepath.Join(gitDir, "config.worktree")} {
		if err := r.readConfig(path); err != nil {
			return nil, err
		}
	}
	if r.setting("extensions", "objectformat") == "sha256" {
		r.hash = crypto.SHA256
	} else if r.setting("extensions", "refstorage") != "reftable" {
		r.refs = dotgit.New(dotgit.NewRepositoryFilesystem(osfs.New(gitDir), osfs.New(commonDir)))
	}
	r.git = gitcmd.Git{Dir: root, IndexFile: indexFile(root, gitDir)}
	r.index = sync.OnceValues(r.readIndex)
	shallow, err := os.ReadFile(filepath.Join(commonDir, "shallow"))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	r.objects = objects.Open(filepath.Join(commonDir, "objects"), r.hash, r.git)
	for name := range strings.FieldsSeq(string(shallow)) {
		id, _ := r.objects.ParseID(name)
		r.shallow[id] = true
	}
	return r, nil
}

// Root is the absolute path of the work tree, with symbolic links resolved, or of a bare repository.
func (r *Repo) Root() string { return r.root }

// Bare reports whether the repository has no work tree.
func (r *Repo) Bare() bool { return r.bare }

// Close releases the repository. Its trees cannot be read afterwards.
func (r *Repo) Close() error { return r.objects.Close() }

func discover(dir string) (root, gitDir string, err error) {
	start, err := filepath.Abs(dir)
	if err == nil {
		start, err = filepath.EvalSymlinks(start)
	}
	if err != nil {
		return "", "", err
	}
	for root = start; ; root = filepath.Dir(root) {
		gitDir = filepath.Join(root, ".git")
		if link, err := os.ReadFile(gitDir); err == nil {
			gitDir = under(root, strings.TrimPrefix(string(link), "gitdir:"))
			if !isGitDir(gitDir) {
				return "", "", fmt.Errorf("%w: %s points to %s, which is not one", ErrNoRepository, filepath.Join(root, ".git"), gitDir)
			}
		}
		switch {
		case isGitDir(gitDir):
			return root, gitDir, nil
		case filepath.Base(root) != ".git" && isGitDir(root):
			return root, root, nil
		case root == filepath.Dir(root):
			return "", "", fmt.Errorf("%s is %w", start, ErrNoRepository)
		}
	}
}

func isGitDir(dir string) bool {
	has := func(name string) bool {
		_, err := os.Lstat(filepath.Join(dir, name))
		return err == nil
	}
	return has("HEAD") && (has("commondir") || has("objects") && has("refs"))
}

// under resolves a path that git wrote into a file.
func under(dir, path string) string { return paths.OnDisk(dir, strings.TrimSpace(path)) }

// indexFile honours the temporary index that `git commit` gives its hooks, if it is this repository's.
func indexFile(root, gitDir string) string {
	if named := os.Getenv("GIT_INDEX_FILE"); named != "" {
		named = under(root, named)
		folder, err := os.Stat(filepath.Dir(named))
		if own, ownErr := os.Stat(gitDir); err == nil && ownErr == nil && os.SameFile(folder, own) {
			return named
		}
	}
	return filepath.Join(gitDir, "index")
}

func (r *Repo) readIndex() (*index.Index, error) {
	staged, err := index.Read(r.git.IndexFile, r.hash)
	switch {
	case errors.Is(err, index.ErrNeedsGit):
		if staged, err = index.List(r.git); err != nil {
			return nil, fmt.Errorf("%w: %w", index.ErrNeedsGit, err)
		}
	case errors.Is(err, fs.ErrNotExist):
		return nil, errNoIndex
	}
	return staged, err
}

var errNoIndex = errors.New("no index")
