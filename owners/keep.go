package owners

import (
	"fmt"
	"slices"

	"github.com/owners/owners/internal/base/paths"
)

// leavesTeam reports whether a file that was e's has moved to where only other teams own it.
func (f *File) leavesTeam(e *entry, move Move) bool {
	now := f.rivals(e, move.To)
	holders := teamsIn(now)
	return len(e.teams) > 0 && len(holders) > 0 && slices.ContainsFunc(f.rivals(e, move.From), e.agrees) &&
		slices.ContainsFunc(e.teams, func(team string) bool { return !slices.Contains(holders, team) })
}

func (m Move) isNamedBy(pattern string) bool {
	return paths.Covers(pattern, m.From) || paths.Covers(pattern, m.To)
}

func (p *planner) keeps(e *entry, move Move) bool {
	return slices.ContainsFunc(p.Keep, move.isNamedBy) && p.leavesTeam(e, move)
}

// handedOver lists the files that another team gets when an entry is pruned.
func (p *planner) handedOver(e *entry, went *fate) []string {
	var files []string
	for _, move := range went.survivors() {
		if p.leavesTeam(e, move) && p.redundant(e, move) != "" {
			files = append(files, move.To)
		}
	}
	return files
}

// checkKept refuses a path that keeps nothing, since a slip in it would give the file away, and one
// that no entry can keep.
func (p *planner) checkKept() error {
	for _, pattern := range p.Keep {
		used := false
		for _, e := range p.entries {
			if p.fates[e] == nil || !p.inScope(e) {
				continue
			}
			for _, move := range p.fates[e].survivors() {
				if !move.isNamedBy(pattern) || !p.leavesTeam(e, move) {
					continue
				}
				used = true
				rival := p.rivals(e, move.To)[0]
				if rival.path == move.To && !p.options.Dialect.IsCodeowners() {
					return fmt.Errorf("cannot keep %s: %s lists that very file, on line %d", move.To, rival.team(), rival.line)
				}
			}
		}
		if !used {
			return fmt.Errorf("cannot keep %s: no file there has moved from a stale entry into another team's folder", pattern)
		}
	}
	return nil
}

// lastRival is the last line below e that would win one of the files that e keeps, or 0.
func (p *planner) lastRival(e *entry, went *fate) (line int) {
	for _, move := range went.survivors() {
		if !p.keeps(e, move) {
			continue
		}
		if rival := p.rivals(e, move.To)[0]; rival.line > e.line {
			line = max(line, rival.line)
		}
	}
	return line
}
