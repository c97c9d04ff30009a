package regression

import (
	"cmp"

	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/internal/system/cache"
)

// caseKey holds as much of a run's identity as one way of pairing looks at.
type caseKey struct {
	id         model.CaseID
	definition cache.Key
}

// counterparts maps each run to the same case among others. It prefers the case that asks the same,
// whatever its name.
func counterparts(runs, among []*model.Run) map[*model.Run]*model.Run {
	paired, taken := map[*model.Run]*model.Run{}, map[*model.Run]bool{}
	pair := func(key func(*model.Run) caseKey, available func(*model.Run) bool) {
		byKey := map[caseKey][]*model.Run{}
		for _, other := range among {
			byKey[key(other)] = append(byKey[key(other)], other)
		}
		for _, run := range runs {
			for _, other := range byKey[key(run)] {
				if paired[run] == nil && available(other) {
					paired[run], taken[other] = other, true
				}
			}
		}
	}
	always := func(*model.Run) bool { return true }
	pair(func(run *model.Run) caseKey { return caseKey{run.ID, run.Definition} }, always)
	// Unit tests with the same inputs may differ in their tiling data, so each stands for one other only.
	pair(definitionKey, func(other *model.Run) bool { return declared(other) || !taken[other] })
	pair(func(run *model.Run) caseKey { return caseKey{id: run.ID} }, always)
	return paired
}

func definitionKey(run *model.Run) caseKey {
	return caseKey{model.CaseID{Arch: run.ID.Arch}, run.Definition}
}

// declared is true of a manifest's case, whose definition covers all that it does.
func declared(run *model.Run) bool { return run.Sample.Case != nil }

// renamedArgs maps the old name of each argument that a change renames in a case to the new one.
func renamedArgs(base, head model.Sample) map[string]string {
	before, after := base.Launch.Args, head.Launch.Args
	renamed := map[string]string{}
	for i := range min(len(before), len(after)) {
		if old, now := before[i].Name, after[i].Name; old != now && model.ArgNamed(after, old) == nil && model.ArgNamed(before, now) == nil {
			renamed[old] = now
		}
	}
	return renamed
}

// withNames returns a run whose outputs go by their new names.
func withNames(run *model.Run, renamed map[string]string) *model.Run {
	if len(renamed) == 0 {
		return run
	}
	copied := *run
	copied.Checks, copied.Inputs, copied.Undefined = rekeyed(run.Checks, renamed), rekeyed(run.Inputs, renamed), rekeyed(run.Undefined, renamed)
	copied.Outputs = nil
	for _, t := range run.Outputs {
		t.Name = cmp.Or(renamed[t.Name], t.Name)
		copied.Outputs = append(copied.Outputs, t)
	}
	return &copied
}

func rekeyed[V any](values map[string]V, renamed map[string]string) map[string]V {
	result := map[string]V{}
	for name, value := range values {
		result[cmp.Or(renamed[name], name)] = value
	}
	return result
}
