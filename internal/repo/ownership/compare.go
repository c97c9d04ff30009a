package ownership

import (
	"fmt"
	"slices"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/owners"
)

func (c *checker) compare(base, head side) {
	gone := markNew(base.findings, head.findings)
	wasUnowned, isUnowned := filesIn(base.gaps), filesIn(head.gaps)
	for _, gap := range head.gaps {
		f := unowned(gap, head.file)
		f.New = slices.ContainsFunc(gap.Files, func(file string) bool { return !wasUnowned[file] })
		head.findings = append(head.findings, f)
	}
	c.report.Findings = head.findings
	switch {
	case head.file == nil: // nothing was checked, so nothing is known to be fixed
	case base.file == nil: // the other findings are not at lines of the base
		c.report.Fixed = slices.DeleteFunc(gone, func(f finding.Finding) bool { return !isSyntax(f) })
	default:
		c.report.Fixed = gone
		for _, gap := range base.gaps {
			if !slices.ContainsFunc(gap.Files, func(file string) bool { return isUnowned[file] }) {
				c.report.Fixed = append(c.report.Fixed, unowned(gap, base.file))
			}
		}
	}
}

// markNew sets New on the findings of head, and returns those of the base that are gone. Each finding
// of the base excuses one at head: of its own team if there is one, or else of any, as when a team is renamed.
func markNew(base, head []finding.Finding) (gone []finding.Finding) {
	type identity struct {
		rule          finding.Rule
		subject, team string
	}
	for i := range head {
		head[i].New = true
	}
	gone = base
	for _, byTeam := range []bool{true, false} {
		identify := func(f finding.Finding) identity {
			id := identity{rule: f.Rule, subject: f.Subject}
			if isSyntax(f) {
				id.subject = f.Source
			}
			if byTeam {
				id.team = f.Team
			}
			return id
		}
		waiting := map[identity][]int{}
		for i, f := range head {
			if f.New {
				waiting[identify(f)] = append(waiting[identify(f)], i)
			}
		}
		gone = slices.DeleteFunc(gone, func(f finding.Finding) bool {
			same := waiting[identify(f)]
			if len(same) > 0 {
				head[same[0]].New, waiting[identify(f)] = false, same[1:]
			}
			return len(same) > 0
		})
	}
	return gone
}

func filesIn(gaps []owners.Gap) map[string]bool {
	files := map[string]bool{}
	for _, gap := range gaps {
		for _, file := range gap.Files {
			files[file] = true
		}
	}
	return files
}

func unowned(gap owners.Gap, file *owners.File) finding.Finding {
	f := finding.Unowned.At(gap.Path, 0, "no team owns "+gap.Path)
	if len(gap.Files) > 1 {
		f.Message += fmt.Sprintf("/, where %d files need one", len(gap.Files))
	} else if gap.Files[0] != gap.Path {
		f.Message += "/, where " + gap.Files[0][len(gap.Path)+1:] + " needs one"
	}
	f.Subject, f.Hint = gap.Path, "add it to a team in "+file.Name()+"; `owners suggest` proposes one"
	if file.Dialect() == owners.Kubernetes {
		f.Hint = "name its approvers in an OWNERS file"
	}
	return f
}
