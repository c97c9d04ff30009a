package result_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/result"
)

func shard(index, count int, head string, kernels ...string) *result.Result {
	r := &result.Result{
		Command: "gate", Shard: &result.Shard{Index: index, Count: count},
		Base: &result.Revision{Name: "main", Commit: "base"}, Head: &result.Revision{Name: "HEAD", Commit: head},
	}
	for _, name := range kernels {
		r.Kernels = append(r.Kernels, result.Kernel{Name: name})
	}
	return r
}

func TestShardsInAnyOrderGiveTheWholeRun(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		whole := shard(0, 0, "head")
		whole.Shard = nil
		shards := make([]*result.Result, rapid.IntRange(1, 4).Draw(t, "shards"))
		for i := range shards {
			shards[i] = shard(i+1, len(shards), "head")
		}
		stale := finding.StaleEntry.At("classify_rule.yaml", 3, "matches nothing")
		whole.Findings, shards[0].Findings = []finding.Finding{stale}, []finding.Finding{stale}
		for i := range rapid.IntRange(0, 9).Draw(t, "kernels") {
			k := result.Kernel{Name: fmt.Sprint("k", i)}
			f := finding.Finding{Rule: finding.Race, Severity: finding.Error, Kernel: k.Name, New: rapid.Bool().Draw(t, "new")}
			for _, r := range []*result.Result{whole, rapid.SampledFrom(shards).Draw(t, "shard")} {
				r.Kernels, r.Findings, r.Fixed = append(r.Kernels, k), append(r.Findings, f), append(r.Fixed, f)
				r.Notes = append(r.Notes, "about "+k.Name)
			}
		}
		whole.Conclude()
		got, err := result.MergeShards(rapid.Permutation(shards).Draw(t, "order"))
		if err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff([]*result.Result{whole}, got); diff != "" {
			t.Fatal(diff)
		}
	})
}

func TestRunsOfOtherCommitsStayApart(t *testing.T) {
	got, err := result.MergeShards([]*result.Result{shard(1, 2, "x", "a"), {Command: "check"}, shard(2, 2, "y", "d"), shard(1, 2, "y", "c"), shard(2, 2, "x", "b")})
	if err != nil || len(got) != 3 {
		t.Fatalf("got %d runs, %v", len(got), err)
	}
	if got[0].Kernels[1].Name != "b" || got[1].Command != "check" || got[2].Kernels[0].Name != "c" {
		t.Errorf("got %+v, %+v, %+v", got[0], got[1], got[2])
	}
}

func TestShardsThatAreNotOneRunAreRefused(t *testing.T) {
	for want, shards := range map[string][]*result.Result{
		"the 3-shard gate of x against base: shard 2 is missing": {shard(1, 3, "x"), shard(3, 3, "x")},
		"shard 1 is missing":               {shard(2, 2, "x")},
		"shard 2 is given twice":           {shard(1, 2, "x"), shard(2, 2, "x"), shard(2, 2, "x")},
		"belongs to the 2-shard gate of y": {shard(1, 2, "x"), shard(2, 2, "y")},
		"belongs to the 3-shard gate of x": {shard(1, 2, "x"), shard(2, 3, "x")},
		"a is in shards 1 and 2":           {shard(1, 2, "x", "a"), shard(2, 2, "x", "a")},
	} {
		if _, err := result.MergeShards(shards); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
