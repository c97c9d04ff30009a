package ci

import (
	"cmp"
	"strings"
)

// Host is a service that keeps repositories and runs their jobs.
type Host string

// The hosts.
const (
	GitHub  Host = "github"
	GitLab  Host = "gitlab"
	GitCode Host = "gitcode"
)

// MergeRequest says which merge request a job runs for. What the variables do not say is empty.
type MergeRequest struct {
	Host Host
	// API is the address of the host's REST API.
	API string
	// Project is the target's path, such as acme/ops.
	Project, Number string
	// Commit was the head of the source branch when the job started.
	Commit string
}

// CurrentHost returns the host whose job this is, or "".
func CurrentHost(getenv func(string) string) Host {
	switch {
	case getenv("ATOMGIT_ACTIONS")+getenv("ATOMGIT_REPOSITORY") != "": // first, since its runner may also set GitHub's
		return GitCode
	case getenv("GITLAB_CI")+getenv("CI_API_V4_URL") != "":
		return GitLab
	case getenv("GITHUB_ACTIONS")+getenv("GITHUB_REPOSITORY") != "":
		return GitHub
	}
	return ""
}

// RequestOn reads one host's variables.
func RequestOn(host Host, getenv func(string) string) MergeRequest {
	switch host {
	case GitHub:
		return actionsRequest(host, "GITHUB_", getenv)
	case GitCode:
		r := actionsRequest(host, "ATOMGIT_", getenv)
		if r.API != "" {
			r.API = strings.TrimSuffix(strings.TrimSuffix(r.API, "/"), "/api/v5") + "/api/v5"
		}
		return r
	case GitLab:
		r := MergeRequest{
			Host: host, API: getenv("CI_API_V4_URL"), Number: getenv("CI_MERGE_REQUEST_IID"),
			Project: cmp.Or(getenv("CI_MERGE_REQUEST_PROJECT_PATH"), getenv("CI_PROJECT_PATH")),
			// In a merged-results pipeline, CI_COMMIT_SHA is a merge that is on no branch.
			Commit: cmp.Or(getenv("CI_MERGE_REQUEST_SOURCE_BRANCH_SHA"), getenv("CI_COMMIT_SHA")),
		}
		// A branch pipeline lists them as acme/ops!7. Of several, none is known to be the one that was judged.
		if open := getenv("CI_OPEN_MERGE_REQUESTS"); r.Number == "" && open != "" && !strings.Contains(open, ",") {
			r.Project, r.Number, _ = strings.Cut(open, "!")
		}
		return r
	}
	return MergeRequest{Host: host}
}

func actionsRequest(host Host, prefix string, getenv func(string) string) MergeRequest {
	e, _ := readEvent(getenv(prefix + "EVENT_PATH")) // without it the number may still be in the ref
	r := MergeRequest{
		Host: host, API: getenv(prefix + "API_URL"), Project: getenv(prefix + "REPOSITORY"),
		Number: e.PullRequest.Number.String(), Commit: e.PullRequest.Head.SHA,
	}
	if ref := strings.Split(getenv(prefix+"REF"), "/"); len(ref) == 4 && (ref[1] == "pull" || ref[1] == "merge-requests") {
		r.Number = cmp.Or(r.Number, ref[2])
	}
	return r
}
