// Package search picks the cases for an operator whose host code plans its launches, and runs them at
// both revisions.
//
// Planning a call costs far less than running it. So it plans the repository's calls and hundreds of
// variations of them, and runs the few that reach the change or differ most. Its budgets count cases,
// builds and elements, never seconds, so the same change gives the same cases on every machine.
package search

import (
	"context"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/model"
)

// Operator is one revision of an operator, for one chip. A *sim.OperatorRunner is one.
type Operator interface {
	Host(ctx context.Context) (model.Host, error)
	Record(ctx context.Context) (model.Listing, error)
	Plan(ctx context.Context, calls ...model.Call) ([]model.Plan, error)
	Cover(ctx context.Context, calls ...model.Call) ([]model.Plan, error)
	Run(ctx context.Context, call model.Call) (model.CallRun, error)
	Compile(ctx context.Context) (model.Outcome, error)
}

// Request says what to search.
type Request struct {
	// Base is nil if the base revision lacks the operator, or there is no base.
	Base, Head Operator
	Goal       *Goal
	// Rebuilt is set if the kernel is built in another way than at the base, whether or not its code changed.
	Rebuilt bool
	// Budget is the most cases that are run, apart from those that shrink a failure.
	Budget int
	// Only replaces the search by the calls of these names, or written out as `cases.Text` does.
	Only []string
	// Faults names each new error of a pair. A smaller call with one of the same names has the same fault.
	Faults func(Pair) []string
}

// Pair is one call at both revisions.
type Pair struct {
	Call model.Call
	// Base is nil if the base has no launch for the call.
	Base, Head *model.Run
	// Selector is what finds the call again: its name, or the call written out.
	Selector string
	// Guessed is set if nobody vouches that the call's shapes and data are valid.
	Guessed bool
	// OtherCores is set if the call has fewer cores than any chip, and the revisions launch another number of blocks.
	OtherCores bool
	// OtherOrder is set if the call's guessed indices repeat, and the revisions divide its work in different ways.
	OtherOrder bool
	// Shrunk marks the smallest call that was found for a fault.
	Shrunk bool
	// work counts the instructions of the base, or of head if the base did not run.
	work int64
}

// Result is what a search ran.
type Result struct {
	Pairs []Pair
	// BaseBuild and HeadBuild say what kept calls from running. They are nil if nothing did.
	BaseBuild, HeadBuild *model.Outcome
	// LostCheck is set if head's host code does not build, though the base has a call that it can run.
	LostCheck bool
	// SameLaunches is set if no call was run, because each would do just what it does at the base.
	SameLaunches bool
	// Alike is the coverage of the host code in the calls that both revisions plan alike, which Plans
	// counts. Unjudged is its coverage in all calls.
	Alike, Unjudged model.Coverage
	Plans           int
	Notes           []string
}

type searcher struct {
	Request
	Result
	base, head model.Host
	// pool holds every call that was planned, and planned their fingerprints.
	pool    []*candidate
	planned map[string]bool
	// expectedRefusals are the fingerprints of the calls that head's tests want refused.
	expectedRefusals map[string]bool
}

// Run searches. An error is a failure of the machine.
func Run(ctx context.Context, request Request) (*Result, error) {
	s := &searcher{Request: request, planned: map[string]bool{}, expectedRefusals: map[string]bool{}}
	var err error
	if s.base, s.head, err = both(ctx, s.Base, s.Head, Operator.Host); err != nil {
		return nil, err
	}
	if s.head.Failure == nil {
		if err := s.explore(ctx); err != nil {
			return nil, err
		}
	}
	return &s.Result, s.explain(ctx)
}

func (s *searcher) explore(ctx context.Context) error {
	steps := []func(context.Context) error{s.planSeeds, s.planVariations, s.runChosen, s.shrinkFailures}
	if len(s.Only) > 0 {
		steps = []func(context.Context) error{s.runNamed}
	}
	for _, step := range steps {
		if err := step(ctx); err != nil {
			return err
		}
	}
	s.comparePlans()
	return nil
}

// planningBase is nil unless the base has host code that builds.
func (s *searcher) planningBase() Operator {
	if s.base.Failure != nil {
		return nil
	}
	return s.Base
}

