package gate

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/repo/config"
	"github.com/owners/owners/internal/repo/ownership"
	"github.com/owners/owners/owners"
)

// missingApprovals goes by the base's ownership, so that a change cannot hand its files to a team
// that has approved. A rename counts at both ends, since changed holds both.
func (c *change) missingApprovals(report *ownership.Report, changed []string) []finding.Finding {
	file := cmp.Or(report.Base, report.Head)
	if file == nil {
		return nil
	}
	if report.Base == nil {
		c.note("the base has no ownership file that can be read, so approvals go by the change's")
	}
	// OWNERS files give a team's files different approvers, so each file is decided by itself.
	files, lines := map[string][]string{}, map[string]int{}
	for _, name := range changed {
		for _, owner := range file.Owners(name) {
			if slices.ContainsFunc(c.approversOf(file, owner.Team, name), c.approved) {
				continue
			}
			files[owner.Team] = append(files[owner.Team], name)
			lines[owner.Team] = cmp.Or(lines[owner.Team], owner.Line)
		}
	}
	var findings []finding.Finding
	for _, team := range slices.Sorted(maps.Keys(files)) {
		members := c.approversOf(file, team, files[team][0])
		what := files[team][0]
		if more := len(files[team]) - 1; more > 0 {
			what += fmt.Sprintf(" and %d more of the changed files", more)
		}
		f := finding.Approval.At(file.Source(team), lines[team], fmt.Sprintf("%s owns %s, and has not approved", team, what))
		f.Team, f.Subject, f.New = team, team, true
		f.Hint = "get the approval of one of: " + strings.Join(members, ", ")
		if len(members) == 0 {
			f.Hint = fmt.Sprintf("nobody can approve for %s yet; list its members under `teams` in %s", team, config.FileName)
		}
		findings = append(findings, f)
	}
	return findings
}

// approversOf lists who may approve a team's share of some paths.
func (c *change) approversOf(file *owners.File, team string, paths ...string) []string {
	people := slices.Concat(c.settings.Teams[team].Members, file.People(team, paths...))
	if file.Dialect().IsCodeowners() && !strings.Contains(team, "/") {
		people = append(people, team) // there an owner may be a person
	}
	return people
}

// approved ignores letter case and a leading @, as the hosts do.
func (c *change) approved(member string) bool {
	return slices.ContainsFunc(c.Approvers, func(approver string) bool {
		return strings.EqualFold(strings.TrimPrefix(approver, "@"), strings.TrimPrefix(member, "@"))
	})
}
