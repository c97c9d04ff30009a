package search

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"testing"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/base/cxxtext"
	"github.com/owners/owners/internal/cann/cases"
	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/internal/model/tensor"
	"github.com/owners/owners/internal/system/cache"
	"github.com/owners/owners/internal/testkit/must"
)

// The kernel's second line is for an even number of elements, with key 0, and its third for an odd one.
const source = "void kernel() {\n  even();\n  odd(%d);\n}\n"

// copier is an operator whose table has one case, of even size.
type copier struct {
	revision int
	// overflowsFrom and refusesFrom are sizes, or 0 for never. Only the odd branch overflows.
	overflowsFrom, refusesFrom int
	// least is the smallest size that the tiling takes. If it is set, the table's case is four times that.
	least int
	// idle says for which numbers of cores the tiling asks for no blocks.
	idle func(cores int) bool
	// rank, if set, makes the table's case one odd row with that many axes.
	rank int
	// invalidBelow is a size under which the kernel has a second fault, though the tiling takes the call.
	invalidBelow int
	// borrowed makes the table's case one for another chip.
	borrowed bool
	ran      []int
}

func callOf(shape ...int) model.Call {
	operand := func(name string) []model.Operand {
		return []model.Operand{{Name: name, Tensors: []model.TensorSpec{{DType: tensor.Float32, Shape: shape, Format: "ND"}}}}
	}
	return model.Call{Name: "row", Inputs: operand("x"), Outputs: operand("y")}
}

func sizeOf(call model.Call) int {
	spec := call.Inputs[0].Tensors[0]
	return must.Get(tensor.Elements(spec.DType, spec.Shape))
}

func (c *copier) Host(context.Context) (model.Host, error) {
	port := func(name string) []model.Port {
		return []model.Port{{Name: name, DTypes: []tensor.DType{tensor.Float32}, Formats: []string{"ND"}}}
	}
	row := callOf(max(4096, 4*c.least))
	if c.rank > 0 {
		row = callOf(append(slices.Repeat([]int{1}, c.rank-1), 33)...)
	}
	row.Borrowed = c.borrowed
	return model.Host{
		Definition:  model.Definition{Type: "Copy", Inputs: port("x"), Outputs: port("y")},
		KernelFiles: []string{"k.cpp"}, KernelDigest: cache.NewKey(fmt.Sprint(c.revision)),
		Tables: model.Listing{Calls: []model.Call{row}},
	}, nil
}

func (*copier) Record(context.Context) (model.Listing, error)  { return model.Listing{}, nil }
func (*copier) Compile(context.Context) (model.Outcome, error) { return model.Outcome{}, nil }

func (c *copier) Plan(ctx context.Context, calls ...model.Call) ([]model.Plan, error) {
	return c.Cover(ctx, calls...)
}

func (c *copier) Cover(_ context.Context, calls ...model.Call) (plans []model.Plan, _ error) {
	for _, call := range calls {
		plan, size := model.Plan{Call: call, Coverage: model.Coverage{"tiling.cpp": {}, "k.cpp": {}}}, sizeOf(call)
		switch {
		case c.refusesFrom > 0 && size >= c.refusesFrom, size < c.least:
			refusal := finding.Tiling.At("tiling.cpp", 7, "too large")
			plan.Refusal = &refusal
		case c.idle != nil && c.idle(call.Cores):
			plan.Findings = []finding.Finding{finding.Tiling.At("tiling.cpp", 8, "no blocks")}
		default:
			plan.Launch = &model.PlannedLaunch{Digest: cache.NewKey(fmt.Sprint(size)), TilingKey: uint64(size % 2), Blocks: 1}
		}
		plans = append(plans, plan)
	}
	return plans, nil
}

func (c *copier) Run(_ context.Context, call model.Call) (run model.CallRun, _ error) {
	size := sizeOf(call)
	c.ran, run.Finished = append(c.ran, size), true
	all := model.LinesOf(1, 2, 3, 4)
	run.Coverage = model.Coverage{"k.cpp": {Built: all, Compiled: all, Executed: model.LinesOf(1, 2+size%2, 4)}}
	if c.overflowsFrom > 0 && size >= c.overflowsFrom && size%2 == 1 {
		run.Findings = []finding.Finding{finding.OutOfBounds.At("k.cpp", 3, "")}
	}
	if size < c.invalidBelow {
		run.Findings = append(run.Findings, finding.Misaligned.At("k.cpp", 2, ""))
	}
	return run, nil
}

func search(t *testing.T, head *copier, budget int) *Result {
	t.Helper()
	before, after := fmt.Appendf(nil, source, 0), fmt.Appendf(nil, source, head.revision)
	goal := NewGoal(map[string]cxxtext.Edit{"k.cpp": cxxtext.Compare(before, after)}, func(string) ([]byte, error) { return after, nil })
	return must.Get(Run(t.Context(), Request{Base: &copier{}, Head: head, Goal: goal, Budget: budget, Faults: rules}))
}

func rules(p Pair) (names []string) {
	for _, f := range p.Head.Findings {
		names = append(names, string(f.Rule))
	}
	return names
}

func TestTheBudgetGoesToTheKeyThatReachesTheChange(t *testing.T) {
	head, again := &copier{revision: 1}, &copier{revision: 1}
	search(t, head, 5)
	search(t, again, 5)
	odd := slices.DeleteFunc(slices.Clone(head.ran), func(size int) bool { return size%2 == 0 })
	if len(head.ran) > 5 || len(odd) != len(head.ran)-1 || len(odd) < 2 || !slices.Equal(head.ran, again.ran) {
		t.Errorf("ran %v and then %v; want the table's case and several odd ones, alike each time", head.ran, again.ran)
	}
}

