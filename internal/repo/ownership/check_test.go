package ownership_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/gitscan"
	"github.com/owners/owners/internal/command/prune"
	"github.com/owners/owners/internal/repo/config"
	"github.com/owners/owners/internal/repo/ownership"
	"github.com/owners/owners/internal/testkit/gittest"
	"github.com/owners/owners/internal/testkit/must"
)

const rulesFile = "classify_rule.yaml"

func team(name, entries string) string { return name + ": {src: {release: [" + entries + "]}}\n" }

func TestBaseAgainstHead(t *testing.T) {
	t.Parallel()
	// files maps a name to its content. At head, "" deletes the file.
	type files map[string]string
	for name, c := range map[string]struct {
		base, head files
		want       []string
	}{
		"lines shift":           {files{rulesFile: team("a", "k, old")}, files{rulesFile: "# new\n" + team("a", "./old, k")}, []string{"old stale-entry old"}},
		"a team is renamed":     {files{rulesFile: team("a", "k, old")}, files{rulesFile: team("b", "k, old")}, []string{"old stale-entry old"}},
		"a stale entry spreads": {files{rulesFile: team("b", "k, old")}, files{rulesFile: team("a", "old") + team("b", "k, old")}, []string{"new stale-entry old", "old stale-entry old"}},
		"one fixed, one made":   {files{rulesFile: team("a", "k, old")}, files{rulesFile: team("a", "k, typo")}, []string{"new stale-entry typo", "fixed stale-entry old"}},
		"a file is deleted":     {files{rulesFile: team("a", "k, doc"), "doc": "x"}, files{"doc": ""}, []string{"new stale-entry doc"}},
		"head is unreadable":    {files{rulesFile: team("a", "k, old")}, files{rulesFile: "a: ["}, []string{"new syntax "}},
		"base is repaired": {
			files{rulesFile: "a: [", "doc": "x"}, files{rulesFile: team("a", "k, old, doc"), "doc": ""},
			[]string{"old stale-entry old", "new stale-entry doc", "fixed syntax "},
		},
		"the file is removed": {files{rulesFile: team("a", "k")}, files{rulesFile: ""}, []string{"new syntax "}},
		"the file is added":   {files{}, files{rulesFile: team("a", "old")}, []string{"new stale-entry old", "old unowned k"}},
		"the file is moved": {
			files{config.FileName: "ownership: {file: a.yaml}", "a.yaml": team("a", "k")},
			files{config.FileName: "ownership: {file: b.yaml}", "a.yaml": "", "b.yaml": team("a", "k")}, nil,
		},
		"the file is emptied":       {files{rulesFile: team("a", "k, d"), "d/1": "1", "d/2": "2"}, files{rulesFile: "\n"}, []string{"new unowned k", "new lost-owner d", "new lost-owner k/f.c"}},
		"a key is misspelt":         {files{rulesFile: team("a", "k") + team("b", "d"), "d": "d"}, files{rulesFile: team("a", "k") + "b: {scr: [d]}"}, []string{"new syntax ", "new lost-owner d"}},
		"a line clears a team":      {files{"CODEOWNERS": "* @a", "d": "d"}, files{"CODEOWNERS": "* @a\n/d"}, []string{"new lost-owner d"}},
		"a handover":                {files{rulesFile: team("a", "k, d"), "d": "d"}, files{rulesFile: team("a", "k") + team("b", "d")}, nil},
		"the settings lose it":      {files{rulesFile: team("a", "k")}, files{config.FileName: "ownership: {file: other}", "other": "/x @a"}, []string{"new lost-owner k/f.c"}},
		"the settings name no file": {files{rulesFile: team("a", "k")}, files{config.FileName: "ownership: {file: other}"}, []string{"new syntax "}},
		"a file moves out":          {files{rulesFile: team("a", "k"), "k/d": "d"}, files{"k/d": "", "e": "d"}, []string{"new lost-owner e"}},
		"its entry is left":         {files{rulesFile: team("a", "k, d"), "d": "d"}, files{"d": "", "e": "d"}, []string{"new stale-entry d"}},
		"its entry is dropped":      {files{rulesFile: team("a", "k, d"), "d": "d"}, files{rulesFile: team("a", "k"), "d": "", "e": "d"}, []string{"new lost-owner e"}},
		"one goes, one comes":       {files{rulesFile: team("a", "k"), "k/d": "d"}, files{"k/d": "", "d": "unrelated"}, nil},
		"boilerplate":               {files{rulesFile: team("a", "k"), "k/make": "all", "j/make": "all"}, files{"k/make": "", "i/make": "all"}, nil},
		"a gap grows":               {files{rulesFile: "a: {}"}, files{"k/more.c": "x"}, []string{"new unowned k"}},
		"a gap is split":            {files{rulesFile: "a: {}", "k/doc": "x"}, files{rulesFile: team("a", "k/doc")}, []string{"old unowned k/f.c"}},
		"a gap is closed":           {files{rulesFile: "a: {}"}, files{rulesFile: team("a", "k")}, []string{"fixed unowned k"}},
		"other files needed":        {files{rulesFile: team("a", "k"), config.FileName: "ownership: {required: [docs]}"}, files{"docs/x": "x"}, []string{"new unowned docs"}},
		"classify_rule wins":        {files{rulesFile: team("a", "k"), "CODEOWNERS": "/old @a"}, files{}, nil},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := gittest.New(t)
			r.Write("k/f.c", "kernel")
			for _, side := range []files{c.base, c.head} {
				for name, content := range side {
					if r.Write(name, content); content == "" {
						r.Remove(name)
					}
				}
				r.Commit("change")
			}
			repo := must.Get(gitscan.Open(r.Dir))
			defer repo.Close()
			base := must.Get(repo.TreeAt(must.Get(repo.Resolve("HEAD^"))))
			settings, _, _ := config.Load(base)
			report := must.Get(ownership.Check(ownership.Request{
				Repo: repo, Base: base, Head: must.Get(repo.WorkTree()), Settings: settings,
				KernelSources: func(tree *gitscan.Tree) []string {
					return slices.DeleteFunc(slices.Clone(tree.Files()), func(name string) bool { return !strings.HasSuffix(name, ".c") })
				},
			}))
			var got []string
			add := func(state string, f finding.Finding) {
				got = append(got, fmt.Sprint(state, " ", f.Rule, " ", f.Subject))
			}
			for _, f := range report.Findings {
				add(map[bool]string{true: "new", false: "old"}[f.New], f)
			}
			for _, f := range report.Fixed {
				add("fixed", f)
			}
			if diff := cmp.Diff(c.want, got); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestAFolderKeepsOnlyTheFilesThatItOwned(t *testing.T) {
	t.Parallel()
	r := gittest.New(t)
	for _, name := range []string{"early", "middle", "last"} {
		r.Write("old/"+name, name)
	}
	r.Write(rulesFile, team("a", ""))
	r.Commit("start")
	r.Move("old/early", "elsewhere/early")
	r.Commit("before the team had the folder")
	r.Write(rulesFile, team("a", "old/"))
	r.Commit("take the folder")
	r.Move("old/middle", "elsewhere/middle")
	r.Commit("one file leaves")
	r.Move("old", "new")
	repo := must.Get(gitscan.Open(r.Dir))
	defer repo.Close()
	pruned := must.Get(prune.Run(t.Context(), must.Get(ownership.Open(repo, "")), prune.Request{DryRun: true}))
	if diff := cmp.Diff([]string{"new/", "elsewhere/middle"}, pruned.Changes[0].To); diff != "" {
		t.Error(diff)
	}
}
