package ownership

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/result"
	"github.com/owners/owners/owners"
)

// ShareOf narrows the result of a check to what concerns one team. A file that cannot be read
// concerns every team, since any entry may be lost with it.
func (r *Report) ShareOf(team string, whole *result.Result) (*result.Result, error) {
	if r.Head == nil {
		return whole, nil
	}
	// A team that the change removes is still known at the base.
	if err := r.Head.CheckTeam(team); err != nil && cmp.Or(r.Base, r.Head).CheckTeam(team) != nil {
		return nil, err
	}
	only := func(findings []finding.Finding, file *owners.File) []finding.Finding {
		return slices.DeleteFunc(slices.Clone(findings), func(f finding.Finding) bool {
			return !isSyntax(f) && !slices.Contains(teamsOf(f, file), team)
		})
	}
	share := *whole
	share.Findings, share.Fixed = only(whole.Findings, r.Head), only(whole.Fixed, cmp.Or(r.Base, r.Head))
	share.NarrowHints(team)
	share.Notes = append(slices.Clone(whole.Notes),
		fmt.Sprintf("this is the share of %s; findings of other teams, or of none: %d", team, len(whole.Findings)-len(share.Findings)))
	share.Conclude()
	return &share, nil
}

// teamsOf lists all whom a finding concerns. It names only the first owner of a line of CODEOWNERS.
func teamsOf(f finding.Finding, file *owners.File) []string {
	teams := []string{f.Team}
	for _, at := range append([]finding.Location{{File: f.File, Line: f.Line}}, f.Related...) {
		if teams = append(teams, at.Team); at.File == file.Name() && file.Dialect().IsCodeowners() {
			teams = append(teams, file.TeamsOnLine(at.Line)...)
		}
	}
	return teams
}
