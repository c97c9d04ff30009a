package regression

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/cann/cases"
	"github.com/owners/owners/internal/gate/search"
	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/internal/system/cache"
)

// callJudge compares an operator's calls. It trusts them less than a manifest's cases: a guessed call
// may be invalid, and a golden may suit only some calls.
type callJudge struct {
	*tester
	arch string
	// referencesEdited keeps head's goldens and tolerances from vouching for a result that changed.
	referencesEdited bool
}

// compare returns a trial for each pair, in order, and then one for head's build if that is given.
func (j callJudge) compare(pairs []search.Pair, baseBuild, headBuild *model.Outcome) *comparison {
	base, head := j.side(revisionRuns{kernel: j.Base}, j.BaseFiles), j.side(revisionRuns{kernel: j.Head}, j.HeadFiles)
	taken := map[string]bool{}
	for _, pair := range pairs {
		id, fingerprint := model.CaseID{Arch: j.arch, Name: pair.Call.Name}, cases.Fingerprint(pair.Call)
		if taken[id.Name] || id.Name == "" {
			id.Name += "_" + fingerprint
		}
		taken[id.Name] = true
		named := func(run model.Run) *model.Run {
			run.ID, run.Definition = id, cache.NewKey(id.Name, fingerprint)
			return &run
		}
		now := named(*pair.Head)
		if head.runs = append(head.runs, now); pair.Base != nil {
			base.runs = append(base.runs, named(*pair.Base))
			j.distrustGolden(now, pair.Base)
		}
	}
	if baseBuild != nil {
		base.runs = append(base.runs, &model.Run{Outcome: *baseBuild, ID: model.CaseID{Arch: j.arch}})
	}
	if headBuild != nil {
		head.runs = append(head.runs, &model.Run{Outcome: *headBuild, ID: model.CaseID{Arch: j.arch}})
	}
	c := compare(base, head, nil)
	for i, t := range c.trials {
		if i < len(pairs) {
			settleGolden(t)
			if pairs[i].Guessed {
				doubt(t, pairs[i])
			}
		}
		for n := range t.findings {
			t.findings[n].File = cmp.Or(t.findings[n].File, head.manifestPath)
		}
	}
	return c
}

// distrustGolden has the base judge an output too, if the golden rejects it or is not the base's own.
func (j callJudge) distrustGolden(head, base *model.Run) {
	if !base.Finished {
		return
	}
	head.Checks = maps.Clone(head.Checks)
	for name, check := range head.Checks {
		if check.Wrong != nil && base.SameInputs(head) || j.referencesEdited && rightByGolden(base, name) {
			check.Judged, check.Wrong = false, nil
			head.Checks[name] = check
		}
	}
}

func rightByGolden(run *model.Run, output string) bool {
	return run.Checks[output].Judged && run.Checks[output].Wrong == nil
}

// settleGolden blames the change for an output that the golden rejects only if the output changed, and
// the golden accepted the base's.
func settleGolden(t *trial) {
	if whyNotCompared(t.base, t.run) != "" {
		return
	}
	var explained []string
	for i, f := range t.findings {
		if f.Rule != finding.WrongResult {
			continue
		}
		changed := slices.ContainsFunc(t.findings, func(g finding.Finding) bool { return g.Rule == finding.ChangedResult && g.Subject == f.Subject })
		if t.findings[i].New = changed && rightByGolden(t.base, f.Subject); t.findings[i].New {
			explained = append(explained, f.Subject)
		}
	}
	t.findings = slices.DeleteFunc(t.findings, func(f finding.Finding) bool {
		return f.Rule == finding.ChangedResult && slices.Contains(explained, f.Subject)
	})
}

// doubt lets a guessed call block only where the base is clean and head is not, or their outputs differ.
func doubt(t *trial, pair search.Pair) {
	isFault := func(f finding.Finding) bool { return f.Severity == finding.Error && f.Rule != finding.WrongResult }
	baseIsClean := t.base != nil && t.base.Finished && !slices.ContainsFunc(t.base.Findings, isFault)
	var kept []finding.Finding
	for _, f := range t.findings {
		switch excuse := whyExcused(t, pair, f); {
		case f.Rule == finding.Build && !t.run.Finished || f.Rule == finding.Unsupported || f.Rule == finding.Untested:
		case !f.New && t.run.Finished:
			continue
		case f.Severity == finding.Error && excuse != "":
			f.Severity, t.notCompared = finding.Warning, excuse
		case f.Severity != finding.Error || baseIsClean && f.New:
		case f.Rule == finding.ChangedResult && !slices.ContainsFunc(t.fixed, isFault):
		default:
			f.Severity = finding.Warning
			f.Hint = "The case was guessed, and may not be valid. If it is, add it to the operator's table or tiling tests."
		}
		kept = append(kept, f)
	}
	t.findings = kept
}

// whyExcused says how a guessed call may show a finding though the change is sound. It is empty if there is no way.
func whyExcused(t *trial, pair search.Pair, f finding.Finding) string {
	switch {
	case pair.OtherCores:
		return "the revisions make different use of a number of cores that no chip has"
	case pair.OtherOrder && (f.Mismatch != nil || f.Rule == finding.Race):
		return "its made-up indices repeat, so the order of the work may decide the result"
	case f.Mismatch != nil && t.base != nil && t.base.OrderDependent:
		return raceDecided
	case f.Mismatch != nil && pair.Call.Pattern == model.NonFinite:
		return "few operators promise a result for its made-up NaNs and infinities"
	}
	return ""
}

// faults names the new errors of one pair.
func (j callJudge) faults(pair search.Pair) (names []string) {
	for _, f := range j.compare([]search.Pair{pair}, nil, nil).trials[0].findings {
		if f.New && f.Severity == finding.Error {
			names = append(names, fmt.Sprint(siteOf(f, "")))
		}
	}
	return names
}