func TestACallThatReachesTheChangeIsStretchedOnOneCore(t *testing.T) {
	head := &copier{revision: 1}
	if !slices.ContainsFunc(search(t, head, 4).Pairs, func(p Pair) bool {
		return p.Call.Cores == 1 && sizeOf(p.Call) > usualElements/8 && sizeOf(p.Call)%2 == 1
	}) {
		t.Errorf("ran %v", head.ran)
	}
}

func TestEveryAxisTakesStepsAtTheChange(t *testing.T) {
	const rank = 7
	pairs := search(t, &copier{revision: 1, rank: rank}, 4).Pairs
	for axis := range rank {
		if !slices.ContainsFunc(pairs, func(p Pair) bool { return sizeOf(p.Call)%2 == 1 && p.Call.Inputs[0].Tensors[0].Shape[axis] > 1 }) {
			t.Errorf("axis %d is 1 in every case that reaches the change", axis)
		}
	}
}

func TestACallThatStaysLargeRunsAsFarAsItShrank(t *testing.T) {
	for least, runs := range map[int]bool{2 << 20: true, 16 << 20: true, 128 << 20: false} {
		head := &copier{least: least}
		must.Get(Run(t.Context(), Request{Head: head, Goal: NewGoal(nil, nil), Budget: 4, Faults: func(Pair) []string { return nil }}))
		if slices.Contains(head.ran, least) != runs {
			t.Errorf("with at least %d elements, ran %v", least, head.ran)
		}
	}
}

func TestAFaultIsShrunkAndCanBeRunAgain(t *testing.T) {
	head := &copier{revision: 1, overflowsFrom: 1001}
	pairs := search(t, head, 8).Pairs
	i := slices.IndexFunc(pairs, func(p Pair) bool { return p.Shrunk })
	if i < 0 {
		t.Fatalf("no fault was found in %v", head.ran)
	}
	if size := sizeOf(pairs[i].Call); size < 1001 || size > 4*1001 {
		t.Errorf("shrunk to %d elements, but the fault starts at 1001", size)
	}
	rerun := must.Get(Run(t.Context(), Request{Head: head, Goal: NewGoal(nil, nil), Only: []string{pairs[i].Selector}})).Pairs
	if len(rerun) != 1 || rerun[0].Guessed || len(rerun[0].Head.Findings) != 1 || cases.Elements(rerun[0].Call) != cases.Elements(pairs[i].Call) {
		t.Errorf("the rerun gave %+v", rerun)
	}
}

func TestAnUnchangedLaunchOfAnUnchangedKernelIsNotRun(t *testing.T) {
	head := &copier{}
	found := search(t, head, 24)
	if len(head.ran) != 0 || !found.SameLaunches || found.Plans < 20 {
		t.Errorf("ran %v, and compared %d plans", head.ran, found.Plans)
	}
	if vouched := slices.Collect(maps.Keys(found.Alike)); !slices.Equal(vouched, []string{"tiling.cpp"}) {
		t.Errorf("equal plans vouch for %v, not for the host's own file alone", vouched)
	}
}

func TestANewRefusalIsAnErrorOnlyForTheRepositorysCase(t *testing.T) {
	for from, want := range map[int]finding.Severity{4096: finding.Error, 4097: finding.Warning} {
		var got []finding.Severity
		for _, pair := range search(t, &copier{refusesFrom: from}, 24).Pairs {
			for _, f := range pair.Head.Findings {
				got = append(got, f.Severity)
			}
		}
		if !slices.Equal(got, []finding.Severity{want}) {
			t.Errorf("refusing from %d elements gave %v, want one %s", from, got, want)
		}
	}
}

func TestAFaultOfThePlanBlocksOnlyIfAWholeChipHasIt(t *testing.T) {
	for want, idle := range map[finding.Severity]func(int) bool{
		finding.Warning: func(cores int) bool { return cores == 1 },
		finding.Error:   func(int) bool { return true },
	} {
		pairs := search(t, &copier{idle: idle}, 24).Pairs
		if len(pairs) != 1 || pairs[0].Head.Findings[0].Severity != want {
			t.Errorf("got %+v, want one %s", pairs, want)
		}
	}
}

func TestShrinkingAddsNoFault(t *testing.T) {
	head := &copier{rank: 1, overflowsFrom: 1, invalidBelow: 8}
	pairs := must.Get(Run(t.Context(), Request{Head: head, Goal: NewGoal(nil, nil), Budget: 1, Faults: rules})).Pairs
	if len(pairs) != 2 || len(pairs[1].Head.Findings) != 1 || sizeOf(pairs[1].Call) >= 33 {
		t.Errorf("ran %v, and got %+v", head.ran, pairs)
	}
}

func TestACallForAnotherChipIsAGuess(t *testing.T) {
	for _, borrowed := range []bool{false, true} {
		pairs := must.Get(Run(t.Context(), Request{Head: &copier{borrowed: borrowed}, Goal: NewGoal(nil, nil), Budget: 1, Faults: rules})).Pairs
		if len(pairs) != 1 || pairs[0].Guessed != borrowed {
			t.Errorf("got %+v, want one case whose Guessed is %t", pairs, borrowed)
		}
	}
}
