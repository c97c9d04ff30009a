// Package ci finds out from a CI system's variables what a change is to be compared with, and
// which merge request it belongs to.
package ci

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/owners/owners/gitscan"
)

// Base names the revision that the checked-out change would be merged into: what the CI says, or else
// the default branch. If the clone lacks what the CI names, that name is still the answer, so that
// resolving it gives the fetch command and no other base is silently used.
func Base(repo *gitscan.Repo, getenv func(string) string) (string, error) {
	onGitHub, err := gitHub(getenv)
	if err != nil && CurrentHost(getenv) != GitCode {
		return "", err
	}
	// A push that creates a branch has zeros for the commit before it.
	names := slices.DeleteFunc(slices.Concat(gitCode(getenv), onGitHub, gitLab(getenv), jenkins(getenv), []string{getenv("PRE_COMMIT_FROM_REF")}),
		func(name string) bool { return strings.Trim(name, "0") == "" })
	for _, name := range names {
		if _, err := repo.Resolve(name); err == nil {
			return name, nil
		}
	}
	if len(names) > 0 {
		return names[0], nil
	}
	name, err := repo.DefaultBranch()
	if err != nil {
		return "", fmt.Errorf("%w; name the base with --base", err)
	}
	return name, nil
}

func onOrigin(branch string) string {
	if branch == "" {
		return ""
	}
	return "origin/" + branch
}

func gitHub(getenv func(string) string) ([]string, error) {
	target := getenv("GITHUB_BASE_REF")
	e, err := readEvent(getenv("GITHUB_EVENT_PATH"))
	if err != nil && target == "" {
		return nil, fmt.Errorf("cannot read GITHUB_EVENT_PATH: %w; name the base with --base", err)
	}
	return e.bases(target), nil
}

func gitCode(getenv func(string) string) []string {
	e, _ := readEvent(getenv("ATOMGIT_EVENT_PATH")) // some of its runners name a file that they do not write
	return e.bases(getenv("ATOMGIT_BASE_REF"))
}

// bases takes the target branch of a pull request, which is empty for other events.
func (e event) bases(target string) []string {
	switch {
	case target != "" || e.PullRequest.Base.SHA != "":
		// The branch comes first: the event's hash can be older than the merge commit that is checked
		// out, and the change would then answer for what others have merged since.
		return []string{onOrigin(target), e.PullRequest.Base.SHA}
	case e.Ref == "refs/heads/"+e.Repository.DefaultBranch:
		return []string{e.Before}
	}
	return []string{cmp.Or(e.MergeGroup.BaseSHA, onOrigin(e.Repository.DefaultBranch))}
}

func gitLab(getenv func(string) string) []string {
	// A merged-results pipeline checks out a merge with the target's tip, so no older commit will do.
	commit := cmp.Or(getenv("CI_MERGE_REQUEST_TARGET_BRANCH_SHA"), getenv("CI_MERGE_REQUEST_DIFF_BASE_SHA"))
	switch target := getenv("CI_MERGE_REQUEST_TARGET_BRANCH_NAME"); {
	case commit != "" || target != "":
		return []string{commit, onOrigin(target)}
	case getenv("CI_COMMIT_BRANCH") == getenv("CI_DEFAULT_BRANCH"):
		return []string{getenv("CI_COMMIT_BEFORE_SHA")}
	}
	return []string{onOrigin(getenv("CI_DEFAULT_BRANCH"))}
}

func jenkins(getenv func(string) string) []string {
	target := getenv("CHANGE_TARGET")
	if target == "" {
		return nil
	}
	// For a change from a fork, the target is fetched from a remote named upstream.
	return []string{onOrigin(target), "upstream/" + target, target}
}
