package regression

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/base/cxxtext"
	"github.com/owners/owners/internal/base/paths"
	"github.com/owners/owners/internal/cann"
	"github.com/owners/owners/internal/cann/cases"
	"github.com/owners/owners/internal/gate/changes"
	"github.com/owners/owners/internal/gate/search"
	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/internal/result"
)

// planningCase is the name of the case that stands for all the calls which both revisions plan alike.
const planningCase = "(tiling)"

// operatorTest is the search of one operator, for one chip.
type operatorTest struct {
	*tester
	chip model.HostChip
	// withArch is set if the operator serves several chips.
	withArch bool
	calls    callJudge
}

// testOperator adds the cases that an operator's own host code plans.
func (s *tester) testOperator(ctx context.Context) error {
	if s.Head == nil {
		return nil
	}
	code := s.Head.Manifest.Host()
	if _, isOperator := s.Head.Manifest.Kind.(model.Operator); !isOperator {
		return nil
	} else if code == nil {
		return s.compileSources(ctx)
	}
	edits, err := s.goal()
	if err != nil {
		return err
	}
	for i, chip := range code.Chips {
		own, test := s.editsFor(chip, edits), operatorTest{tester: s, chip: chip, withArch: len(code.Chips) > 1}
		// With no change of code to go by, one chip shows as much as all.
		if s.Base != nil && len(s.Request.Cases) == 0 && len(own) == 0 && !test.rebuilt() && (len(edits) > 0 || i > 0) {
			continue
		}
		if err := test.run(ctx, own); err != nil {
			return err
		}
	}
	return nil
}

// reportLostHostCode keeps a change from leaving an operator unchecked by hiding its definition.
func (s *tester) reportLostHostCode(ctx context.Context) error {
	if s.base.runner == nil || s.Base.Manifest.Host() == nil || s.Head == nil || s.Head.Manifest.Host() != nil || s.Finished || s.LostChecks {
		return nil
	}
	base := s.base.runner.Operator(s.Base.Manifest.Host().Chips[0].Arch)
	defer base.Close()
	before, err := search.Run(ctx, search.Request{Head: base, Goal: search.NewGoal(nil, nil), Budget: 1, Faults: func(search.Pair) []string { return nil }})
	if err == nil && slices.ContainsFunc(before.Pairs, func(p search.Pair) bool { return exercises(p.Head) }) {
		s.LostChecks = true
		s.Findings = append(s.Findings, weakened(s.Head.Manifest.Path, 0, "", "the change leaves the operator with no definition for a chip that is simulated, so nothing checks it"))
	}
	return err
}

// goal is the code that the search should run.
func (s *tester) goal() (map[string]cxxtext.Edit, error) {
	if s.BaseFiles != nil || s.Aim == nil {
		return s.edits()
	}
	aimed := map[string]cxxtext.Edit{}
	code, err := s.Code()
	for name, file := range code {
		if text, err := s.HeadFiles.ReadFile(file); err == nil && s.Aim(name) {
			aimed[name] = cxxtext.Whole(text)
		}
	}
	return aimed, err
}

// edits returns the changed code of the kernel and its tiling, by file.
func (s *tester) edits() (map[string]cxxtext.Edit, error) {
	edits := map[string]cxxtext.Edit{}
	if s.BaseFiles == nil {
		return edits, nil
	}
	code, err := s.Code()
	for name, file := range code {
		after, afterErr := s.HeadFiles.ReadFile(file)
		before, _ := s.BaseFiles.ReadFile(s.atBase(file)) // A file that the base lacks is new throughout.
		if afterErr == nil && !slices.Equal(before, after) {
			if edit := cxxtext.Compare(before, after); !edit.Empty() {
				edits[name] = edit
			}
		}
	}
	return edits, err
}

func (s *tester) atBase(file string) string {
	return paths.Moved(file, s.Head.Name, cmp.Or(s.Base, s.Head).Name)
}

func (s *tester) editsFor(chip model.HostChip, edits map[string]cxxtext.Edit) map[string]cxxtext.Edit {
	family, _ := cann.ChipOf(chip.Arch)
	own := map[string]cxxtext.Edit{}
	for name, edit := range edits {
		if family.Builds(name) || slices.Contains(chip.Sources, name) {
			own[name] = edit
		}
	}
	return own
}

func (t *operatorTest) run(ctx context.Context, edits map[string]cxxtext.Edit) error {
	head := t.head.runner.Operator(t.chip.Arch)
	defer head.Close()
	t.calls = callJudge{tester: t.tester, arch: t.chip.Arch, referencesEdited: t.referencesEdited()}
	request := search.Request{Head: head, Goal: search.NewGoal(edits, t.HeadFiles.ReadFile), Rebuilt: t.rebuilt(), Budget: t.Budget, Faults: t.calls.faults}
	for _, name := range t.Request.Cases {
		if t.forOtherChip(name) {
			continue
		}
		if model.IsPattern(name) || !slices.ContainsFunc(t.head.runs, func(run *model.Run) bool { return !run.ID.IsBuild() && run.ID.Matches(name) }) {
			request.Only = append(request.Only, strings.TrimSuffix(name, "@"+t.chip.Arch))
		}
	}
	if len(t.Request.Cases) > 0 && len(request.Only) == 0 {
		return nil
	}
	if t.base.runner != nil {
		if base := t.base.runner.Operator(t.chip.Arch); base != nil {
			defer base.Close()
			request.Base = base
		}
	}
	found, err := search.Run(ctx, request)
	if err != nil {
		return err
	}
	first := len(t.Result.Cases)
	c := t.calls.compare(found.Pairs, found.BaseBuild, found.HeadBuild)
	if err := t.addTrials(ctx, c, found); err != nil {
		return err
	}
	if found.SameLaunches {
		t.Ran, t.Finished, t.callsCompared = true, true, true
	}
	if found.Plans > 0 {
		t.addPlanningCase(found.Plans)
	}
	if len(t.Result.Cases) > first {
		t.Result.Cases[first].Notes = append(t.Result.Cases[first].Notes, found.Notes...)
	}
	of := t.coverage(c.trials, t.Head.Manifest)
	if found.SameLaunches {
		of.CannotRun = ""
	}
	if len(t.head.runs) == 0 && first == 0 || of.CannotRun != "" {
		t.Coverage.CannotRun = of.CannotRun
	}
	why := "only planned its launch"
	if of.CannotRun != "" {
		why += ", because " + of.CannotRun
	}
	t.Coverage.Cases = slices.Concat(t.Coverage.Cases, of.Cases, []changes.Case{{Coverage: found.Alike}, {Coverage: found.Unjudged, NotJudged: why}})
	return nil
}

