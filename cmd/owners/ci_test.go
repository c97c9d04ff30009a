package main

import (
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gopkg.in/yaml.v3"

	"github.com/owners/owners/internal/result"
	"github.com/owners/owners/internal/testkit/gittest"
	"github.com/owners/owners/internal/testkit/testenv"
)

// readShipped decodes a file of this repository.
func readShipped(t *testing.T, name string, into any) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("..", "..", name))
	if err == nil {
		err = yaml.Unmarshal(data, into)
	}
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// withStagedDeletion is a clone in which an owned file is about to be deleted, and nothing else.
func withStagedDeletion(t *testing.T) *gittest.Repo {
	t.Helper()
	origin := gittest.New(t)
	origin.Write("CODEOWNERS", "/owned @team\n")
	origin.Write("owned", "content")
	origin.Commit("start")
	r := origin.Clone()
	r.Git("rm", "-q", "owned")
	return r
}

// shell runs a script as a CI job would, with the test binary on PATH as owners.
func shell(t *testing.T, dir, script string, variables ...string) (status int, output string) {
	t.Helper()
	cmd := exec.Command(testenv.Program(t, "bash"), "-e", "-c", script)
	cmd.Dir, cmd.Env = dir, append([]string{"PATH=" + os.Getenv("PATH"), "HOME=" + t.TempDir()}, variables...)
	out, err := cmd.CombinedOutput()
	if _, exited := errors.AsType[*exec.ExitError](err); err != nil && !exited {
		t.Fatal(err)
	}
	return cmd.ProcessState.ExitCode(), string(out)
}

func wantFailingResult(t *testing.T, path string) {
	t.Helper()
	var saved result.Result
	data, err := os.ReadFile(path)
	if err := errors.Join(err, json.Unmarshal(data, &saved)); err != nil || saved.Verdict != result.Fail {
		t.Errorf("%s: verdict %q, %v", path, saved.Verdict, err)
	}
}

func TestTheActionBlocksAStaleEntry(t *testing.T) {
	t.Parallel()
	type step struct{ ID, Run string }
	var action struct{ Runs struct{ Steps []step } }
	readShipped(t, "action.yml", &action)
	gate := action.Runs.Steps[slices.IndexFunc(action.Runs.Steps, func(s step) bool { return s.ID == "gate" })]
	temp := t.TempDir()
	status, output := shell(t, withStagedDeletion(t).Dir, gate.Run,
		"BASE=", "SHARD=1/2", "GITHUB_BASE_REF=main", "RUNNER_TEMP="+temp, "GITHUB_OUTPUT="+filepath.Join(temp, "outputs"))
	if status != exitBlocked || !strings.Contains(output, "::error file=CODEOWNERS,line=1") {
		t.Errorf("status %d:\n%s", status, output)
	}
	outputs, _ := os.ReadFile(filepath.Join(temp, "outputs"))
	wantFailingResult(t, strings.TrimSpace(strings.TrimPrefix(string(outputs), "result=")))
}

func TestTheGitLabJobBlocksAStaleEntry(t *testing.T) {
	t.Parallel()
	var jobs map[string]struct {
		BeforeScript []string `yaml:"before_script"`
		Script       []string
		Artifacts    struct{ Reports map[string]string }
	}
	shipped := readShipped(t, "ci/gitlab.yml", &jobs)
	job, r := jobs["owners-gate"], withStagedDeletion(t)
	if status, output := shell(t, r.Dir, `bash -n <<<"$SETUP"; owners init --ci gitlab >/dev/null; cat .gitlab/owners.yml`,
		"SETUP="+strings.Join(job.BeforeScript, "\n")); status != 0 || output != shipped {
		t.Errorf("ci/gitlab.yml is not what `owners init --ci gitlab` writes:\n%s", output)
	}
	status, output := shell(t, r.Dir, strings.Join(job.Script, "\n"), "CI_MERGE_REQUEST_DIFF_BASE_SHA="+r.Git("rev-parse", "HEAD"))
	if status != exitBlocked {
		t.Errorf("status %d:\n%s", status, output)
	}
	wantFailingResult(t, r.Path("owners-result-1.json"))
	for kind, name := range job.Artifacts.Reports {
		if data, _ := os.ReadFile(r.Path(name)); !strings.Contains(string(data), "matches no file") {
			t.Errorf("the %s report is %q", kind, data)
		}
	}
}

