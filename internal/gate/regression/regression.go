// Package regression tests one kernel, and tells what a change did to it from what was so before.
package regression

import (
	"cmp"
	"context"
	"errors"
	"path"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/bench"
	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/internal/result"
	"github.com/owners/owners/internal/sealed"
	"github.com/owners/owners/kernels"
)

// Request asks for one kernel's verdict.
type Request struct {
	kernels.Selection
	Runner bench.Runner
	// BaseFiles is nil if there is no base revision.
	BaseFiles, HeadFiles Files
	// Cases limits the run to cases of these names.
	Cases []string
	// Policy sets severities, and accepts or drops findings. inherited is true for those of a case
	// that the change dropped or edited.
	Policy func(findings []finding.Finding, inherited bool) []finding.Finding
}

// Verdict is what became of one kernel.
type Verdict struct {
	Kernel          result.Kernel
	Findings, Fixed []finding.Finding
}

// session holds a request's benches, which stay open so that shrinking reuses their builds.
type session struct {
	Request
	Verdict
	base, head, inherited stand
	shrunk                int
}

// stand is one form of the kernel, with its runs. Its bench is nil if it has nothing to run.
type stand struct {
	kernel *kernels.Kernel
	bench  bench.Bench
	runs   []*model.Run
}

func manifestOf(k *kernels.Kernel) *model.Manifest { return sealed.Open(k).Manifest() }

// Judge runs the kernel at head and at the base. A kernel that the change removes gives nil.
func Judge(ctx context.Context, request Request) (_ *Verdict, err error) {
	if !request.Remains() {
		return nil, nil
	}
	s := &session{Request: request, base: stand{kernel: request.Base}, head: stand{kernel: request.Head}}
	defer func() { err = errors.Join(err, s.base.close(), s.head.close(), s.inherited.close()) }()
	s.Kernel = result.Kernel{Name: request.Name(), Because: request.Because}
	if request.Head != nil && manifestOf(request.Head) == nil {
		s.reportUnreadable()
	} else if err := s.test(ctx); err != nil {
		return nil, err
	}
	s.conclude()
	return &s.Verdict, nil
}

func (s *session) test(ctx context.Context) error {
	group, groupCtx := errgroup.WithContext(ctx)
	for _, side := range []*stand{&s.head, &s.base} {
		group.Go(func() error { return s.run(groupCtx, side, func(string, *model.Case) bool { return true }) })
	}
	if err := group.Wait(); err != nil {
		return err
	}
	if err := s.runInherited(ctx); err != nil {
		return err
	}
	base, head := s.side(s.base, s.BaseFiles), s.side(s.head, s.HeadFiles)
	s.reportWeakened(base, head)
	if s.Base != nil {
		for _, f := range s.Base.Findings {
			f.Kernel = s.Kernel.Name
			s.Fixed = append(s.Fixed, f)
		}
	}
	if err := s.summarise(ctx, compare(base, head, s.inherited.runs)); err != nil {
		return err
	}
	return s.reportUnbuilt(base, head)
}

func (s *session) run(ctx context.Context, side *stand, wanted func(arch string, c *model.Case) bool) (err error) {
	if side.kernel == nil || !side.kernel.HasTests() {
		return nil
	}
	if side.bench, err = s.Runner.Open(sealed.Open(side.kernel)); err != nil {
		return err
	}
	side.runs, err = side.bench.RunAll(ctx, func(arch string, spec *model.CaseSpec, c *model.Case) bool {
		return s.wants(spec.Name, arch) && wanted(arch, c)
	})
	side.runs = slices.DeleteFunc(side.runs, func(run *model.Run) bool {
		return run.Case != model.BuildCase && !s.wants(run.Family, run.Arch)
	})
	return err
}

func (s *session) wants(family, arch string) bool {
	return len(s.Cases) == 0 || slices.Contains(s.Cases, family) || slices.Contains(s.Cases, family+"@"+arch)
}

func (side stand) close() error {
	if side.bench == nil {
		return nil
	}
	return side.bench.Close()
}

// runInherited runs the cases that the change dropped or edited, as the base wrote them, on head's source.
func (s *session) runInherited(ctx context.Context) (err error) {
	owed := uncovered(s.base.runs, s.head.runs)
	if len(owed) == 0 {
		return nil
	}
	isOwed := func(id model.ID) bool {
		return slices.ContainsFunc(owed, func(run *model.Run) bool { return run.ID() == id })
	}
	inherit := sealed.Open(s.Selection)
	if s.inherited.kernel, err = inherit(s.Selection); err != nil {
		return err
	}
	if err := s.run(ctx, &s.inherited, func(arch string, c *model.Case) bool { return isOwed(model.ID{Arch: arch, Case: c.Name}) }); err != nil {
		return err
	}
	s.inherited.runs = slices.DeleteFunc(s.inherited.runs, func(run *model.Run) bool { return !isOwed(run.ID()) || !fits(run) })
	return nil
}

// fits is false for a case that a changed signature or struct keeps from being launched.
func fits(run *model.Run) bool {
	return run.Finished || !slices.ContainsFunc(run.Findings, func(f finding.Finding) bool {
		return f.Rule == finding.Build || f.Rule == finding.Syntax
	})
}

func (s *session) side(of stand, files Files) *side {
	k := of.kernel
	if k == nil {
		k = cmp.Or(s.Head, s.Base)
	}
	described := &side{dir: k.Name, manifestPath: path.Join(k.Name, model.ManifestFile), sources: newSources(files), runs: of.runs}
	if m := manifestOf(k); m != nil {
		described.manifestPath = m.Path
	}
	return described
}

func (s *session) reportUnreadable() {
	findings := slices.Clone(s.Head.Findings)
	for i, f := range findings {
		findings[i].New = s.Base == nil || !slices.ContainsFunc(s.Base.Findings, func(old finding.Finding) bool { return old.Message == f.Message })
	}
	s.add(findings, false)
}

// add passes findings through the policy into the verdict, and returns those that are left.
func (s *session) add(findings []finding.Finding, inherited bool) []finding.Finding {
	for i := range findings {
		findings[i].Kernel = s.Kernel.Name
	}
	start := len(s.Findings)
	s.Findings = append(s.Findings, s.Policy(findings, inherited)...)
	return s.Findings[start:]
}
