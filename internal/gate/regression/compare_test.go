package regression

import (
	"fmt"
	"math"
	"math/big"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/internal/model/tensor"
	"github.com/owners/owners/internal/system/cache"
)

// sideOf makes a revision from its source's lines, separated by spaces.
func sideOf(source string, runs ...*model.Run) *side {
	files := fstest.MapFS{"k/k.h": {Data: []byte(strings.ReplaceAll(source, " ", "\n"))}}
	return &side{dir: "k", manifestPath: "k/kernel.yaml", sources: newSources(files), runs: runs}
}

// runOf is a finished case with an overflow at each of the lines.
func runOf(name string, lines ...int) *model.Run {
	run := &model.Run{ID: model.CaseID{Name: name}, Definition: cache.Key(name), Outcome: model.Outcome{Case: name, Finished: true}}
	for _, line := range lines {
		run.Findings = append(run.Findings, finding.OutOfBounds.At("k/k.h", line, ""))
	}
	return run
}

func died(run *model.Run) *model.Run {
	run.Finished = false
	return run
}

func verdicts(c *comparison) string {
	var words []string
	for _, t := range c.trials {
		for _, f := range t.findings {
			words = append(words, fmt.Sprintf("%s:%d", map[bool]string{true: "new", false: "old"}[f.New], f.Line))
		}
		for _, f := range t.fixed {
			words = append(words, fmt.Sprintf("fixed:%d", f.Line))
		}
	}
	return strings.Join(words, " ")
}

func TestNewOldAndFixed(t *testing.T) {
	const source = "a b bad c d"
	for name, c := range map[string]struct {
		head *side
		want string
	}{
		"shifted":              {sideOf("x y a b bad c d", runOf("one", 5)), "old:5"},
		"commented":            {sideOf("a b bad//why c d", runOf("one", 3)), "old:3"},
		"reworded":             {sideOf("a b ba d2 c d", runOf("one", 4)), "old:4"},
		"moved":                {sideOf("a b c d bad", runOf("one", 5)), "old:5"},
		"copied":               {sideOf("bad a b bad c d", runOf("one", 1, 4)), "new:1 old:4"},
		"reworded into two":    {sideOf("a b x y c d", runOf("one", 3, 4)), "old:3 new:4"},
		"split in two":         {sideOf("a b { b ad } c d", runOf("one", 4, 5)), "old:4 old:5"},
		"traded for another":   {sideOf(source, runOf("one", 5)), "new:5 fixed:3"},
		"fixed":                {sideOf("a b good c d", runOf("one")), "fixed:3"},
		"not reached":          {sideOf("a b good c d", died(runOf("one"))), ""},
		"case dropped":         {sideOf(source, runOf("clean")), ""},
		"spread to a case":     {sideOf(source, runOf("clean", 3)), "new:3"},
		"met by an added case": {sideOf(source, runOf("added", 3)), "old:3"},
	} {
		if got := verdicts(compare(sideOf(source, runOf("one", 3), runOf("clean")), c.head, nil)); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestAWarningThatBecomesAnErrorIsNew(t *testing.T) {
	base := runOf("one", 1)
	base.Findings[0].Severity = finding.Warning
	if got := verdicts(compare(sideOf("a", base), sideOf("a", runOf("one", 1)), nil)); got != "new:1 fixed:1" {
		t.Errorf("got %q", got)
	}
}

func TestAWrongResultIsNewOnlyInElementsThatWereRight(t *testing.T) {
	wrongIn := func(elements int64) *side {
		run, f := runOf("one"), finding.WrongResult.At("k/kernel.yaml", 9, "")
		f.Subject, f.Mismatch = "y", &finding.Mismatch{}
		run.Findings, run.Checks = []finding.Finding{f}, map[string]model.Check{"y": {Judged: true, Wrong: big.NewInt(elements)}}
		return sideOf("", run)
	}
	for elements, want := range map[int64]string{0b0110: "old:9", 0b0010: "old:9", 0b0111: "new:9", 0b1000: "new:9"} {
		if got := verdicts(compare(wrongIn(0b0110), wrongIn(elements), nil)); got != want {
			t.Errorf("%04b: got %q, want %q", elements, got, want)
		}
	}
}

func TestCostStartsAboveTenPercent(t *testing.T) {
	got := grownCounters(map[string]int64{"a": 100, "b": 100, "c": 5}, map[string]int64{"a": 110, "b": 111, "c": 1, "d": 1})
	if want := "b grew from 100 to 111; d grew from 0 to 1"; got != want {
		t.Errorf("got %q", got)
	}
}

func TestOccupancyAndSpillsAreJudgedApart(t *testing.T) {
	base := []model.Resources{{Function: "f", Occupancy: 2}, {Function: "g", Occupancy: 8, VGPRSpills: 4}}
	head := []model.Resources{{Function: "f", Occupancy: 4, VGPRSpills: 86}, {Function: "g", Occupancy: 7, VGPRSpills: 4}, {Function: "h", Occupancy: 1}}
	var got []string
	for _, f := range worseResources(base, head, "gfx900") {
		got = append(got, f.Subject+" "+string(f.Rule))
	}
	if want := []string{"f spill", "g occupancy"}; !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestEqualInfinitiesAreNoComparison(t *testing.T) {
	for value, doubted := range map[float64]bool{math.Inf(-1): true, 1: false} {
		run := runOf("one")
		run.Outputs = []tensor.Tensor{tensor.Unwritten("y", tensor.Float16, []int{4}).Fill(func(int) tensor.Number { return tensor.Real(value) })}
		if got := compare(sideOf("", run), sideOf("", run), nil).trials[0].notCompared; (got != "") != doubted {
			t.Errorf("outputs of %v: got %q", value, got)
		}
	}
}

func TestFixingARaceMayChangeAnyOutputButIsNoComparison(t *testing.T) {
	writing := func(value float64, raced bool) *side {
		run := runOf("one")
		run.Outputs = []tensor.Tensor{tensor.Unwritten("y", tensor.Float32, []int{1}).Fill(func(int) tensor.Number { return tensor.Real(value) })}
		if run.OrderDependent = raced; raced {
			run.Findings = []finding.Finding{finding.Race.At("k/k.h", 1, "")}
		}
		return sideOf("a", run)
	}
	for stillRaces, want := range map[bool]finding.Severity{false: finding.Note, true: finding.Error} {
		got := compare(writing(1, true), writing(2, stillRaces), nil).trials[0]
		if last := got.findings[len(got.findings)-1]; last.Rule != finding.ChangedResult || last.Severity != want || (got.notCompared == "") != stillRaces {
			t.Errorf("still races: %v; got %+v, %q", stillRaces, last, got.notCompared)
		}
	}
}
