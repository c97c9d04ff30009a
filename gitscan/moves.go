package gitscan

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/owners/owners/gitscan/internal/objects"
	"github.com/owners/owners/gitscan/internal/renames"
	"github.com/owners/owners/internal/base/paths"
)

// Move is the departure of a file from a path.
type Move struct {
	From string
	// To is where the file is in the tree, after any further moves, or empty if it was deleted.
	To string
	// Commit is the hash of the commit in which the file left From, or empty if that is not yet committed.
	Commit string
	// Unknown is set if the clone lacks the contents that would tell a move from a deletion.
	Unknown bool
	// Via is the last path of a file that moved and was then deleted, in the commit DeletedIn or, if that
	// is empty, in the work tree.
	Via, DeletedIn string
	// Boilerplate is set if the file is empty or has an exact copy, so that its content does not identify it.
	Boilerplate bool
}

// Moves finds what became of the wanted paths that the tree no longer has, oldest departure first.
// A move is told by content, one commit at a time, as `git diff -M` tells it except that a licence header is not enough.
//
// wanted is also asked about folders, with a final slash, and must accept those that can hold a
// wanted file. Unless since is zero, its ancestors are left out. partial reports that the history
// ends at the edge of a shallow clone.
func (t *Tree) Moves(wanted func(path string) bool, since Commit) (moves []Move, partial bool, err error) {
	commits, err := t.repo.history(t.commit, since)
	if err != nil {
		return nil, false, err
	}
	tr := &tracer{repo: t.repo, wanted: wanted, tracks: map[string]*track{}, at: map[string][]*track{}, above: map[string]bool{}, trees: map[objects.ID]objects.ID{}}
	var roots []objects.ID
	for _, commit := range commits {
		tr.trees[commit.ID], roots = commit.Tree, append(roots, commit.Tree)
		partial = partial || t.repo.shallow[commit.ID]
	}
	t.repo.prefetch(roots)
	for _, commit := range commits {
		if err := tr.commit(commit); err != nil {
			return nil, false, fmt.Errorf("cannot follow moves through %.9s: %w", commit.ID, err)
		}
	}
	if t.isWorkTree && t.commit.Hash != "" {
		if err := tr.uncommitted(t); err != nil {
			return nil, false, err
		}
	}
	tracks := slices.SortedFunc(maps.Values(tr.tracks), func(a, b *track) int {
		return cmp.Or(cmp.Compare(a.step, b.step), strings.Compare(a.From, b.From))
	})
	for _, found := range tracks {
		if _, arrived := t.search(found.To); !arrived {
			found.To = ""
		}
		if _, returned := t.search(found.From); !returned {
			moves = append(moves, found.Move)
		}
	}
	return moves, partial, t.markBoilerplate(moves)
}

// track follows one file. To is where it is so far.
type track struct {
	Move
	step int
}

// tracer replays history from the oldest commit, looking only into folders that matter.
type tracer struct {
	repo   *Repo
	wanted func(string) bool
	step   int
	// tracks holds the last departure from each wanted path, and at the tracks by their present path.
	tracks map[string]*track
	at     map[string][]*track
	// above holds the folders that tracks have entered.
	above map[string]bool
	trees map[objects.ID]objects.ID
}

func (tr *tracer) matters(name string) bool {
	return tr.above[name] || len(tr.at[name]) > 0 || tr.wanted(name)
}

func (tr *tracer) commit(commit *objects.Commit) error {
	tr.step++
	var parents []objects.ID
	var losses [][]objects.Entry
	lostFrom := map[string]int{}
	for _, id := range commit.Parents {
		if tr.trees[id] == "" {
			parent, err := tr.repo.commit(id)
			if err != nil {
				return err
			}
			tr.trees[id] = parent.Tree
		}
		d := treeDiff{store: tr.repo.objects, keep: tr.matters}
		if err := d.compare("", tr.trees[id], commit.Tree); err != nil {
			return err
		}
		parents, losses = append(parents, tr.trees[id]), append(losses, d.deleted)
		for _, entry := range d.deleted {
			lostFrom[entry.Name]++
		}
	}
	// A merge mostly repeats departures that its branch has shown more exactly.
	isNews := func(name string) bool {
		known := tr.tracks[name]
		return tr.wanted(name) && (known == nil || known.To == "" || lostFrom[name] == len(parents))
	}
	for i, lost := range losses {
		lost = slices.DeleteFunc(lost, func(e objects.Entry) bool { return len(tr.at[e.Name]) == 0 && !isNews(e.Name) })
		if len(lost) == 0 {
			continue
		}
		d := treeDiff{store: tr.repo.objects, keep: func(string) bool { return true }}
		if err := d.compare("", parents[i], commit.Tree); err != nil {
			return err
		}
		change := renames.Change{Deleted: d.deleted, Added: d.added, Prefetch: tr.repo.prefetch}
		change.Read = func(e objects.Entry) ([]byte, error) { return tr.repo.objects.Blob(e.ID) }
		found := renames.New(change)
		for _, entry := range lost {
			to, known := found.Destination(entry.Name)
			// A deletion that the branch has shown keeps its commit.
			repeated := to == "" && tr.tracks[entry.Name] != nil && lostFrom[entry.Name] < len(parents)
			if isNews(entry.Name) && !repeated {
				tr.start(entry.Name, commit.ID.String())
			}
			tr.advance(entry.Name, to, commit.ID.String(), known)
		}
	}
	return nil
}

// uncommitted takes the last step, from HEAD to the work tree.
func (tr *tracer) uncommitted(work *Tree) error {
	tr.step++
	head, err := tr.repo.TreeAt(work.commit)
	if err != nil {
		return err
	}
	found, deleted, err := compareTrees(head, work)
	for _, entry := range deleted {
		if tr.wanted(entry.Name) {
			tr.start(entry.Name, "")
		}
		if len(tr.at[entry.Name]) > 0 {
			to, known := found.Destination(entry.Name)
			// A file that is gone without `git rm` may have moved to one that could not be listed.
			_, unstaged := searchIndex(tr.repo.indexOrEmpty(), entry.Name)
			tr.advance(entry.Name, to, "", known && (to != "" || !unstaged || !work.blindToUntracked))
		}
	}
	return err
}

func (tr *tracer) start(name, commit string) {
	tr.tracks[name] = &track{Move{From: name, Commit: commit}, tr.step}
	tr.at[name] = append(tr.at[name], tr.tracks[name])
}

// advance moves the tracks that stand at a path, or ends them if to is empty.
func (tr *tracer) advance(from, to, commit string, known bool) {
	moving := tr.at[from]
	delete(tr.at, from)
	for _, t := range moving {
		if t.To, t.Unknown = to, !known; to == "" && from != t.From {
			t.Via, t.DeletedIn = from, commit
		}
	}
	if to != "" {
		tr.at[to] = append(tr.at[to], moving...)
	}
	for folder := range paths.Above(to) {
		tr.above[folder] = true
	}
}
