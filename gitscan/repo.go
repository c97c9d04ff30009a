// Package gitscan reads a git repository without changing it: a revision or the work tree as a file
// system, the merge base, the paths that differ, and where a path went.
//
// An ordinary clone needs no git program. Partial clones, SHA-256, reftable, replace refs, split or
// sparse indexes, and files that a filter or an attribute converts are read through one.
package gitscan

import (
	"bytes"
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
)

// Repo is an open repository. It is safe for concurrent use.
type Repo struct {
	location
	commonDir string
	bare      bool
	config    *config.Config
	hash      crypto.Hash
	git       gitcmd.Git
	objects   *objects.Store
	// refs is nil where only git can read them.
	refs *dotgit.DotGit
	// shallow holds the commits whose parents the clone lacks.
	shallow map[objects.ID]bool
	// index is read once, so that all trees of a Repo see the same one.
	index      func() (*index.Index, error)
	conversion func() conversionSettings
	submodules openRepos
}

// Open opens the repository that holds dir, or the one that GIT_DIR and GIT_WORK_TREE name.
func Open(dir string) (*Repo, error) {
	at, err := locate(dir)
	if err != nil {
		return nil, err
	}
	return openAt(at)
}

func openAt(at location) (_ *Repo, err error) {
	r := &Repo{location: at, commonDir: at.gitDir, hash: crypto.SHA1, config: config.New(), shallow: map[objects.ID]bool{}}
	r.submodules.repos = map[location]*Repo{}
	if link, err := os.ReadFile(filepath.Join(r.gitDir, "commondir")); err == nil {
		r.commonDir = under(r.gitDir, string(link))
	}
	for _, path := range []string{filepath.Join(r.commonDir, "config"), filepath.Join(r.gitDir, "config.worktree")} {
		if err := r.readConfig(path); err != nil {
			return nil, err
		}
	}
	if r.root == "" {
		if r.root, err = r.configuredRoot(); err != nil {
			return nil, err
		}
	}
	r.bare = r.root == r.gitDir
	objectsDir := ""
	if r.setting("extensions", "objectformat") == "sha256" {
		r.hash = crypto.SHA256
	} else if !r.replacesObjects() {
		objectsDir = filepath.Join(r.commonDir, "objects")
		if r.setting("extensions", "refstorage") != "reftable" {
			r.refs = dotgit.New(dotgit.NewRepositoryFilesystem(osfs.New(r.gitDir), osfs.New(r.commonDir)))
		}
	}
	r.git = gitcmd.Git{Dir: r.root, IndexFile: indexFile(r.root, r.gitDir)}
	if r.named {
		r.git.GitDir, r.git.WorkTree = r.gitDir, r.root
	}
	r.index, r.conversion = sync.OnceValues(r.readIndex), sync.OnceValue(r.readConversionSettings)
	shallow, err := os.ReadFile(filepath.Join(r.commonDir, "shallow"))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	r.objects = objects.Open(objectsDir, r.hash, r.git)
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
func (r *Repo) Close() error { return errors.Join(r.objects.Close(), r.submodules.close()) }

// replacesObjects reports whether there is a ref under refs/replace/.
func (r *Repo) replacesObjects() bool {
	loose, _ := os.ReadDir(filepath.Join(r.commonDir, "refs", "replace")) // either may be absent
	packed, _ := os.ReadFile(filepath.Join(r.commonDir, "packed-refs"))
	return len(loose) > 0 || bytes.Contains(packed, []byte(" refs/replace/"))
}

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
