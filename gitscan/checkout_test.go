package gitscan_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/owners/owners/gitscan"
	"github.com/owners/owners/internal/testkit/gittest"
	"github.com/owners/owners/internal/testkit/must"
)

func checkout(t *testing.T, r *gittest.Repo, revision string) *gitscan.Tree {
	t.Helper()
	return must.Get(open(t, r.Dir).TreeOf(revision)).Checkout()
}

func holds(t *testing.T, tree *gitscan.Tree, name, want string) {
	t.Helper()
	got, err := tree.ReadFile(name)
	if err != nil || string(got) != want {
		t.Errorf("%s holds %q, %v; want %q", name, got, err, want)
	}
}

func unavailable(t *testing.T, tree *gitscan.Tree, name, advice string) {
	t.Helper()
	_, err := tree.ReadFile(name)
	if !errors.Is(err, gitscan.ErrUnavailable) || errors.Is(err, fs.ErrNotExist) || !strings.Contains(err.Error(), advice) {
		t.Errorf("%s: got %v, want it unavailable with %q", name, err, advice)
	}
}

// filtered stores *.bin in lower case, and checks it out in upper case.
func filtered(t *testing.T) *gittest.Repo {
	t.Helper()
	r := gittest.New(t)
	r.Git("config", "filter.case.clean", "tr A-Z a-z")
	r.Git("config", "filter.case.smudge", "tr a-z A-Z")
	r.Write(".gitattributes", "*.bin filter=case\n*.id ident\n")
	r.Write("d/.gitattributes", "*.bat eol=crlf\n")
	for name, content := range map[string]string{"same.bin": "SAME", "d/a b.bin": "OLD", "d/x.bat": "one\r\n", "v.id": "$Id$", "plain": "old"} {
		r.Write(name, content)
	}
	r.Commit("base")
	return r
}

func TestCheckoutAppliesTheRevisionsOwnAttributes(t *testing.T) {
	t.Parallel()
	r := filtered(t)
	ident := "$Id: " + r.Git("rev-parse", "HEAD:v.id") + " $"
	r.Write("d/a b.bin", "NEW")
	r.Remove("d/x.bat")
	r.Remove("v.id")
	r.Commit("edit")
	isBase := func(base *gitscan.Tree) {
		for name, want := range map[string]string{"same.bin": "SAME", "d/a b.bin": "OLD", "d/x.bat": "one\r\n", "v.id": ident, "plain": "old"} {
			holds(t, base, name, want)
		}
	}
	isBase(checkout(t, r, "HEAD^"))

	r.Write(".gitattributes", "plain filter=case\n")
	r.Git("commit", "-qm", "attributes", ".gitattributes")
	base, head := checkout(t, r, "HEAD~2"), checkout(t, r, "HEAD")
	isBase(base)
	equal(t, "changed", must.Get(gitscan.Changed(checkout(t, r, "HEAD^"), head)), []string{".gitattributes", "d/a b.bin", "plain", "same.bin"})
	if must.Get(base.ContentID("plain")) == must.Get(head.ContentID("plain")) {
		t.Error("one blob that is converted in two ways has one ID")
	}
	bare := r.Clone("--bare", "-c", "filter.case.smudge=tr a-z A-Z")
	isBase(checkout(t, bare, "HEAD~2"))
	holds(t, checkout(t, bare, ""), "plain", "OLD")
}

func TestAFailedFilterIsAnErrorForItsFilesAlone(t *testing.T) {
	t.Parallel()
	r := filtered(t)
	r.Write("large.bin", "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 1\n")
	r.Write("d/a b.bin", "NEW")
	r.Commit("edit")
	for _, smudge := range []string{"false", "no-such-program"} {
		r.Git("config", "filter.case.smudge", smudge)
		base := checkout(t, r, "HEAD^")
		unavailable(t, base, "d/a b.bin", "filter")
		holds(t, base, "plain", "old")
	}
	unavailable(t, checkout(t, r.Clone(), ""), "large.bin", "git lfs")
}

func TestConvertedFilesAreChangedOnlyIfGitSaysSo(t *testing.T) {
	t.Parallel()
	r := filtered(t)
	r.Git("config", "core.autocrlf", "input")
	r.Write("text", "a\r\nb\r\n")
	r.Commit("more")
	for name, content := range map[string]string{"same.bin": "Same", "d/a b.bin": "NEW", "v.id": "$Id: 00 $", "text": "a\nb\r\n"} {
		r.Write(name, content)
	}
	repo := open(t, r.Dir)
	changed := must.Get(gitscan.Changed(must.Get(repo.TreeOf("HEAD")), must.Get(repo.WorkTree())))
	equal(t, "changed", changed, strings.Split(r.Git("diff", "--name-only", "HEAD"), "\n"))
	equal(t, "only the edit", changed, []string{"d/a b.bin"})
}