func TestTheGitCodeJobBlocksAStaleEntry(t *testing.T) {
	t.Parallel()
	r, summary := withStagedDeletion(t), filepath.Join(t.TempDir(), "summary")
	_, written := shell(t, r.Dir, `owners init --ci gitcode --shards 2 >/dev/null; cat .gitcode/workflows/owners.yml`)
	type step struct{ Name, Run string }
	var workflow struct {
		Jobs map[string]struct{ Steps []step }
	}
	if err := yaml.Unmarshal([]byte(written), &workflow); err != nil {
		t.Fatal(err)
	}
	steps := slices.Concat(workflow.Jobs["gate"].Steps, workflow.Jobs["comment"].Steps)
	for _, s := range steps {
		// GitCode refuses a step with no name.
		if status, output := shell(t, r.Dir, `bash -n <<<"$STEP"`, "STEP="+s.Run); status != 0 || s.Name == "" {
			t.Errorf("step %q: %s", s.Name, output)
		}
	}
	r.Git("update-ref", "-d", "refs/remotes/origin/main")
	gate := steps[slices.IndexFunc(steps, func(s step) bool { return s.Name == "Gate" })]
	status, output := shell(t, r.Dir, gate.Run, "SHARD=1", "ATOMGIT_BASE_REF=main", "ATOMGIT_STEP_SUMMARY="+summary)
	if markdown, _ := os.ReadFile(summary); status != exitBlocked || !strings.Contains(output, "CODEOWNERS:1") || !strings.Contains(string(markdown), "FAIL") {
		t.Errorf("status %d:\n%s\n%s", status, output, markdown)
	}
	wantFailingResult(t, r.Path("owners-result-1.json"))
}

func TestHooksRunForACommitThatOnlyDeletes(t *testing.T) {
	t.Parallel()
	var hooks []struct {
		ID, Name, Entry, Language string
		Args                      []string
		AlwaysRun                 bool  `yaml:"always_run"`
		PassFilenames             *bool `yaml:"pass_filenames"`
	}
	readShipped(t, ".pre-commit-hooks.yaml", &hooks)
	for _, hook := range hooks {
		if hook.Name == "" || hook.Language != "golang" || !hook.AlwaysRun || hook.PassFilenames == nil || *hook.PassFilenames {
			t.Errorf("%s would be refused or skipped: %+v", hook.ID, hook)
		}
		// pre-commit stops a commit if the hook fails or changes a file.
		script := strings.Join(append([]string{hook.Entry}, hook.Args...), " ") + " && git diff --quiet"
		if status, output := shell(t, withStagedDeletion(t).Dir, script); status != exitBlocked || !strings.Contains(output, "/owned") {
			t.Errorf("%s: status %d:\n%s", hook.ID, status, output)
		}
	}
}

func TestAHookSeesOnlyWhatIsBeingCommitted(t *testing.T) {
	t.Parallel()
	r := withStagedDeletion(t)
	r.Write("other", "content")
	r.Git("add", "other")
	status, output := shell(t, r.Dir, `printf '#!/bin/sh\nexec owners check --base HEAD\n' >.git/hooks/pre-commit; chmod +x .git/hooks/pre-commit
git config user.name test; git config user.email test@example.invalid
git commit -qm deletion && exit 3
git checkout -q HEAD -- owned; git rm -q --cached owned
git commit -qm "only the other file" other`)
	if status != 0 {
		t.Errorf("status %d:\n%s", status, output)
	}
}

func TestBashCompletion(t *testing.T) {
	t.Parallel()
	dir := withStagedDeletion(t).Dir
	for line, want := range map[string]string{
		"pru": "prune", "-C x prune --d": "--dry-run", "check --format sa": "sarif", "gate --base origin/m": "origin/main", "who pru": "",
	} {
		_, output := shell(t, dir, `source <(owners completion bash); COMP_WORDS=(owners `+line+`); COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
_owners || true; echo "${COMPREPLY[@]}"`)
		if got := strings.TrimSpace(output); got != want {
			t.Errorf("%s: got %q, want %q", line, got, want)
		}
	}
}
