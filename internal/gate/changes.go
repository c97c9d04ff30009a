package gate

import (
	"maps"
	"slices"
	"strings"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/base/paths"
	"github.com/owners/owners/internal/gate/changes"
	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/internal/result"
	"github.com/owners/owners/kernels"
)

// lineCoverage is what one kernel's cases did with its lines.
type lineCoverage struct {
	changed []result.Change
	// all is nil unless the request asks for it.
	all model.Coverage
}

// readDiff leaves the diff nil for any command but the gate, which alone answers for changed lines.
func (s *simulation) readDiff() error {
	if s.result.Command != "gate" {
		return nil
	}
	changed, err := s.changedInCheckout()
	if err != nil {
		return err
	}
	base, head := s.base.Checkout(), s.head.Checkout()
	s.diff = &changes.Diff{Base: base, Head: head, OldNames: map[string]string{}}
	var gone []string
	anyNew := false
	for _, name := range slices.DeleteFunc(slices.Clone(changed), func(name string) bool { return !kernels.IsCode(name) && !kernels.IsOtherLanguage(name) }) {
		if paths.Listed(head.Files(), name) {
			s.diff.OldNames[name], anyNew = name, anyNew || !paths.Listed(base.Files(), name)
		} else {
			gone = append(gone, name)
		}
	}
	if !anyNew || len(gone) == 0 {
		return nil
	}
	moves, _, err := s.head.Moves(func(name string) bool {
		folder, isFolder := strings.CutSuffix(name, "/")
		return isFolder && len(paths.Under(gone, folder)) > 0 || paths.Listed(gone, name)
	}, s.base.Commit())
	for _, move := range moves {
		if _, differs := s.diff.OldNames[move.To]; differs && !paths.Listed(base.Files(), move.To) {
			s.diff.OldNames[move.To] = move.From
		}
	}
	return err
}

// measureLines takes the coverage out of a verdict, and leaves what the result needs of it.
func (s *simulation) measureLines(selection kernels.Selection, v *verdict) (err error) {
	if v == nil {
		return nil
	}
	covered, allLines := v.Coverage, s.AllLines || s.recordsCoverage()
	if v.Coverage = (changes.Kernel{}); s.diff == nil && !allLines {
		return nil
	}
	if covered.Files, err = selection.Code(); err != nil {
		return err
	}
	if allLines && v.Kernel.Target != string(model.Command) {
		if v.lines.all, err = changes.AllLines(s.head.Checkout(), covered); err != nil {
			return err
		}
	}
	if s.diff == nil {
		return nil
	}
	v.lines.changed, err = s.diff.Of(covered)
	for _, c := range v.lines.changed {
		v.Kernel.Changed = append(v.Kernel.Changed, c.File)
	}
	v.Kernel.Changed = slices.Compact(slices.Sorted(slices.Values(v.Kernel.Changed)))
	v.Kernel.Checked = result.CheckedOf(v.lines.changed)
	if v.Kernel.Checked == result.None && covered.CannotRun != "" && !v.Wrote {
		// Another kernel may yet run the lines of a header that both include, but that makes this one no pass.
		v.Kernel.WritesNothing = true
	}
	return err
}

// addLines gives the result the lines of this shard's kernels, and a finding for each file whose changed
// lines did not all run.
func (s *simulation) addLines(all []kernels.Selection, verdicts []*verdict) error {
	var parts []result.Change
	if s.AllLines {
		s.result.Lines = model.Coverage{}
	}
	for _, v := range slices.DeleteFunc(slices.Clone(verdicts), func(v *verdict) bool { return v == nil }) {
		parts = append(parts, v.lines.changed...)
		for name, lines := range v.lines.all {
			if s.AllLines {
				s.result.Lines[name] = s.result.Lines[name].Merge(lines)
			}
		}
	}
	if s.diff == nil {
		return nil
	}
	users, err := s.usersOfChangedCode(all)
	if err != nil {
		return err
	}
	unused, err := s.diff.Of(changes.Kernel{Files: s.codeOfNoKernel(users)})
	if err != nil {
		return err
	}
	s.result.SetChanges(append(parts, unused...))
	for i := range s.result.Changes {
		s.reportGaps(&s.result.Changes[i], users[s.result.Changes[i].File])
	}
	return nil
}

// usersOfChangedCode names, for each changed file, the kernels of every shard that it is code of.
func (s *simulation) usersOfChangedCode(all []kernels.Selection) (map[string][]string, error) {
	users := map[string][]string{}
	for _, selection := range all {
		if !selection.Remains() {
			continue
		}
		code, err := selection.Code()
		if err != nil {
			return nil, err
		}
		for _, name := range slices.Compact(slices.Sorted(maps.Values(code))) {
			if _, differs := s.diff.OldNames[name]; differs {
				users[name] = append(users[name], selection.Name())
			}
		}
	}
	return users, nil
}

func (s *simulation) codeOfNoKernel(users map[string][]string) map[string]string {
	files, excluded := map[string]string{}, s.excluded()
	for name := range s.diff.OldNames {
		if s.isFirstShard() && users[name] == nil && kernels.IsOperatorCode(name, excluded) {
			files[name] = name
		}
	}
	return files
}

// reportGaps leaves the finding to the merge of the shards, if another may yet run the lines.
func (s *simulation) reportGaps(c *result.Change, users []string) {
	if teams := s.teams.of(c.File); len(teams) > 0 {
		c.Team = teams[0]
	}
	if len(c.NotRun) == 0 || len(users) == 1 && s.failureExplains(c.Gaps, users[0]) {
		return
	}
	f := finding.Untested.At("", 0, "")
	f.Team = c.Team
	if i := slices.IndexFunc(users, func(kernel string) bool { return len(users) == 1 || paths.Within(c.File, kernel) }); i >= 0 {
		f.Kernel = users[i]
	}
	elsewhere := slices.ContainsFunc(users, func(name string) bool {
		return !slices.ContainsFunc(s.result.Kernels, func(k result.Kernel) bool { return k.Name == name })
	})
	for _, f := range s.apply([]finding.Finding{c.Finding(f)}) {
		if elsewhere {
			c.Pending = &f
		} else {
			s.result.Findings = append(s.result.Findings, f)
		}
	}
}

// failureExplains is true if lines did not run only because their kernel has an error that blocks anyway.
func (s *simulation) failureExplains(gaps []result.Gap, kernel string) bool {
	blocks := func(f finding.Finding) bool { return f.Kernel == kernel && f.Blocks() && f.Rule != finding.Untested }
	hasOwnCause := func(g result.Gap) bool { return g.Cause != result.CannotRun && g.Cause != result.NotJudged }
	return slices.ContainsFunc(s.result.Findings, blocks) && !slices.ContainsFunc(gaps, hasOwnCause)
}
