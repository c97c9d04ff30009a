package sim_test

import (
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/owners/owners/gitscan"
	"github.com/owners/owners/internal/testkit/gittest"
	"github.com/owners/owners/internal/testkit/must"
	"github.com/owners/owners/internal/testkit/testenv"
	"github.com/owners/owners/kernels"
	"github.com/owners/owners/sim"
)

const twice = `__global__ void twice(const int* x, int* y) {
  y[threadIdx.x] = 2 * x[threadIdx.x];
}
`

const twiceManifest = `target: cuda
source: twice.cu
entry: twice
cases:
  - name: right
    block: 2
    args: [&x {name: x, dtype: int32, values: [3, 4]}, {name: y, dtype: int32, shape: [2], expect: {values: [6, 8]}}]
  - name: wrong
    block: 2
    args: [*x, {name: y, dtype: int32, shape: [2], expect: {values: [6, 9]}}]
  - name: past_the_end
    block: 2
    args: [*x, {name: y, dtype: int32, shape: [1], expect: {values: [6]}}]
`

func TestRun(t *testing.T) {
	testenv.Clang(t)
	t.Setenv("OWNERS_CACHE", t.TempDir())
	r := gittest.New(t)
	r.Write("twice/twice.cu", twice)
	r.Write("twice/kernel.yaml", twiceManifest)
	r.Write("bare/op_kernel/bare.cpp", "")
	r.Commit("two kernels")
	repo := must.Get(gitscan.Open(r.Dir))
	defer repo.Close()
	set := kernels.Find(must.Get(repo.WorkTree()), kernels.Options{})
	runner := must.Get(sim.New(sim.Options{}))
	defer runner.Close()

	got := map[string][]string{}
	for _, result := range must.Get(runner.Run(t.Context(), must.Get(set.Kernel("twice")))) {
		got[result.Case] = []string{fmt.Sprint(result.Arch, " ", result.Finished)}
		for _, f := range result.Findings {
			got[result.Case] = append(got[result.Case], fmt.Sprintf("%s %s:%d blocks=%v", f.Rule, f.File, f.Line, f.Blocks()))
		}
	}
	want := map[string][]string{
		"right":        {"sm_70 true"},
		"wrong":        {"sm_70 true", "wrong-result twice/kernel.yaml:10 blocks=true"},
		"past_the_end": {"sm_70 true", "out-of-bounds twice/twice.cu:2 blocks=true"},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	if _, err := runner.Run(t.Context(), must.Get(set.Kernel("bare"))); err == nil {
		t.Error("a kernel with no cases ran")
	}
}