func TestPlainCheckoutNeedsNoGit(t *testing.T) {
	r := origin(t)
	r.Write(".gitattributes", "* text=auto\n")
	r.Commit("attributes")
	r.Write("a.c", "edited")
	t.Setenv("PATH", "")
	equal(t, "changed", must.Get(gitscan.Changed(checkout(t, r, "HEAD"), checkout(t, r, ""))), []string{"a.c"})
	holds(t, checkout(t, r, "HEAD"), "a.c", prose("a.c"))
}

func TestSubmodulesAtTheirOwnCommits(t *testing.T) {
	t.Parallel()
	inner, library, r := gittest.New(t), gittest.New(t), origin(t)
	inner.Write("deep.h", "deep")
	inner.Commit("inner")
	library.Write("f.h", "two")
	library.Git("submodule", "add", "-q", inner.Dir, "inner")
	library.Commit("library")
	r.Git("submodule", "add", "-q", library.Dir, "third/lib")
	r.Git("submodule", "update", "-q", "--init", "--recursive")
	r.Link("linked", "third/lib")
	r.Commit("base")
	library.Write("f.h", "three")
	library.Commit("bump")
	r.Git("-C", "third/lib", "pull", "-q")
	unavailable(t, checkout(t, r, ""), "third/lib/f.h", "git add third/lib")
	repo := open(t, r.Dir)
	equal(t, "as git diff", must.Get(gitscan.Changed(must.Get(repo.TreeOf("HEAD")), must.Get(repo.WorkTree()))), []string{"third/lib"})
	r.Commit("bump")

	base, work := checkout(t, r, "HEAD^"), checkout(t, r, "")
	holds(t, base, "linked/f.h", "two")
	holds(t, base, "third/lib/inner/deep.h", "deep")
	holds(t, work, "third/lib/f.h", "three")
	equal(t, "changed", must.Get(gitscan.Changed(base, work)), []string{"third/lib/f.h"})
	if err := fstest.TestFS(must.Get(fs.Sub(base, "third")), "lib/inner/deep.h"); err != nil {
		t.Error(err)
	}
	r.Write("third/lib/inner/deep.h", "edited")
	equal(t, "dirty", must.Get(gitscan.Changed(checkout(t, r, "HEAD"), checkout(t, r, ""))), []string{"third/lib/inner/deep.h"})

	clone := r.Clone()
	holds(t, checkout(t, clone, ""), "a.c", prose("a.c"))
	unavailable(t, checkout(t, clone, ""), "linked/f.h", "git submodule update --init")
	equal(t, "not checked out", must.Get(gitscan.Changed(checkout(t, clone, "HEAD^"), checkout(t, clone, ""))), []string{"third/lib"})
	clone.Git("config", "submodule.third/lib.url", "file://"+library.Dir)
	clone.Git("submodule", "update", "-q", "--init", "--depth=1")
	unavailable(t, checkout(t, clone, "HEAD^"), "third/lib/f.h", "fetch origin")
	unavailable(t, checkout(t, clone, ""), "third/lib/inner/deep.h", "not checked out")

	r.Git("rm", "-qf", "third/lib")
	holds(t, checkout(t, r, "HEAD^"), "third/lib/f.h", "two")
}

func TestRepositoryNamedByTheEnvironment(t *testing.T) {
	r, other := filtered(t), origin(t)
	r.Write("d/a b.bin", "NEW")
	gitDir := filepath.Join(t.TempDir(), "apart")
	must.Do(t, os.Rename(r.Path(".git"), gitDir))
	t.Setenv("GIT_DIR", gitDir)
	t.Chdir(r.Dir)
	holds(t, checkout(t, r, "HEAD"), "d/a b.bin", "OLD")
	t.Setenv("GIT_WORK_TREE", r.Dir)
	t.Chdir(r.Path("d"))
	repo := open(t, ".")
	equal(t, "changed", must.Get(gitscan.Changed(must.Get(repo.TreeOf("HEAD@{0}")), must.Get(repo.WorkTree()))), []string{"d/a b.bin"})
	holds(t, checkout(t, other, "HEAD"), "a.c", prose("a.c"))
}

func TestReplaceRefs(t *testing.T) {
	t.Parallel()
	r := origin(t)
	r.Git("checkout", "-q", "--orphan", "imported")
	r.Commit("imported")
	r.Git("replace", "--graft", "HEAD", "main")
	for range 2 {
		equal(t, "merge base", must.Get(open(t, r.Dir).MergeBaseTree("main", "")).Commit().Hash, r.Git("merge-base", "main", "HEAD"))
		r.Git("pack-refs", "--all")
	}
}
