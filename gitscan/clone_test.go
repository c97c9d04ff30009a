package gitscan_test

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/owners/owners/gitscan"
	"github.com/owners/owners/internal/testkit/gittest"
	"github.com/owners/owners/internal/testkit/must"
)

func open(tb testing.TB, dir string) *gitscan.Repo {
	tb.Helper()
	repo, err := gitscan.Open(dir)
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() { repo.Close() })
	return repo
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

// prose is content that is long enough for deltas and for similarity, and unlike that of another topic.
func prose(topic string) string {
	var text strings.Builder
	for i := range 40 {
		fmt.Fprintf(&text, "line %d about %s\n", i, topic)
	}
	return text.String()
}

func origin(t *testing.T, args ...string) *gittest.Repo {
	t.Helper()
	r := gittest.New(t, args...)
	for _, name := range []string{"a/x.c", "a.c", "a-b/y.c", "b/deep/z.c", "文档/说明.md", "tab\there", "gone.c"} {
		r.Write(name, prose(name))
	}
	r.Commit("first")
	r.Write("a/x.c", prose("a/x.c")+"more\n")
	r.Remove("gone.c")
	r.Commit("second")
	return r
}

// agreesWithGit compares a tree's names, IDs and contents with what git says of a revision.
func agreesWithGit(t *testing.T, r *gittest.Repo, revision string, tree *gitscan.Tree) {
	t.Helper()
	var names []string
	for record := range strings.SplitSeq(strings.TrimSuffix(r.Git("ls-tree", "-rz", "--full-tree", revision), "\x00"), "\x00") {
		fields, name, _ := strings.Cut(record, "\t")
		names = append(names, name)
		equal(t, "ID of "+name, must.Get(tree.ContentID(name)), strings.Fields(fields)[2])
	}
	equal(t, "files of "+revision, tree.Files(), names)
	equal(t, "content", string(must.Get(tree.ReadFile("a/x.c"))), r.Git("show", revision+":a/x.c")+"\n")
}

func TestEveryKindOfClone(t *testing.T) {
	t.Parallel()
	after := func(commands ...string) func(*testing.T) *gittest.Repo {
		return func(t *testing.T) *gittest.Repo {
			t.Helper()
			r := origin(t)
			for _, command := range commands {
				r.Git(strings.Fields(command)...)
			}
			return r
		}
	}
	cloned := func(args ...string) func(*testing.T) *gittest.Repo {
		return func(t *testing.T) *gittest.Repo { t.Helper(); return origin(t).Clone(args...) }
	}
	beside := func(args ...string) func(*testing.T) *gittest.Repo {
		return func(t *testing.T) *gittest.Repo {
			t.Helper()
			dir := t.TempDir()
			origin(t).Git(append(args, dir)...)
			return gittest.At(t, dir)
		}
	}
	for name, build := range map[string]func(*testing.T) *gittest.Repo{
		"loose":            after(),
		"packed":           after("gc -q --aggressive"),
		"deltas by name":   after("-c repack.useDeltaBaseOffset=false repack -adfq"),
		"maintenance":      after("maintenance run --task=loose-objects", "prune-packed"),
		"index version 4":  after("update-index --index-version 4"),
		"split index":      after("update-index --split-index"),
		"sparse":           after("sparse-checkout set b"),
		"sparse index":     after("sparse-checkout set --cone --sparse-index b"),
		"bare":             cloned("--bare"),
		"shallow":          cloned("--depth=2"),
		"blobless":         cloned("--filter=blob:none"),
		"treeless":         cloned("--filter=tree:0"),
		"bare, treeless":   cloned("--bare", "--filter=tree:0"),
		"linked work tree": beside("worktree", "add", "-q", "--detach"),
		"shared":           beside("clone", "-q", "--shared", "."),
		"SHA-256":          func(t *testing.T) *gittest.Repo { t.Helper(); return origin(t, "--object-format=sha256") },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := build(t)
			repo := open(t, r.Dir)
			work, old := must.Get(repo.WorkTree()), must.Get(repo.TreeAt(must.Get(repo.Resolve("HEAD~1"))))
			equal(t, "changed", must.Get(gitscan.Changed(old, work)), []string{"a/x.c", "gone.c"})
			agreesWithGit(t, r, "HEAD~1", old)
			agreesWithGit(t, r, "HEAD", work)
			agreesWithGit(t, r, "HEAD", must.Get(repo.TreeAt(work.Commit())))
		})
	}
}

func TestOrdinaryCloneNeedsNoGit(t *testing.T) {
	r := origin(t).Clone()
	short := r.Git("rev-parse", "--short", "HEAD^")
	t.Setenv("PATH", "")
	repo := open(t, r.Path("b/deep"))
	equal(t, "root", repo.Root(), must.Get(filepath.EvalSymlinks(r.Dir)))
	equal(t, "default branch", must.Get(repo.DefaultBranch()), "origin/main")
	equal(t, "old content", string(must.Get(must.Get(repo.TreeAt(must.Get(repo.Resolve(short)))).ReadFile("gone.c"))), prose("gone.c"))
	if _, err := repo.Resolve("nonesuch"); !errors.Is(err, gitscan.ErrUnknownRevision) {
		t.Errorf("unknown revision: %v", err)
	}
}

