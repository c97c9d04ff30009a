package comment

import (
	"cmp"
	"encoding/json"
	"net/http"
	"net/url"
	"strings"

	"github.com/owners/owners/internal/repo/ci"
)

// hostAPI is how one host's REST API names things. Paths hold {project}, {number} and {id}.
type hostAPI struct {
	// publicURL serves a job that has no variable for the API.
	publicURL string
	// tokenVariable is read if OWNERS_TOKEN is not set.
	tokenVariable string
	// The token goes in the header authHeader, after authScheme.
	authHeader, authScheme string

	request, comments, comment string
	editMethod                 string
	// escapeProject turns a project's path into what the API takes.
	escapeProject func(string) string
	// needs says which token may comment.
	needs string
}

var hostAPIs = map[ci.Host]hostAPI{
	ci.GitHub: {
		publicURL: "https://api.github.com", tokenVariable: "GITHUB_TOKEN", authHeader: "Authorization", authScheme: "Bearer ",
		request: "/repos/{project}/pulls/{number}", comments: "/repos/{project}/issues/{number}/comments",
		comment: "/repos/{project}/issues/comments/{id}", editMethod: http.MethodPatch, escapeProject: escapeSegments,
		needs: "the job needs `pull-requests: write`, which a pull request from a fork does not get",
	},
	ci.GitLab: {
		publicURL: "https://gitlab.com/api/v4", tokenVariable: "GITLAB_TOKEN", authHeader: "PRIVATE-TOKEN",
		request: "/projects/{project}/merge_requests/{number}", comments: "/projects/{project}/merge_requests/{number}/notes",
		comment: "/projects/{project}/merge_requests/{number}/notes/{id}", editMethod: http.MethodPut, escapeProject: url.PathEscape,
		needs: "it needs an access token with the scope `api`; CI_JOB_TOKEN cannot write comments",
	},
	ci.GitCode: {
		publicURL: "https://api.gitcode.com/api/v5", tokenVariable: "ATOMGIT_TOKEN", authHeader: "Authorization", authScheme: "Bearer ",
		request: "/repos/{project}/pulls/{number}", comments: "/repos/{project}/pulls/{number}/comments",
		comment: "/repos/{project}/pulls/comments/{id}", editMethod: http.MethodPatch, escapeProject: escapeSegments,
		needs: "the token must be allowed to write to pull requests, which that of a fork's pull request is not",
	},
}

func escapeSegments(path string) string { return strings.ReplaceAll(url.PathEscape(path), "%2F", "/") }

// The types below take the answers of all three hosts.

type account struct {
	Login, Username string
	// Type is "Bot" for an app on GitHub.
	Type string
}

func (a account) name() string { return cmp.Or(a.Login, a.Username) }

type postedComment struct {
	// ID is a number, or on GitCode also a string.
	ID           json.RawMessage
	Body         string
	User, Author account
}

func (c postedComment) id() string { return strings.Trim(string(c.ID), `"`) }

func (c postedComment) writer() account { return cmp.Or(c.User, c.Author) }

type mergeRequest struct {
	SHA  string
	Head struct{ SHA string }
}

func (r mergeRequest) head() string { return cmp.Or(r.Head.SHA, r.SHA) }
