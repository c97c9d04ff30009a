package owners

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/textfile"
)

// Change is what pruning does with one entry, and why.
type Change struct {
	Line   int    `json:"line"`
	Team   string `json:"team,omitempty"`
	Entry  string `json:"entry"`
	Action Action `json:"action"`
	// To holds the entries that replace a rewritten one.
	To     []string `json:"to,omitempty"`
	Reason string   `json:"reason"`
	// Commit is the one in which the entry's last file left it.
	Commit string `json:"commit,omitempty"`
}

// Repair is a pruned file.
type Repair struct {
	// Changes are ordered by their line in the old file.
	Changes []Change
	// Data is the new file, in the encoding of the old.
	Data []byte

	old   []byte
	edits []textfile.Edit
}

// Diff returns the repair as a patch that `git apply` takes, for a file at the given path. It is
// empty if nothing changes.
func (r *Repair) Diff(path string) (string, error) {
	edits := make([]udiff.Edit, len(r.edits))
	for i, edit := range r.edits {
		edits[i] = udiff.Edit(edit)
	}
	return udiff.ToUnified("a/"+path, "b/"+path, string(r.old), edits, udiff.DefaultContextLines)
}

// PruneOptions adjust what is removed.
type PruneOptions struct {
	// Force removes an entry whose fate the history cannot tell.
	Force bool
	// Spare, if set, is asked about each finding that pruning would repair, and may keep its entry.
	Spare func(finding.Finding) bool
}

// Prune repairs stale entries and drops repeated ones. An entry follows its files if they moved and
// would otherwise lose their team. Globs and foreign entries stay, and so does an entry whose fate the
// history cannot tell.
//
// The result is read back first. If any file would have other owners, apart from a moved one that
// returns to its team, Prune fails.
func (f *File) Prune(trace Tracer, options PruneOptions) (*Repair, error) {
	if trace == nil {
		return nil, errors.New("pruning needs the history")
	}
	p, err := f.plan(trace, options)
	if err != nil {
		return nil, err
	}
	repair := &Repair{old: f.text.Apply(nil)}
	if repair.edits, err = f.text.Encode(p.edits()); err != nil {
		return nil, err
	}
	if repair.Data = f.text.Apply(repair.edits); len(repair.edits) > 0 {
		if err := p.verify(repair.Data); err != nil {
			return nil, fmt.Errorf("%s is left as it was, because the edit is not safe: %w", f.Name(), err)
		}
	}
	for _, e := range f.entries {
		if d := p.decisions[e]; d != nil {
			change := Change{Line: e.line, Team: e.team(), Entry: e.written, Action: d.action, To: f.spellAll(e, d.targets), Reason: d.reason}
			if went := p.fates[e]; went != nil && len(went.moves) > 0 {
				change.Commit = went.last().Commit
			}
			repair.Changes = append(repair.Changes, change)
		}
	}
	slices.SortStableFunc(repair.Changes, func(a, b Change) int { return cmp.Compare(a.Line, b.Line) })
	return repair, nil
}

// verify proves an edit from its bytes alone, trusting neither the planner nor the editor.
func (p *planner) verify(data []byte) error {
	edited, problems := Parse(p.Name(), data, p.tree, p.options)
	if edited == nil {
		return fmt.Errorf("line %d of the result: %s", problems[0].Line, problems[0].Message)
	}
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
		if files = append(files, p.tree.Under(target)...); p.tree.isFile(target) {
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