func TestIncompleteListingIsAnError(t *testing.T) {
	t.Parallel()
	source := origin(t)
	r := source.Clone("--filter=tree:0")
	source.Remove(".git")
	repo := open(t, r.Dir)
	if tree, err := repo.TreeAt(must.Get(repo.Resolve("HEAD~1"))); err == nil {
		t.Errorf("listed %v though the trees cannot be fetched", tree.Files())
	}
	if _, err := open(t, origin(t).Clone("--no-checkout").Dir).WorkTree(); err == nil {
		t.Error("a clone with nothing checked out has a work tree")
	}
}

func TestIndexChecksum(t *testing.T) {
	t.Parallel()
	r := origin(t)
	index := must.Get(os.ReadFile(r.Path(".git/index")))
	r.Write(".git/index", string(index[:len(index)-20])+strings.Repeat("\x00", 20)) // as index.skipHash writes it
	agreesWithGit(t, origin(t), "HEAD", must.Get(open(t, r.Dir).WorkTree()))
	r.Write(".git/index", strings.Replace(string(index), "a/x.c", "a/y.c", 1))
	if _, err := open(t, r.Dir).WorkTree(); err == nil {
		t.Error("a damaged index was read")
	}
}

func TestWorkTreeIsWhatCommitAllWouldCommit(t *testing.T) {
	t.Parallel()
	r := origin(t)
	r.Write("staged.c", "staged")
	r.Write("intended.c", "intended")
	r.Write("untracked.c", "untracked")
	r.Git("add", "staged.c")
	r.Git("add", "-N", "intended.c")
	r.Move("a-b", "moved")
	r.Remove("b")
	r.Write("b", "a file where a folder was")
	r.Write("a/x.c", strings.ToUpper(prose("a/x.c")+"more\n"))
	if err := os.Chmod(r.Path("a.c"), 0o755); err != nil {
		t.Fatal(err)
	}
	repo := open(t, r.Dir)
	work := must.Get(repo.WorkTree())
	head := must.Get(repo.TreeAt(work.Commit()))
	agreesWithGit(t, r, "HEAD", head)
	r.Git("commit", "-qam", "all")
	agreesWithGit(t, r, "HEAD", work)
	equal(t, "changed", must.Get(gitscan.Changed(head, work)), strings.Fields(r.Git("diff", "--no-renames", "--name-only", "HEAD^", "HEAD")))
	equal(t, "executable", []bool{work.Executable("a.c"), head.Executable("a.c")}, []bool{true, false})
	if err := fstest.TestFS(work, "a/x.c", "moved/y.c"); err != nil {
		t.Error(err)
	}
}

func TestLineEndingsOfTheCheckoutAreNoChange(t *testing.T) {
	t.Parallel()
	r := origin(t)
	r.Write(".gitattributes", "a/* eol=crlf\n")
	r.Commit("attributes")
	r = r.Clone()
	r.Write("a/x.c", string(must.Get(os.ReadFile(r.Path("a/x.c")))))
	r.Write("a.c", strings.ReplaceAll(prose("a.c"), "\n", "\r\n"))
	repo := open(t, r.Dir)
	work := must.Get(repo.WorkTree())
	head := must.Get(repo.TreeAt(work.Commit()))
	equal(t, "changed", must.Get(gitscan.Changed(head, work)), strings.Fields(r.Git("diff", "--name-only")))
	agreesWithGit(t, r, "HEAD", head)
}

func TestEditsShowThroughASplitIndex(t *testing.T) {
	t.Parallel()
	r := origin(t)
	r.Git("update-index", "--split-index")
	r.Write("a.c", "edited")
	r.Remove("b")
	repo := open(t, r.Dir)
	work := must.Get(repo.WorkTree())
	equal(t, "changed", must.Get(gitscan.Changed(must.Get(repo.TreeAt(work.Commit())), work)), []string{"a.c", "b/deep/z.c"})
}

func TestBeforeTheFirstCommit(t *testing.T) {
	t.Parallel()
	r := gittest.New(t)
	equal(t, "no files", len(must.Get(open(t, r.Dir).WorkTree()).Files()), 0)
	r.Write("a.c", "a")
	r.Git("add", "a.c")
	equal(t, "staged", must.Get(open(t, r.Dir).WorkTree()).Files(), []string{"a.c"})
}

func TestLinksAndSubmodules(t *testing.T) {
	t.Parallel()
	r := origin(t)
	r.Link("b/up", "../a")
	r.Link("chain", "b/up/x.c")
	r.Link("out", "../secret")
	r.Link("absolute", "/nonesuch")
	r.Link("loop", "loop")
	r.Git("submodule", "add", "-q", origin(t).Dir, "vendor")
	r.Commit("links")
	repo := open(t, r.Dir)
	for _, tree := range []*gitscan.Tree{must.Get(repo.WorkTree()), must.Get(repo.TreeAt(must.Get(repo.Resolve("HEAD"))))} {
		equal(t, "through links", must.Get(tree.ReadFile("chain")), must.Get(os.ReadFile(r.Path("a/x.c"))))
		equal(t, "real path", must.Get(tree.RealPath("b/up/x.c")), "a/x.c")
		equal(t, "submodules", tree.Submodules(), []string{"vendor"})
		for name, want := range map[string]error{"out": gitscan.ErrOutsideTree, "absolute": gitscan.ErrOutsideTree, "vendor/a.c": fs.ErrNotExist} {
			if _, err := tree.ReadFile(name); !errors.Is(err, want) {
				t.Errorf("%s: got %v, want %v", name, err, want)
			}
		}
		if _, err := tree.ReadFile("loop"); err == nil {
			t.Error("read a link to itself")
		}
	}
	agreesWithGit(t, gittest.At(t, r.Path("vendor")), "HEAD", must.Get(open(t, r.Path("vendor")).WorkTree()))
}
