package adopt

import (
	"cmp"
	"strings"

	"github.com/owners/owners/gitscan"
)

// pipelines says how the repository's CI already runs.
type pipelines struct {
	// Branch is the default branch.
	Branch string
	// NeedsRules is set if, on GitLab, our job must ask for merge request pipelines.
	NeedsRules bool
}

func findPipelines(repo *gitscan.Repo, tree *gitscan.Tree, host string) (p pipelines, err error) {
	branch, _ := repo.DefaultBranch() // a new repository has none yet
	if p.Branch = cmp.Or(strings.TrimPrefix(branch, "origin/"), "main"); host == "gitlab" {
		p.NeedsRules, err = needsRules(tree)
	}
	return p, err
}

// nextOn says what is left to do by hand on a host.
func (p pipelines) nextOn(host string) []string {
	switch host {
	case "gitlab":
		kind := "the same pipelines as the project's other jobs"
		if p.NeedsRules {
			kind = "merge request pipelines"
		}
		return []string{
			"next: add `include: {local: " + jobs[host] + "}` to .gitlab-ci.yml; the job runs in " + kind,
			"next: for a comment on each merge request, set the variable OWNERS_TOKEN for the environment owners-comment",
		}
	case "gitcode":
		return []string{"next: on runners of your own, change `runs-on` in " + jobs[host]}
	}
	return nil
}
