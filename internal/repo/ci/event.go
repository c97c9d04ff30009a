package ci

import (
	"encoding/json"
	"os"
)

// event is the payload that started a workflow. GitCode's has the shape of GitHub's.
type event struct {
	PullRequest struct {
		Number     json.Number
		Base, Head struct{ SHA string }
	} `json:"pull_request"`
	MergeGroup struct {
		BaseSHA string `json:"base_sha"`
	} `json:"merge_group"`
	Repository struct {
		DefaultBranch string `json:"default_branch"`
	}
	Ref, Before string
}

// readEvent gives the zero event for an empty path.
func readEvent(path string) (e event, err error) {
	if path == "" {
		return e, nil
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return e, err
	}
	err = json.Unmarshal(data, &e)
	return e, err
}
