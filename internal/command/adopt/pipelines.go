package adopt

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/owners/owners/gitscan"
	"github.com/owners/owners/internal/base/paths"
	"github.com/owners/owners/internal/base/textfile"
)

// pipelines says how the repository's CI already runs.
type pipelines struct {
	// Branch is the default branch.
	Branch string
	// BranchPipelines is set for a GitLab project whose jobs start no merge request pipeline. If ours
	// started one, it would hold no other job, and it alone would decide the merge.
	BranchPipelines bool
}

// A job asks for such a pipeline with `only: [merge_requests]`, or with a rule on its source or its variables.
var startsMergeRequestPipeline = regexp.MustCompile(`(?m)^[^#\n]*(merge_request_event|\bif:.*CI_MERGE_REQUEST_|(only:.*|-\s*["']?)\bmerge_requests\b)`)

func findPipelines(repo *gitscan.Repo, tree *gitscan.Tree) (pipelines, error) {
	branch, _ := repo.DefaultBranch() // a new repository has none yet
	p := pipelines{Branch: cmp.Or(strings.TrimPrefix(branch, "origin/"), "main"), BranchPipelines: paths.Listed(tree.Files(), ".gitlab-ci.yml")}
	if !p.BranchPipelines {
		return p, nil
	}
	// The settings are the root file and, at any remove, the YAML files that it names.
	for queue, next := []string{".gitlab-ci.yml"}, 0; next < len(queue); next++ {
		data, err := tree.ReadFile(queue[next])
		if err != nil {
			return p, err
		}
		text := textfile.Text(data)
		p.BranchPipelines = p.BranchPipelines && !startsMergeRequestPipeline.MatchString(text)
		for _, named := range includedYAML.FindAllString(text, -1) {
			for _, file := range tree.Files() {
				if file != jobs["gitlab"] && paths.Covers(strings.ReplaceAll(strings.TrimLeft(named, "/"), "**.", "**/*."), file) && !slices.Contains(queue, file) {
					queue = append(queue, file)
				}
			}
		}
	}
	return p, nil
}

var includedYAML = regexp.MustCompile(`[\w./*-]+\.ya?ml\b`)

// nextOn says what is left to do by hand on a host.
func (p pipelines) nextOn(host string) []string {
	switch host {
	case "gitlab":
		kind := "merge request pipelines"
		if p.BranchPipelines {
			kind = "branch pipelines, as the project's other jobs do"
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