// forOtherChip spares the build of this chip's host code.
func (t *operatorTest) forOtherChip(name string) bool {
	return slices.ContainsFunc(t.Head.Manifest.Host().Chips, func(chip model.HostChip) bool {
		return chip.Arch != t.chip.Arch && strings.HasSuffix(name, "@"+chip.Arch)
	})
}

// rebuilt reports whether the change gives the chip's kernel other settings or sources.
func (t *operatorTest) rebuilt() bool {
	if t.Base == nil || t.Base.Manifest == nil || t.Base.Manifest.Host() == nil {
		return true
	}
	before, _ := t.Base.Manifest.Host().Chip(t.chip.Arch)
	return before.AutoSync != t.chip.AutoSync || !maps.Equal(before.KernelDefines, t.chip.KernelDefines) ||
		!slices.Equal(before.Kernels, t.chip.Kernels) || !slices.Equal(before.Sources, t.chip.Sources)
}

// referencesEdited reports whether the change touches a golden, an input script or a table.
func (t *operatorTest) referencesEdited() bool {
	return t.BaseFiles != nil && slices.ContainsFunc(slices.Concat(t.Head.Manifest.Host().Scripts, t.chip.Tables), func(name string) bool {
		before, _ := t.BaseFiles.ReadFile(t.atBase(name)) // A file that cannot be read differs.
		after, _ := t.HeadFiles.ReadFile(name)
		return !slices.Equal(before, after)
	})
}

// addTrials gives each call a case. The trials are those of the pairs, and then that of the build.
func (t *operatorTest) addTrials(ctx context.Context, c *comparison, found *search.Result) error {
	isNew := func(f finding.Finding) bool { return f.New }
	showsMore := slices.ContainsFunc(c.trials, func(t *trial) bool { return exercises(t.run) && !t.showsNothing })
	for i, one := range c.trials {
		f := &family{of: t.head, trials: []*trial{one}}
		summary, err := t.caseOf(ctx, c, f)
		if err != nil {
			return err
		}
		summary.Name = one.run.ID.Label(t.withArch)
		if i < len(found.Pairs) {
			if found.Pairs[i].Guessed && summary.Status == result.Untested && showsMore && !slices.ContainsFunc(summary.Findings, isNew) {
				// A guess that showed nothing is not worth a line.
				continue
			}
			describe(&summary, found.Pairs[i])
			if t.withArch {
				summary.Selector += "@" + t.chip.Arch
			}
		} else {
			summary.LostCheck = found.LostCheck
			for n := range summary.Findings {
				summary.Findings[n].New = summary.Findings[n].New || summary.LostCheck
			}
		}
		t.Result.Cases, t.Fixed = append(t.Result.Cases, summary), append(t.Fixed, f.fixed(c, summary.Name)...)
		t.Kernel.Missing = slices.Compact(slices.Sorted(slices.Values(slices.Concat(t.Kernel.Missing, one.run.Missing))))
		t.Ran, t.Finished = true, t.Finished || one.run.Finished
		t.callsCompared = t.callsCompared || one.whyNotJudged(t.Head.Manifest) == ""
	}
	return nil
}

// describe says what a call computes, since no file shows one that was shrunk or varied.
func describe(summary *Case, pair search.Pair) {
	summary.Selector = pair.Selector
	if pair.Guessed {
		// More work is no news in a call that nobody is known to make.
		summary.BaseCounters = nil
		summary.Findings = slices.DeleteFunc(summary.Findings, func(f finding.Finding) bool { return f.Rule == finding.Cost })
	}
	for i := range summary.Findings {
		f := &summary.Findings[i]
		if !slices.Contains([]finding.Rule{finding.Build, finding.Unsupported, finding.Cost}, f.Rule) {
			f.Message += " (with " + cases.Describe(pair.Call) + ")"
		}
		if pair.Shrunk && f.New && f.Severity == finding.Error {
			f.Detail = strings.TrimLeft(f.Detail+"\nThis is the smallest such case found.", "\n")
		}
	}
}

func (t *operatorTest) addPlanningCase(plans int) {
	id := model.CaseID{Arch: t.chip.Arch, Name: planningCase}
	note := fmt.Sprintf("calls for which the host code answers as it does at the base revision: %d", plans)
	t.Result.Cases = append(t.Result.Cases, Case{ID: id, Case: result.Case{Name: id.Label(t.withArch), Status: result.Pass, Notes: []string{note}}})
}
