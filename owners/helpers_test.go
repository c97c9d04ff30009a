package owners_test

import (
	"fmt"
	"slices"
	"strings"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/owners"
)

const (
	classify = "classify_rule.yaml"
	gitHub   = ".github/CODEOWNERS"
	gitLab   = ".gitlab/CODEOWNERS"
)

// tester is what testing and rapid have in common.
type tester interface {
	Helper()
	Errorf(format string, args ...any)
	Fatalf(format string, args ...any)
}

func equal[T any](t tester, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

// treeOf lists files with spaces between. A name with a space has + for it.
func treeOf(files string) owners.Tree {
	names := strings.Fields(files)
	for i := range names {
		names[i] = strings.ReplaceAll(names[i], "+", " ")
	}
	slices.Sort(names)
	return owners.Tree{Files: slices.Compact(names)}
}

func parse(t tester, name, text string, tree owners.Tree) *owners.File {
	t.Helper()
	file, problems := owners.Parse(name, []byte(text), tree, owners.Options{})
	if len(problems) > 0 {
		t.Fatalf("line %d: %s, in\n%s", problems[0].Line, problems[0].Message, text)
	}
	return file
}

// brief gives each finding as "LINE RULE SEVERITY".
func brief(findings []finding.Finding) []string {
	var lines []string
	for _, f := range findings {
		lines = append(lines, fmt.Sprintf("%d %s %s", f.Line, f.Rule, f.Severity))
	}
	return lines
}

func lint(t tester, file *owners.File) []finding.Finding {
	t.Helper()
	findings, err := file.Lint(nil)
	if err != nil {
		t.Fatalf("%v", err)
	}
	return findings
}

// moved makes a history of one commit from words such as "old>new", or "old>" for a deletion.
func moved(moves string) owners.Tracer {
	return func(wanted func(string) bool) (history owners.History, _ error) {
		for move := range strings.FieldsSeq(moves) {
			if from, to, _ := strings.Cut(strings.ReplaceAll(move, "+", " "), ">"); wanted(from) {
				history.Moves = append(history.Moves, owners.Move{From: from, To: to, Commit: "c0ffee"})
			}
		}
		return history, nil
	}
}

func prune(t tester, file *owners.File, trace owners.Tracer) *owners.Repair {
	t.Helper()
	repair, err := file.Prune(trace, owners.PruneOptions{})
	if err != nil {
		t.Fatalf("%v", err)
	}
	return repair
}

// team writes one team in block style. An entry that ends in a colon starts another list under src.
func team(name string, entries ...string) string {
	text := name + ":\n  src:\n    release:\n"
	for _, entry := range entries {
		switch entry {
		case "unrelease:":
			text += "    unrelease:\n"
		case "llt:":
			text += "  llt:\n    ut_filter:\n"
		default:
			text += "      - " + entry + "\n"
		}
	}
	return text
}
