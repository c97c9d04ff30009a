package gate

import (
	"maps"
	"slices"

	"github.com/owners/owners/internal/repo/ownership"
	"github.com/owners/owners/internal/result"
	"github.com/owners/owners/owners"
)

// ownersOf lists the teams that own a changed file before or after the change, and then the files of no team.
// A team's people are the base's, as for approvals, unless the change brings the team in.
func (c *change) ownersOf(report *ownership.Report, changed []string) []result.Owner {
	if report.Base == nil && report.Head == nil {
		return nil
	}
	files := map[string][]string{}
	for _, name := range changed {
		owning := slices.Compact(slices.Sorted(slices.Values(slices.Concat(report.Base.TeamsOf(name), report.Head.TeamsOf(name)))))
		if len(owning) == 0 {
			owning = []string{""}
		}
		for _, team := range owning {
			files[team] = append(files[team], name)
		}
	}
	var all []result.Owner
	for _, team := range slices.Sorted(maps.Keys(files)) {
		owner := result.Owner{Team: team, Files: files[team]}
		for _, file := range []*owners.File{report.Base, report.Head} {
			if file != nil && len(owner.People) == 0 {
				people := slices.DeleteFunc(c.approversOf(file, team, owner.Files...), func(person string) bool { return person == "" })
				owner.People = slices.Compact(slices.Sorted(slices.Values(people)))
			}
		}
		all = append(all, owner)
	}
	if files[""] != nil {
		return append(all[1:], all[0])
	}
	return all
}
