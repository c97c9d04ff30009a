package ci_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/owners/owners/gitscan"
	"github.com/owners/owners/internal/repo/ci"
	"github.com/owners/owners/internal/testkit/gittest"
	"github.com/owners/owners/internal/testkit/testenv"
)

func TestBase(t *testing.T) {
	source := gittest.New(t)
	old, tip := source.Commit("old"), source.Commit("tip")
	source.Git("branch", "release")
	repo, err := gitscan.Open(source.Clone().Dir)
	if err != nil {
		t.Fatal(err)
	}
	defer repo.Close()
	pullRequest := fmt.Sprintf(`{"pull_request": {"base": {"sha": %q}}}`, old)
	push := func(branch, before string) string {
		return fmt.Sprintf(`{"ref": "refs/heads/%s", "before": %q, "repository": {"default_branch": "release"}}`, branch, before)
	}
	for _, c := range []struct{ name, variables, event, want string }{
		{"no CI", "", "", "origin/main"},
		{"pull request", "GITHUB_BASE_REF=release", pullRequest, "origin/release"},
		{"pull request, branch not fetched", "GITHUB_BASE_REF=other", pullRequest, old},
		{"nothing fetched", "GITHUB_BASE_REF=other", "", "origin/other"},
		{"merge queue", "", fmt.Sprintf(`{"merge_group": {"base_sha": %q}}`, old), old},
		{"push to the default branch", "", push("release", old), old},
		{"first push", "", push("release", strings.Repeat("0", 40)), "origin/main"},
		{"push to a topic", "", push("topic", old), "origin/release"},
		{"merge request", "CI_MERGE_REQUEST_DIFF_BASE_SHA=" + old + " CI_MERGE_REQUEST_TARGET_BRANCH_NAME=release", "", old},
		{"merged results", "CI_MERGE_REQUEST_DIFF_BASE_SHA=" + old + " CI_MERGE_REQUEST_TARGET_BRANCH_SHA=" + tip, "", tip},
		{"GitLab default branch", "CI_COMMIT_BRANCH=release CI_DEFAULT_BRANCH=release CI_COMMIT_BEFORE_SHA=" + old, "", old},
		{"GitLab topic", "CI_COMMIT_BRANCH=topic CI_DEFAULT_BRANCH=release CI_COMMIT_BEFORE_SHA=" + old, "", "origin/release"},
		{"GitCode, with no event file", "ATOMGIT_ACTIONS=true ATOMGIT_BASE_REF=release ATOMGIT_EVENT_PATH=absent", "", "origin/release"},
		{"GitCode, branch not fetched", "ATOMGIT_ACTIONS=true ATOMGIT_BASE_REF=other", "", "origin/other"},
		{"Jenkins", "CHANGE_TARGET=release", "", "origin/release"},
		{"pre-commit range", "PRE_COMMIT_FROM_REF=" + old, "", old},
	} {
		if c.event != "" {
			source.Write("event.json", c.event)
			c.variables += " GITHUB_EVENT_PATH=" + source.Path("event.json")
		}
		if got, err := ci.Base(repo, testenv.Variables(c.variables)); got != c.want || err != nil {
			t.Errorf("%s: got %q, %v; want %q", c.name, got, err, c.want)
		}
	}
}
