package owners_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/owners"
)

func nested(files map[string]string) (*owners.Nested, []finding.Finding) {
	data := map[string][]byte{}
	for name, text := range files {
		data[name] = []byte(text)
	}
	return owners.ParseNested(data)
}

// The answers follow the OWNERS page of Kubernetes' contributor guide.
func TestNestedFilesAlone(t *testing.T) {
	files := map[string]string{
		"OWNERS_ALIASES":    "aliases:\n  SIG-Net: [ann, bo]\n",
		"OWNERS":            "approvers: [root]\nemeritus_approvers: [gone]\nlabels: [x]\n",
		"net/OWNERS":        "approvers:\n- sig-net # an alias\n- Ann\nreviewers: [rev]\n",
		"net/api/OWNERS":    "options: {no_parent_owners: true}\napprovers: [api]\n",
		"net/docs/OWNERS":   "reviewers: [rev]\n",
		"net/sealed/OWNERS": "options: {no_parent_owners: true}\n",
		"gen/OWNERS":        "filters:\n  '^x/.*\\.go$': {approvers: [gopher]}\n  '\\.rs$': {approvers: [crab]}\n",
		"op/OWNERS":         "approvers: [op]\nfiles:\n  op_def.cpp: {approvers: [def]}\n",
	}
	n, problems := nested(files)
	equal(t, "problems", problems, nil)
	file := n.Alone(treeOf("gen/x/a.go op/op_def.cpp " + strings.Join(slices.Collect(maps.Keys(files)), " ")))
	for name, want := range map[string]string{
		"main.c": "OWNERS: root", "net/a/b.c": "net/OWNERS: ann bo root", "net": "net/OWNERS: ann bo root", "network.c": "OWNERS: root",
		"net/api/t.h": "net/api/OWNERS: api", "net/docs/a.md": "net/OWNERS: ann bo root", "net/sealed/a": "net/sealed/OWNERS: ",
		"gen/x/a.go": "gen/OWNERS: gopher root", "gen/a.go": "OWNERS: root",
		"op/op.cpp": "op/OWNERS: op root", "op/op_def.cpp": "op/OWNERS: def",
	} {
		team := strings.Join(file.TeamsOf(name), " ")
		equal(t, name, team+": "+strings.Join(file.People(team, name), " "), want)
	}
	stale := lint(t, file)
	equal(t, "lint", brief(stale), []string{"3 stale-entry warning"})
	equal(t, "its file", stale[0].File, "gen/OWNERS")
}

func TestNestedFilesNameThePeopleOfATeam(t *testing.T) {
	n, _ := nested(map[string]string{"a/host/OWNERS": "approvers: [ann]\n", "b/OWNERS": "approvers: [bo]\n", "c/OWNERS": "approvers: [cy]\n"})
	text := team("one", "a/") + "  committer: lead\n" + team("two", "b/")
	file, _ := owners.Parse(classify, []byte(text), treeOf("a/k.h a/host/t.h b/k.h"), owners.Options{Nested: n})
	equal(t, "teams", file.TeamsOf("a/host/t.h"), []string{"one"})
	equal(t, "below the file", file.People("one", "a/host/t.h", "b/k.h"), []string{"lead", "ann"})
	equal(t, "with no team", file.People("", "b/k.h", "c/k.h"), []string{"cy"})
	equal(t, "beside it", file.People("one", "a/k.h"), []string{"lead"})
}

func TestMistakesInNestedFiles(t *testing.T) {
	for text, want := range map[string]string{
		"approver: [ann]\n":                        "1 syntax warning",
		"reviewers: [a]\nno_parent_owners: true\n": "2 syntax warning",
		"ann@example.com\nbo@example.com\n":        "1 syntax error",
		"approvers:\n- ann\n  - bo\n":              "2 syntax error",
		"approvers:\n- ann: x\n":                   "2 syntax error",
		"approvers: [a]\napprovers: [b]\n":         "2 syntax error",
		"filters:\n  '*.go': {approvers: [a]}\n":   "2 syntax error",
		"approvers: [\xd5\xc5]\n":                  "1 syntax error",
	} {
		n, problems := nested(map[string]string{"k/OWNERS": text})
		equal(t, text, brief(problems), []string{want})
		equal(t, "teams of "+text, n.Alone(treeOf("k/OWNERS")).Teams(), nil)
	}
}

func TestVendoredFilesAreNotRead(t *testing.T) {
	for name, want := range map[string]bool{"OWNERS": true, "a/OWNERS": true, "a/vendor/x/OWNERS": false, "a/OWNERS_ALIASES": false, "CODEOWNERS": false} {
		equal(t, name, owners.IsNested(name), want)
	}
}
