package gitscan

import (
	"fmt"
	"slices"

	"github.com/owners/owners/gitscan/internal/objects"
)

// reach records from where a walk has reached a commit.
type reach uint8

const (
	fromFirst reach = 1 << iota
	fromSecond
	// belowCommon marks the ancestors of a commit that both sides reach.
	belowCommon
	fromBoth = fromFirst | fromSecond
)

type visit struct {
	*objects.Commit
	reach reach
}

// paint walks back from two commits, newest first, until all that is left is common to both.
func (r *Repo) paint(first, second *objects.Commit) ([]*visit, error) {
	var order, queue []*visit
	seen := map[objects.ID]*visit{}
	mark := func(id objects.ID, with reach) error {
		v := seen[id]
		if v == nil {
			commit, err := r.commit(id)
			if err != nil {
				return err
			}
			v = &visit{Commit: commit}
			seen[id], order = v, append(order, v)
		}
		if v.reach&with != with {
			v.reach |= with
			at, _ := slices.BinarySearchFunc(queue, v, func(a, b *visit) int { return a.Time.Compare(b.Time) })
			queue = slices.Insert(queue, at, v)
		}
		return nil
	}
	if err := mark(first.ID, fromFirst); err != nil {
		return nil, err
	}
	if err := mark(second.ID, fromSecond); err != nil {
		return nil, err
	}
	for slices.ContainsFunc(queue, func(v *visit) bool { return v.reach&belowCommon == 0 }) {
		newest := queue[len(queue)-1]
		queue = queue[:len(queue)-1]
		inherited := newest.reach
		if inherited == fromBoth {
			inherited |= belowCommon
		}
		for _, parent := range newest.Parents {
			if err := mark(parent, inherited); err != nil {
				return nil, err
			}
		}
	}
	slices.SortStableFunc(order, func(a, b *visit) int { return b.Time.Compare(a.Time) })
	return order, nil
}

// reached lists the commits that the walk from two commits marks in just this way, newest first.
func (r *Repo) reached(first, second Commit, how reach) ([]Commit, error) {
	a, err := r.load(first)
	if err != nil {
		return nil, err
	}
	b, err := r.load(second)
	if err != nil {
		return nil, err
	}
	visits, err := r.paint(a, b)
	var commits []Commit
	for _, v := range visits {
		if v.reach == how {
			commits = append(commits, describe(v.Commit))
		}
	}
	return commits, err
}

// MergeBase returns the best common ancestor of two commits. In a shallow clone that lacks it, the
// error gives the command that fetches it.
func (r *Repo) MergeBase(a, b Commit) (Commit, error) {
	candidates, err := r.reached(a, b, fromBoth)
	if err != nil {
		return Commit{}, err
	}
	if len(candidates) == 0 {
		if len(r.shallow) > 0 {
			return Commit{}, fmt.Errorf("the clone is too shallow to hold the merge base of %.9s and %.9s; run `git fetch --unshallow`", a.Hash, b.Hash)
		}
		return Commit{}, fmt.Errorf("%.9s and %.9s have no history in common", a.Hash, b.Hash)
	}
	// A wrong clock can make an ancestor of the best candidate look newer than it.
	best := candidates[0]
	for _, other := range candidates[1:] {
		ahead, err := r.Log(other, best)
		if err != nil {
			return Commit{}, err
		}
		if len(ahead) == 0 {
			best = other
		}
	}
	return best, nil
}

// Log lists the commits of base..head, newest first.
func (r *Repo) Log(base, head Commit) ([]Commit, error) { return r.reached(base, head, fromSecond) }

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
