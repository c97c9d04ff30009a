package result

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestALineRanIfAnyKernelRanIt(t *testing.T) {
	unsupported := Change{File: "h", Gaps: []Gap{{[]int{3, 4, 5, 9}, CannotRun, "a is unsupported", []string{"c", "d", "e"}}}}
	partly := Change{File: "h", Ran: []int{4}, Gaps: []Gap{
		{[]int{3, 5}, NotReached, "no case calls F", []string{"c", "e"}}, {[]int{9}, SkippedIf, "skipped", nil},
	}}
	want := []Change{{
		File: "h", Ran: []int{4}, NotRun: []int{3, 5, 9}, Why: "no case calls F; a is unsupported",
		Gaps: []Gap{
			{[]int{3}, NotReached, "no case calls F", []string{"c"}},
			{[]int{5}, NotReached, "no case calls F", []string{"e"}},
			{[]int{9}, CannotRun, "a is unsupported", nil},
		},
	}}
	for _, parts := range [][]Change{{unsupported, partly}, {partly, unsupported}} {
		r := Result{Kernels: []Kernel{{Name: "a", Status: Pass, Changed: []string{"h"}}, {Name: "b", Status: Pass}}}
		r.SetChanges(parts)
		r.Conclude()
		if diff := cmp.Diff(want, r.Changes); diff != "" {
			t.Error(diff)
		}
		if r.Verdict != Pass || r.Shown() != PartlyChecked || r.Kernels[0].Shown() != PartlyChecked || r.Kernels[1].Shown() != Pass {
			t.Errorf("got %+v", r)
		}
	}
}

func TestDamageCannotMakeLinesRun(t *testing.T) {
	var r Result
	r.SetChanges([]Change{{File: "h", Gaps: []Gap{{Lines: []int{3}, Cause: Unused, Why: "nothing calls F"}}}})
	r.Conclude()
	saved, err := json.Marshal(r)
	if err != nil {
		t.Fatal(err)
	}
	if loaded, err := decode(saved); err != nil || loaded.Shown() != NotChecked {
		t.Fatalf("got %+v, %v", loaded, err)
	}
	for old, damaged := range map[string]string{`"checked":"none"`: `"checked":"full"`, `"lines":[3]`: `"lines":[]`, `"not_run":[3]`: `"not_run":[]`} {
		if _, err := decode([]byte(strings.Replace(string(saved), old, damaged, 1))); err == nil {
			t.Errorf("a result with %s was accepted", damaged)
		}
	}
}
