package ci_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/owners/owners/internal/repo/ci"
	"github.com/owners/owners/internal/testkit/testenv"
)

func TestTheMergeRequestOfAJob(t *testing.T) {
	event := filepath.Join(t.TempDir(), "event.json")
	if err := os.WriteFile(event, []byte(`{"pull_request": {"number": 7, "head": {"sha": "head"}}}`), 0o600); err != nil {
		t.Fatal(err)
	}
	const gitLab = "CI_API_V4_URL=api CI_PROJECT_PATH=me/fork CI_COMMIT_SHA=tip "
	for variables, want := range map[string]string{
		"GITHUB_REPOSITORY=a/b GITHUB_API_URL=api GITHUB_EVENT_PATH=" + event:                                    "github api a/b 7 head",
		"GITHUB_REPOSITORY=a/b GITHUB_REF=refs/pull/8/merge":                                                     "github  a/b 8 ",
		"GITHUB_REPOSITORY=a/b GITHUB_REF=refs/heads/pull/8":                                                     "github  a/b  ",
		"ATOMGIT_REPOSITORY=a/b ATOMGIT_API_URL=api ATOMGIT_EVENT_PATH=absent GITHUB_ACTIONS=true":               "gitcode api/api/v5 a/b  ",
		"ATOMGIT_REPOSITORY=a/b ATOMGIT_API_URL=api/api/v5 ATOMGIT_EVENT_PATH=" + event:                          "gitcode api/api/v5 a/b 7 head",
		gitLab + "CI_MERGE_REQUEST_IID=7 CI_MERGE_REQUEST_PROJECT_PATH=a/b CI_MERGE_REQUEST_SOURCE_BRANCH_SHA=h": "gitlab api a/b 7 h",
		gitLab + "CI_OPEN_MERGE_REQUESTS=a/b!7":                                                                  "gitlab api a/b 7 tip",
		gitLab + "CI_OPEN_MERGE_REQUESTS=a/b!7,a/b!9":                                                            "gitlab api me/fork  tip",
	} {
		getenv := testenv.Variables(variables)
		r := ci.RequestOn(ci.CurrentHost(getenv), getenv)
		if got := strings.Join([]string{string(r.Host), r.API, r.Project, r.Number, r.Commit}, " "); got != want {
			t.Errorf("%s: got %q, want %q", variables, got, want)
		}
	}
}

func TestMergeRequestsOnlyReadTheRemoteCache(t *testing.T) {
	const gitLab = "GITLAB_CI=true CI_DEFAULT_BRANCH=main "
	for variables, want := range map[string]bool{
		"": true, "OWNERS_REMOTE_CACHE_WRITE=": false, "GITHUB_EVENT_NAME=push": true, gitLab + "CI_COMMIT_BRANCH=main": true,
		"GITHUB_EVENT_NAME=pull_request_target": false, "GITHUB_EVENT_NAME=merge_group": false, "ATOMGIT_EVENT_NAME=pr_comment": false,
		"ATOMGIT_BASE_REF=master": false, "CHANGE_TARGET=main": false, gitLab + "CI_COMMIT_BRANCH=topic": false,
		gitLab + "CI_MERGE_REQUEST_IID=7 CI_COMMIT_REF_PROTECTED=true": false,
	} {
		server, err := ci.RemoteCache(testenv.Variables("OWNERS_REMOTE_CACHE=http://127.0.0.1/c OWNERS_REMOTE_CACHE_WRITE=true " + variables))
		if err != nil || server.Write != want {
			t.Errorf("%s: got %+v, %v", variables, server, err)
		}
	}
	if _, err := ci.RemoteCache(testenv.Variables("OWNERS_REMOTE_CACHE=me:secret@cache")); err == nil || strings.Contains(err.Error(), "secret") {
		t.Errorf("got %v", err)
	}
}
