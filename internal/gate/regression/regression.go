// Package regression tests one kernel, and tells what a change did to it from what was so before.
// It applies no policy.
package regression

import (
	"cmp"
	"context"
	"errors"
	"path"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/gate/changes"
	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/internal/result"
	"github.com/owners/owners/kernels"
	"github.com/owners/owners/sim"
)

// Request asks for one kernel's comparison.
type Request struct {
	kernels.Selection
	Runner *sim.Runner
	// BaseFiles is nil if there is no base revision.
	BaseFiles, HeadFiles Files
	// Cases limits the run to cases of these names.
	Cases []string
	// Budget is the most cases that the search runs for an operator.
	Budget int
	// OnlyAffected leaves out unit tests that the change cannot affect.
	OnlyAffected bool
	// Aim, if set, picks the files whose lines the search seeks where there is no base to give changed ones.
	Aim func(file string) bool
}

// Result is what a change did to one kernel, before any policy.
type Result struct {
	// Kernel has neither a status nor cases yet, since these depend on the policy.
	Kernel result.Kernel
	Cases  []Case
	// Findings are about the kernel as a whole.
	Findings, Fixed []finding.Finding
	// Coverage is what the cases executed at head.
	Coverage changes.Kernel
	// Unreadable is set if the manifest cannot be read.
	Unreadable bool
	// LostChecks is set if the change leaves a kernel that was checked without any comparison.
	LostChecks bool
	// Ran is set if head has a case of its own, and Finished if one of them ran to its end.
	Ran, Finished bool
	// Wrote is set if a case wrote an output.
	Wrote bool
	// Untested is the finding to give if it turns out that nothing checked the kernel.
	Untested finding.Finding
}

// tester keeps its runners open, so that shrinking reuses their builds.
type tester struct {
	Request
	Result
	// inherited is the base's tests on head's source, and backported the reverse.
	base, head, inherited, backported revisionRuns
	// callsCompared is set if a case that an operator's host code planned was compared or judged.
	callsCompared  bool
	skipsUnitTests bool
	shrunk         int
	// anyIdle is set if a case wrote nothing.
	anyIdle bool
}

// revisionRuns is one form of the kernel, with its runs. Its runner is nil if it has nothing to run.
type revisionRuns struct {
	kernel *kernels.Kernel
	runner *sim.KernelRunner
	runs   []*model.Run
}

// Compare runs a kernel that remains, at head and at the base.
func Compare(ctx context.Context, request Request) (_ *Result, err error) {
	s := &tester{Request: request, base: revisionRuns{kernel: request.Base}, head: revisionRuns{kernel: request.Head}}
	defer func() {
		err = errors.Join(err, s.base.close(), s.head.close(), s.inherited.close(), s.backported.close())
	}()
	s.Kernel = result.Kernel{Name: request.Name(), Because: request.Because}
	m := cmp.Or(s.Head, s.Base).Manifest
	if s.Unreadable = m == nil; s.Unreadable && s.Head != nil {
		s.reportUnreadable()
	} else if err := s.test(ctx); err != nil {
		return nil, err
	}
	if m != nil {
		s.Kernel.Target, s.Untested = string(m.Target), s.untested(m)
	}
	newSources(s.HeadFiles).quote(s.Findings)
	return &s.Result, nil
}

func (s *tester) test(ctx context.Context) (err error) {
	if s.OnlyAffected {
		if s.skipsUnitTests, err = s.SameUnitTests(); err != nil {
			return err
		}
	} else {
		s.skipsUnitTests = s.asksOnlyForCalls()
	}
	group, groupCtx := errgroup.WithContext(ctx)
	group.Go(func() error { return s.run(groupCtx, &s.head, s.wants) })
	group.Go(func() error { return s.runBase(groupCtx) })
	if err := group.Wait(); err != nil {
		return err
	}
	s.Ran, s.Finished = len(s.head.runs) > 0, slices.ContainsFunc(s.head.runs, finished)
	if err := s.runInherited(ctx); err != nil {
		return err
	}
	base, head := s.side(s.base, s.BaseFiles), s.side(s.head, s.HeadFiles)
	head.testsEdited = s.inherited.kernel != nil
	c := compare(base, head, s.inherited.runs)
	if err := s.runBackported(ctx, c); err != nil {
		return err
	}
	if s.Base != nil {
		s.Fixed = slices.Clone(s.Base.Findings)
	}
	s.Coverage = s.coverage(c.trials, cmp.Or(s.Head, s.Base).Manifest)
	if err := s.addCases(ctx, c); err != nil {
		return err
	}
	if err := s.testOperator(ctx); err != nil {
		return err
	}
	s.reportWeakened(c)
	return s.reportLostHostCode(ctx)
}

func (s *tester) run(ctx context.Context, side *revisionRuns, wanted func(model.CaseID) bool) (err error) {
	if side.kernel == nil || !side.kernel.HasTests() {
		return nil
	}
	if side.runner, err = s.Runner.Open(side.kernel); err != nil || s.skipsUnitTests {
		return err
	}
	side.runs, err = side.runner.RunAll(ctx, wanted)
	return err
}

func (s *tester) wants(id model.CaseID) bool {
	return len(s.Request.Cases) == 0 || slices.ContainsFunc(s.Request.Cases, id.Matches)
}

// asksOnlyForCalls is true of a rerun of calls that are written out, which need not wait for the unit tests.
func (s *tester) asksOnlyForCalls() bool {
	return s.Head != nil && s.Head.Manifest.Host() != nil && len(s.Request.Cases) > 0 &&
		!slices.ContainsFunc(s.Request.Cases, func(name string) bool { return !strings.HasPrefix(name, "{") })
}

func (side revisionRuns) close() error {
	if side.runner == nil {
		return nil
	}
	return side.runner.Close()
}

func (s *tester) side(of revisionRuns, files Files) *side {
	k := cmp.Or(of.kernel, s.Head, s.Base)
	described := &side{dir: k.Name, manifestPath: path.Join(k.Name, model.ManifestFile), sources: newSources(files), runs: of.runs}
	if k.Manifest != nil {
		described.manifestPath = k.Manifest.Path
	}
	return described
}

func (s *tester) reportUnreadable() {
	s.Coverage.CannotRun = "the manifest of " + s.Kernel.Name + " cannot be read"
	for _, f := range s.Head.Findings {
		f.New = s.Base == nil || !slices.ContainsFunc(s.Base.Findings, func(old finding.Finding) bool { return old.Message == f.Message })
		s.Findings = append(s.Findings, f)
	}
}
