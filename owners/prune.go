package owners

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/aymanbagabas/go-udiff"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/base/textfile"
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
	// HandedOver lists the entry's files that now belong to another team, by their new paths.
	HandedOver []string `json:"handed_over,omitempty"`
	// Commit is the one in which the entry's last file left it, or was deleted after it had left.
	Commit string `json:"commit,omitempty"`
}

// Repair is an edited file.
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
	// Team, if set, limits pruning to that team's entries.
	Team string
	// Keep names files, folders or globs, by their old or new paths. Those that moved into another team's
	// folder stay with the team that had them.
	Keep []string
	// Spare, if set, is asked about each finding that pruning would repair, and may keep its entry.
	Spare func(finding.Finding) bool
	// Untracked lists the files that could be added to the tree. An entry that matches one stays.
	Untracked []string
	// OnDisk, if set, reports whether a file lies at or below a path, even an ignored one. An entry for
	// such a path is not removed.
	OnDisk func(path string) bool
}

// Prune repairs stale entries and drops repeated ones. An entry follows its files if they moved and
// would otherwise lose their team. Globs, foreign entries and mistyped ones stay, and so does an entry
// whose fate the history cannot tell.
//
// The result is read back first. If any file would have other owners, apart from a moved one that
// returns to its team, Prune fails.
func (f *File) Prune(trace Tracer, options PruneOptions) (*Repair, error) {
	if trace == nil {
		return nil, errors.New("pruning needs the history")
	}
	if f.options.Dialect == Kubernetes {
		return nil, errors.New("OWNERS files move with their folders, so they have no entries to prune")
	}
	if options.Team != "" {
		if err := f.CheckTeam(options.Team); err != nil {
			return nil, err
		}
	}
	p, err := f.plan(trace, options)
	if err != nil {
		return nil, err
	}
	repair, err := f.repair(p.edits(), p.verify)
	if err != nil {
		return nil, err
	}
	for _, e := range f.entries {
		if d := p.decisions[e]; d != nil && p.inScope(e) {
			change := Change{Line: e.line, Team: e.team(), Entry: e.written, Action: d.action, To: f.spellAll(e, d.targets), Reason: d.reason}
			if went := p.fates[e]; went != nil && len(went.moves) > 0 {
				change.Commit = went.last().latestCommit()
				if d.action != Kept {
					change.HandedOver = p.handedOver(e, went)
				}
			}
			repair.Changes = append(repair.Changes, change)
		}
	}
	slices.SortStableFunc(repair.Changes, func(a, b Change) int { return cmp.Compare(a.Line, b.Line) })
	return repair, nil
}

// repair makes edits, and has the result verified from its bytes alone.
func (f *File) repair(edits []textfile.Edit, verify func(edited *File) error) (_ *Repair, err error) {
	r := &Repair{old: f.text.Apply(nil)}
	if r.edits, err = f.text.Encode(edits); err != nil {
		return nil, err
	}
	if r.Data = f.text.Apply(r.edits); len(r.edits) == 0 {
		return r, nil
	}
	if edited, problems := Parse(f.Name(), r.Data, f.tree, f.options); edited == nil {
		err = fmt.Errorf("line %d of the result: %s", problems[0].Line, problems[0].Message)
	} else {
		err = verify(edited)
	}
	if err != nil {
		return nil, fmt.Errorf("%s is left as it was, because the edit is not safe: %w", f.Name(), err)
	}
	return r, nil
}