// both asks the two revisions at the same time. The base may be nil.
func both[T any](ctx context.Context, base, head Operator, ask func(Operator, context.Context) (T, error)) (before, after T, err error) {
	group, ctx := errgroup.WithContext(ctx)
	if base != nil {
		group.Go(func() (err error) {
			before, err = ask(base, ctx)
			return err
		})
	}
	group.Go(func() (err error) {
		after, err = ask(head, ctx)
		return err
	})
	err = group.Wait()
	return before, after, err
}

// explain sees to it that a kernel which did not run was at least compiled, and says why it did not run.
func (s *searcher) explain(ctx context.Context) error {
	launched := slices.ContainsFunc(s.pool, func(c *candidate) bool { return c.ran })
	// An error that the base has too must not pass for new, only because the base has no such call.
	unpaired := slices.ContainsFunc(s.Pairs, func(p Pair) bool { return p.Base == nil && !built(p.Head) })
	if launched && !unpaired || s.SameLaunches || len(s.Only) > 0 && s.head.Failure == nil {
		return nil
	}
	before, after, err := both(ctx, s.Base, s.Head, Operator.Compile)
	if err != nil {
		return err
	}
	if s.Base != nil {
		s.BaseBuild = joined(s.base.Failure, before)
	}
	if !launched {
		if s.HeadBuild = joined(s.head.Failure, after); len(s.HeadBuild.Findings) == 0 {
			s.HeadBuild = s.whyNoLaunch()
		}
	}
	if s.head.Failure != nil && s.BaseBuild != nil && len(s.BaseBuild.Findings) == 0 {
		s.LostCheck, err = s.baseLaunches(ctx)
	}
	return err
}

func (s *searcher) baseLaunches(ctx context.Context) (bool, error) {
	recorded, err := s.Base.Record(ctx)
	if err != nil {
		return false, err
	}
	plans, err := s.Base.Plan(ctx, slices.Concat(s.base.Tables.Calls, recorded.Calls)...)
	return slices.ContainsFunc(plans, func(p model.Plan) bool { return p.Launch != nil }), err
}

func joined(host *model.Outcome, kernel model.Outcome) *model.Outcome {
	if host != nil {
		kernel.Findings = slices.Concat(host.Findings, kernel.Findings)
		kernel.CompileErrors = slices.Concat(host.CompileErrors, kernel.CompileErrors)
		kernel.Missing = slices.Concat(host.Missing, kernel.Missing)
	}
	return &kernel
}

// whyNoLaunch goes by the first call, which is the likeliest to be valid.
func (s *searcher) whyNoLaunch() *model.Outcome {
	if i := slices.IndexFunc(s.pool, func(c *candidate) bool { return len(c.head.Missing) > 0 }); i >= 0 {
		if s.BaseBuild != nil {
			s.BaseBuild.Findings = slices.Concat(s.BaseBuild.Findings, s.pool[i].base.Findings)
		}
		return &model.Outcome{Findings: s.pool[i].head.Findings, Missing: s.pool[i].head.Missing}
	}
	f := finding.Untested.At("", 0, "the kernel compiles, but the repository has no case for it, and none could be guessed")
	f.Hint = "add a tiling test or a table with a small valid case"
	if slices.ContainsFunc(s.pool, func(c *candidate) bool { return c.head.Launch != nil }) {
		f.Message = "the kernel compiles, but its cases are too large to simulate, and do not shrink"
	} else if len(s.pool) > 0 && s.pool[0].head.Refusal != nil {
		first := s.pool[0].head.Refusal
		f.File, f.Line, f.Message = first.File, first.Line, "the kernel compiles, but the host code takes none of the cases; first, "+first.Message
	}
	return &model.Outcome{Findings: []finding.Finding{f}}
}

// built is false for a run whose kernel did not compile.
func built(run *model.Run) bool {
	return run.Finished || len(run.Coverage) > 0 || !slices.ContainsFunc(run.Findings, func(f finding.Finding) bool {
		return f.Rule == finding.Build || f.Rule == finding.Unsupported
	})
}
