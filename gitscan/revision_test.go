package gitscan_test

import (
	"errors"
	"regexp"
	"strings"
	"testing"

	"github.com/owners/owners/gitscan"
	"github.com/owners/owners/internal/testkit/gittest"
	"github.com/owners/owners/internal/testkit/must"
)

// forked has a branch, topic, that merged main once, after which both moved on.
func forked(t *testing.T) *gittest.Repo {
	t.Helper()
	r := origin(t)
	r.Git("tag", "-am", "annotated", "v1")
	r.Git("checkout", "-qb", "topic")
	r.Commit("topic 1")
	r.Git("checkout", "-q", "main")
	r.Commit("main 1")
	r.Git("checkout", "-q", "topic")
	r.Git("merge", "-q", "--no-ff", "-m", "merge", "main")
	r.Commit("topic 2")
	r.Git("checkout", "-q", "main")
	r.Commit("main 2")
	return r
}

func TestRevisionsAgreeWithGit(t *testing.T) {
	t.Parallel()
	r := forked(t)
	repo := open(t, r.Dir)
	for _, name := range []string{"HEAD", "@", "v1", "v1^", "topic~1^2", "topic^^", "topic^0", "refs/heads/topic", "main@{1}", r.Git("rev-parse", "--short", "topic")} {
		equal(t, name, must.Get(repo.Resolve(name)).Hash, r.Git("rev-parse", name+"^{commit}"))
	}
	for _, name := range []string{"", "nonesuch", "--help", "config", "HEAD~99", "HEAD^2", "../x", strings.Repeat("1", 40)} {
		if _, err := repo.Resolve(name); !errors.Is(err, gitscan.ErrUnknownRevision) {
			t.Errorf("%q: %v", name, err)
		}
	}
	names := []string{"main", "topic", "topic~2", "v1"}
	for _, a := range names {
		for _, b := range names {
			base, head := must.Get(repo.Resolve(a)), must.Get(repo.Resolve(b))
			equal(t, "merge base of "+a+" and "+b, must.Get(repo.MergeBase(base, head)).Hash, r.Git("merge-base", a, b))
			var hashes []string
			for _, commit := range must.Get(repo.Log(base, head)) {
				hashes = append(hashes, commit.Hash)
			}
			equal(t, a+".."+b, strings.Join(hashes, "\n"), r.Git("rev-list", a+".."+b))
		}
	}
}

func TestTheFetchAdviceWorks(t *testing.T) {
	t.Parallel()
	source := forked(t)
	for name, args := range map[string][]string{"no such branch": {"--single-branch"}, "no merge base": {"--no-single-branch"}} {
		r := source.Clone(append(args, "--depth=1", "--branch=topic")...)
		mergeBase := func() (gitscan.Commit, error) {
			repo := open(t, r.Dir)
			base, err := repo.Resolve("origin/main")
			if err != nil {
				return base, err
			}
			return repo.MergeBase(base, must.Get(repo.Resolve("HEAD")))
		}
		_, err := mergeBase()
		if err == nil {
			t.Fatalf("%s: no error", name)
		}
		r.Git(strings.Fields(regexp.MustCompile("`git (.*)`").FindStringSubmatch(err.Error())[1])...)
		equal(t, name, must.Get(mergeBase()).Hash, source.Git("merge-base", "main", "topic"))
	}
}
