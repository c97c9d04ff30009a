package gitscan

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/go-git/go-git/v5/plumbing/filemode"

	"github.com/owners/owners/gitscan/internal/objects"
	"github.com/owners/owners/gitscan/internal/renames"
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
}

// Moves finds what became of the wanted paths that the tree no longer has, oldest departure first.
// A move is told by content, as `git diff -M` tells it, one commit at a time.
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
	return moves, partial, nil
}

// history lists the commits of since..head with parents before children, and a merged branch
// directly before its merge.
func (r *Repo) history(head, since Commit) ([]*objects.Commit, error) {
	if head.Hash == "" {
		return nil, nil
	}
	inRange := map[string]bool{}
	if since.Hash != "" {
		commits, err := r.Log(since, head)
		if err != nil || len(commits) == 0 {
			return nil, err
		}
		for _, commit := range commits {
			inRange[commit.Hash] = true
		}
	}
	tip, err := r.load(head)
	if err != nil {
		return nil, err
	}
	type frame struct {
		commit  *objects.Commit
		parents []objects.ID
	}
	var ordered []*objects.Commit
	seen := map[objects.ID]bool{}
	for stack := []frame{{tip, tip.Parents}}; len(stack) > 0; {
		top := &stack[len(stack)-1]
		if len(top.parents) == 0 {
			ordered, stack = append(ordered, top.commit), stack[:len(stack)-1]
			continue
		}
		id := top.parents[0]
		if top.parents = top.parents[1:]; seen[id] || since.Hash != "" && !inRange[id.String()] {
			continue
		}
		seen[id] = true
		parent, err := r.commit(id)
		if err != nil {
			return nil, err
		}
		parent.Message = "" // a long history would otherwise be held in memory
		stack = append(stack, frame{parent, parent.Parents})
	}
	return ordered, nil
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
			tr.advance(entry.Name, to, known)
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
	change := renames.Change{Prefetch: tr.repo.prefetch}
	for before, after := range pairByName(head.entries, work.entries) {
		switch {
		case after.Name == "":
			change.Deleted = append(change.Deleted, before)
		case before.Name == "":
			if after.ID, err = work.id(after); err != nil {
				return err
			}
			change.Added = append(change.Added, after)
		}
	}
	change.Read = func(e objects.Entry) ([]byte, error) {
		if current, ok := work.lookUp(e.Name); ok && !isFolder(current) {
			return work.content(current)
		}
		return head.content(e)
	}
	found := renames.New(change)
	for _, entry := range change.Deleted {
		if tr.wanted(entry.Name) {
			tr.start(entry.Name, "")
		}
		if len(tr.at[entry.Name]) > 0 {
			to, known := found.Destination(entry.Name)
			tr.advance(entry.Name, to, known)
		}
	}
	return nil
}

func (tr *tracer) start(name, commit string) {
	tr.tracks[name] = &track{Move{From: name, Commit: commit}, tr.step}
	tr.at[name] = append(tr.at[name], tr.tracks[name])
}

// advance moves the tracks that stand at a path, or ends them if to is empty.
func (tr *tracer) advance(from, to string, known bool) {
	moving := tr.at[from]
	delete(tr.at, from)
	for _, t := range moving {
		t.To, t.Unknown = to, !known
	}
	if to != "" {
		tr.at[to] = append(tr.at[to], moving...)
	}
	for i := range len(to) {
		if to[i] == '/' {
			tr.above[to[:i+1]] = true
		}
	}
}

// treeDiff collects the files that only one of two trees has, skipping equal folders.
type treeDiff struct {
	store          *objects.Store
	keep           func(path string) bool
	deleted, added []objects.Entry
}

func (d *treeDiff) compare(folder string, before, after objects.ID) error {
	if before == after {
		return nil
	}
	var sides [2][]objects.Entry
	for i, id := range []objects.ID{before, after} {
		entries, err := d.store.Tree(id)
		if err != nil {
			return err
		}
		for j := range entries {
			if entries[j].Mode == filemode.Dir {
				entries[j].Name += "/" // which is also how git orders a tree
			}
		}
		sides[i] = entries
	}
	for old, current := range pairByName(sides[0], sides[1]) {
		if old.ID == current.ID {
			continue
		}
		switch name := folder + max(old.Name, current.Name); {
		case !d.keep(name):
		case strings.HasSuffix(name, "/"):
			if err := d.compare(name, old.ID, current.ID); err != nil {
				return err
			}
		case current.Name == "":
			old.Name = name
			d.deleted = append(d.deleted, old)
		case old.Name == "":
			current.Name = name
			d.added = append(d.added, current)
		}
	}
	return nil
}

// prefetch asks a partial clone's remote for many objects at once. Should that fail, each is asked
// for again when it is read, and the error is reported then.
func (r *Repo) prefetch(ids []objects.ID) {
	for _, remote := range r.section("remote").Subsections {
		if remote.Option("promisor") != "true" || r.refs == nil {
			continue
		}
		var missing strings.Builder
		for _, id := range ids {
			if !r.objects.Has(id) {
				fmt.Fprintln(&missing, id)
			}
		}
		if missing.Len() > 0 {
			_, _ = r.git.Filter(missing.String(), "-c", "fetch.negotiationAlgorithm=noop", "fetch", "--quiet", "--no-tags",
				"--no-write-fetch-head", "--no-auto-gc", "--recurse-submodules=no", "--filter=blob:none", "--stdin", "--", remote.Name)
		}
	}
}

// ReadFileAt reads one file of a commit without listing the rest. It follows no symbolic link.
func (r *Repo) ReadFileAt(c Commit, name string) ([]byte, error) {
	commit, err := r.load(c)
	if err != nil {
		return nil, err
	}
	id := commit.Tree
	for part := range strings.SplitSeq(name, "/") {
		entries, err := r.objects.Tree(id)
		if err != nil {
			return nil, err
		}
		i := slices.IndexFunc(entries, func(e objects.Entry) bool { return e.Name == part })
		if i < 0 {
			return nil, &fs.PathError{Op: "read", Path: name, Err: fs.ErrNotExist}
		}
		id = entries[i].ID
	}
	data, err := r.objects.Blob(id)
	return slices.Clone(data), err
}
