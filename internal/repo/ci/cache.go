package ci

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/owners/owners/internal/system/cache"
)

const cacheWriteVariable = "OWNERS_REMOTE_CACHE_WRITE"

// RemoteCache returns the server that the job's variables name, or nil. A job for code that is not
// merged only reads, since its results could be forged.
func RemoteCache(getenv func(string) string) (*cache.Server, error) {
	written := strings.TrimSpace(getenv(cacheVariable))
	if written == "" {
		return nil, nil
	}
	// The value is not quoted, since it may hold a password.
	address, err := url.Parse(written)
	if err != nil || address.Host == "" || address.Scheme != "http" && address.Scheme != "https" {
		return nil, fmt.Errorf("%s is not an address that starts with http:// or https://", cacheVariable)
	}
	write, err := strconv.ParseBool(cmp.Or(getenv(cacheWriteVariable), "false"))
	if err != nil {
		return nil, fmt.Errorf("%s is true or false, not %q", cacheWriteVariable, getenv(cacheWriteVariable))
	}
	return &cache.Server{URL: address, Token: strings.TrimSpace(getenv(cacheTokenVariable)), Write: write && !forUnmergedCode(getenv)}, nil
}

// forUnmergedCode reports whether the variables say that the job judges code which is not merged yet.
func forUnmergedCode(getenv func(string) string) bool {
	set := func(name string) bool { return getenv(name) != "" }
	requestEvent := func(name string) bool {
		event := strings.ToLower(getenv(name))
		return slices.ContainsFunc([]string{"pull_request", "merge", "comment"}, func(word string) bool { return strings.Contains(event, word) })
	}
	// A branch pipeline on GitLab stands in for the merge request's.
	unprotectedBranch := set("GITLAB_CI") && getenv("CI_COMMIT_REF_PROTECTED") != "true" && getenv("CI_COMMIT_BRANCH") != getenv("CI_DEFAULT_BRANCH")
	return unprotectedBranch || requestEvent("GITHUB_EVENT_NAME") || requestEvent("ATOMGIT_EVENT_NAME") ||
		slices.ContainsFunc([]string{"GITHUB_BASE_REF", "ATOMGIT_BASE_REF", "CI_MERGE_REQUEST_IID", "CHANGE_TARGET"}, set)
}
