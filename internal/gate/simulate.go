package gate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/gate/changes"
	"github.com/owners/owners/internal/gate/keep"
	"github.com/owners/owners/internal/gate/regression"
	"github.com/owners/owners/internal/repo/ci"
	"github.com/owners/owners/internal/repo/config"
	"github.com/owners/owners/internal/system/sandbox"
	"github.com/owners/owners/kernels"
	"github.com/owners/owners/sim"
)

func newRunner(s *config.Settings, kept *keep.Folder) (*sim.Runner, error) {
	confinement := sim.Sandbox{Required: s.Sandbox.Mode == config.SandboxRequired, Off: s.Sandbox.Mode == config.SandboxOff, Read: s.Sandbox.Read}
	for _, grant := range s.Sandbox.Grants {
		confinement.Grants = append(confinement.Grants, sim.Grant(grant))
	}
	var keepIn string
	if kept != nil {
		keepIn = kept.Builds()
	}
	return sim.New(sim.Options{
		Python: s.Python, Sandbox: confinement, KeepIn: keepIn,
		CXX: s.CXX, Clang: s.Clang, CacheBytes: s.CacheBytes, PassEnv: ci.WithoutSecrets(s.PassEnv),
		Timeout: s.Limits.Time, MemoryBytes: s.Limits.Memory, OutputBytes: s.Limits.Output,
	})
}

// simulation runs the selected kernels of one change.
type simulation struct {
	*change
	teams teams
	cases []string
	// team is the one whose lines a test should run, if there is one.
	team     string
	trailers trailers
	runner   *sim.Runner
	diff     *changes.Diff
}

// simulate adds this shard's kernels to the result.
func (c *change) simulate(ctx context.Context, all []kernels.Selection, owning teams, filter Filter) (err error) {
	cases := filter.Cases
	s := simulation{change: c, teams: owning, cases: cases, team: filter.Team}
	if s.trailers, err = c.readTrailers(); err != nil {
		return err
	}
	if err := s.readDiff(); err != nil {
		return err
	}
	if err := c.noteUntrackedManifests(all); err != nil {
		return err
	}
	if len(all) > 0 {
		if err := c.markEdits(); err != nil {
			return err
		}
	}
	selections, err := c.share(all)
	if err != nil {
		return err
	}
	verdicts, err := s.judgeAll(ctx, selections)
	if err != nil {
		return err
	}
	for i, v := range verdicts {
		if v == nil {
			c.result.Notes = append(c.result.Notes, "the change removes kernel "+selections[i].Name())
			continue
		}
		if len(cases) == 0 {
			c.covered.Kernels = append(c.covered.Kernels, v.Kernel.Name)
		}
		c.result.Kernels = append(c.result.Kernels, v.Kernel)
		c.result.Findings = append(c.result.Findings, v.findings...)
		c.result.Fixed = append(c.result.Fixed, v.Fixed...)
	}
	if err := s.addLines(all, verdicts); err != nil {
		return err
	}
	for _, name := range cases {
		if c.Shard == nil && !slices.ContainsFunc(verdicts, func(v *verdict) bool { return v != nil && v.mayHaveCase(name) }) {
			return fmt.Errorf("there is no case named %q; without --case, `--format json` lists those that run", name)
		}
	}
	if c.result.Command == "gate" {
		c.result.Notes = append(c.result.Notes, s.trailers.unused(c.result.Findings, func(kernel string) bool {
			named := func(s kernels.Selection) bool { return s.Name() == kernel }
			return slices.ContainsFunc(selections, named) || c.isFirstShard() && !slices.ContainsFunc(all, named)
		})...)
	}
	return nil
}

func (s *simulation) judgeAll(ctx context.Context, selections []kernels.Selection) (_ []*verdict, err error) {
	if len(selections) == 0 {
		return nil, nil
	}
	if err := s.refuseCommittedCache(); err != nil {
		return nil, err
	}
	if s.runner, err = newRunner(s.settings, s.Debug.Keep); err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, s.closeRunner()) }()
	if err := s.shareCache(ctx); err != nil {
		return nil, err
	}
	if s.settings.Sandbox.Mode == config.SandboxOff {
		s.result.Notes = append(s.result.Notes, "the settings turn the sandbox off")
	} else if gaps := sandbox.Check(); gaps != nil {
		s.result.Notes = append(s.result.Notes, gaps.Error())
	}
	verdicts := make([]*verdict, len(selections))
	var progress sync.Mutex
	done := 0
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, selection := range selections {
		group.Go(func() (err error) {
			if err := ctx.Err(); err != nil {
				return err
			}
			if verdicts[i], err = s.judge(ctx, selection); err != nil {
				return err
			}
			if err := s.measureLines(selection, verdicts[i]); err != nil {
				return err
			}
			if err := s.addCoverage(verdicts[i]); err != nil {
				return err
			}
			progress.Lock()
			defer progress.Unlock()
			if done++; verdicts[i] != nil && s.Progress != nil {
				s.Progress(fmt.Sprintf("[%d/%d] %s: %s", done, len(selections), selection.Name(), verdicts[i].Kernel.Shown()))
			}
			return nil
		})
	}
	return verdicts, group.Wait()
}

// judge returns nil for a kernel that the change removes.
func (s *simulation) judge(ctx context.Context, selection kernels.Selection) (*verdict, error) {
	if !selection.Remains() {
		return nil, nil
	}
	request := regression.Request{
		Selection: selection, Runner: s.runner, HeadFiles: s.head.Checkout(), Cases: s.cases,
		Budget: cmp.Or(s.Budget, s.settings.SearchCases), OnlyAffected: s.result.Command == "gate",
	}
	if s.team != "" {
		request.Aim = func(file string) bool { return slices.Contains(s.teams.of(file), s.team) }
	}
	if s.base != nil {
		request.BaseFiles = s.base.Checkout()
	}
	compared, err := regression.Compare(ctx, request)
	if err != nil {
		return nil, err
	}
	compared.Kernel.Teams, compared.Kernel.Files = s.teams.ofKernel(selection), len(cmp.Or(selection.Head, selection.Base).OwnSources())
	s.teams.assign(compared.Fixed, compared.Kernel)
	compared.Untested.Hint = cmp.Or(s.untrackedManifest(selection.Name()), compared.Untested.Hint)
	v := conclude(compared, func(findings []finding.Finding, of *regression.Case) []finding.Finding {
		s.teams.assign(findings, compared.Kernel)
		findings = s.apply(findings)
		for i := range findings {
			f := &findings[i]
			if of != nil && of.LostCheck && f.Rule == finding.Unsupported || compared.LostChecks && f.Rule == finding.WeakenedTest && f.Case == "" {
				// A level that is set for milder cases does not let a change take a kernel's checks away.
				f.Severity = finding.Error
			}
			s.trailers.accept(f, of != nil && of.Inherited)
			f.Hint = cmp.Or(f.Hint, s.hint(*f, of))
		}
		return findings
	})
	return v, s.addDebug(v)
}
