package result_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/result"
)

func TestFoldJoinsOnlyTheSameFaultInOtherCases(t *testing.T) {
	wrong := func(name string, line int, output string) finding.Finding {
		return finding.Finding{Rule: finding.WrongResult, Case: name, Line: line, Mismatch: &finding.Mismatch{Output: output}}
	}
	var got [][]string
	for _, f := range result.Fold([]finding.Finding{
		{Rule: finding.Race, Case: "a"}, {Rule: finding.Race, Case: "a"}, {Rule: finding.Race, Case: "b"}, {Rule: finding.Race, Case: "b"},
		{Rule: finding.Race, Case: "new", New: true}, {Rule: finding.Race, Case: "elsewhere", Line: 2},
		wrong("c", 5, "y"), wrong("d", 9, "y"), wrong("d", 9, "z"),
		{Rule: finding.Cost, Case: "e", Line: 1, Message: "loads"}, {Rule: finding.Cost, Case: "f", Line: 2, Message: "loads", Detail: "more"},
		{Rule: finding.Cost, Case: "g", Line: 3, Message: "stores"},
	}) {
		got = append(got, f.Cases)
	}
	if diff := cmp.Diff([][]string{{"a", "b"}, {"a", "b"}, {"new"}, {"elsewhere"}, {"c", "d"}, {"d"}, {"f", "e"}, {"g"}}, got); diff != "" {
		t.Error(diff)
	}
}
