package owners

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// verify trusts neither the planner nor the editor.
func (p *planner) verify(edited *File) error {
	return cmp.Or(p.verifyEntries(edited), p.verifyOwners(edited))
}

// verifyOwners checks that only moved files change hands, and only to a team that had them. A file
// with no team may also gain that of a folder which has moved over it.
func (p *planner) verifyOwners(edited *File) error {
	returning := map[string][]*entry{}
	for e, d := range p.decisions {
		for _, file := range p.filesOf(d.targets) {
			if p.entitled(e, file) {
				returning[file] = append(returning[file], e)
			}
		}
	}
	for _, file := range p.tree.Files {
		before, after := teamsIn(p.winners(file)), teamsIn(edited.winners(file))
		if slices.Equal(before, after) {
			continue
		}
		allowed := append(teamsIn(slices.Concat(returning[file], p.claims[file])), before...)
		if len(returning[file]) == 0 || slices.ContainsFunc(after, func(team string) bool { return !slices.Contains(allowed, team) }) {
			return fmt.Errorf("the owners of %s would change from [%s] to [%s]", file, strings.Join(before, ", "), strings.Join(after, ", "))
		}
	}
	return nil
}

// entitled reports whether an entry may come to own a file: it did before the move, or nobody does.
func (p *planner) entitled(e *entry, file string) bool {
	return slices.Contains(p.claims[file], e) || len(p.TeamsOf(file)) == 0
}

func (p *planner) filesOf(targets []string) []string {
	var files []string
	for _, target := range targets {
		if files = append(files, p.tree.under(target)...); p.tree.isFile(target) {
			files = append(files, target)
		}
	}
	return files
}

// verifyEntries checks that the result holds the entries that were decided, and no others.
func (p *planner) verifyEntries(edited *File) error {
	type listing struct {
		list, teams, path string
		foreign           bool
	}
	key := func(e *entry, name string) listing {
		return listing{e.list, strings.Join(e.teams, " "), name, e.foreign}
	}
	balance := map[listing]int{}
	for _, e := range p.entries {
		if d := p.decisions[e]; d == nil || d.action == Kept {
			balance[key(e, e.path)]++
		} else {
			for _, target := range d.targets {
				balance[key(e, target)]++
			}
		}
	}
	for _, e := range edited.entries {
		if balance[key(e, e.path)]--; balance[key(e, e.path)] < 0 {
			return fmt.Errorf("the entry %s would read differently", e.written)
		}
	}
	for lost, count := range balance {
		if count > 0 {
			return fmt.Errorf("the entry %s would be lost", lost.path)
		}
	}
	return nil
}
