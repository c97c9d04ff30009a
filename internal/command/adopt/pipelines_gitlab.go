package adopt

import (
	"regexp"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/owners/owners/gitscan"
	"github.com/owners/owners/internal/base/paths"
	"github.com/owners/owners/internal/base/textfile"
)

const gitLabSettings = ".gitlab-ci.yml"

// gitLabPipelines is what a project's CI files say of when its jobs run.
type gitLabPipelines struct {
	hasWorkflowRules, jobAsksForMergeRequests bool
	// included are the paths and globs of further files.
	included []string
}

// needsRules reports whether our job must ask for merge request pipelines. A job with no rules runs
// wherever `workflow: rules` allow, or else in branch pipelines. If it alone asked for a merge request
// pipeline, that would hold no other job, and would still decide the merge.
func needsRules(tree *gitscan.Tree) (bool, error) {
	if !paths.Listed(tree.Files(), gitLabSettings) {
		return true, nil
	}
	var p gitLabPipelines
	read := map[string]bool{jobs["gitlab"]: true}
	for p.included = []string{gitLabSettings}; len(p.included) > 0; p.included = p.included[1:] {
		for _, name := range tree.Files() {
			if read[name] || !paths.Covers(p.included[0], name) {
				continue
			}
			read[name] = true
			data, err := tree.ReadFile(name)
			if err != nil {
				return false, err
			}
			// GitLab itself reports a file that it cannot read.
			decoder := yaml.NewDecoder(strings.NewReader(textfile.Text(data)))
			for document := new(yaml.Node); decoder.Decode(document) == nil; document = new(yaml.Node) {
				p.visit(document, nil)
			}
		}
	}
	return p.jobAsksForMergeRequests && !p.hasWorkflowRules, nil
}

var onMergeRequests = regexp.MustCompile(`==\s*['"]merge_request_event|=~.*merge_request|\$CI_MERGE_REQUEST_\w+\s*($|[&|)]|=~|==\s*[^n\s])`)

// visit takes a node with the keys that lead to it. An anchor counts where it is written.
func (p *gitLabPipelines) visit(node *yaml.Node, keys []string) {
	switch {
	case slices.Equal(keys, []string{"workflow", "rules"}):
		p.hasWorkflowRules = true
	case node.Kind == yaml.MappingNode:
		var rule struct{ If, When string }
		if node.Decode(&rule) == nil && rule.When != "never" && onMergeRequests.MatchString(rule.If) {
			p.jobAsksForMergeRequests = true
		}
		for pair := range slices.Chunk(node.Content, 2) {
			p.visit(pair[1], append(keys, pair[0].Value))
		}
	case node.Value == "merge_requests" && slices.Contains(keys, "only"):
		p.jobAsksForMergeRequests = true
	case (strings.HasSuffix(node.Value, ".yml") || strings.HasSuffix(node.Value, ".yaml")) && slices.Contains(keys, "include"):
		// There ** also reaches into folders when it is only a part of a name.
		p.included = append(p.included, strings.ReplaceAll(strings.TrimLeft(node.Value, "/"), "**.", "**/*."))
	default:
		for _, child := range node.Content {
			p.visit(child, keys)
		}
	}
}
