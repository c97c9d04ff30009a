package result

import (
	"cmp"
	"fmt"
	"slices"
)

// MergeShards joins the shards of each split run into the result that the whole run would have
// given. Other results pass through, and each run keeps the place of its first file.
func MergeShards(results []*Result) ([]*Result, error) {
	var runs [][]*Result
	for _, r := range results {
		i := slices.IndexFunc(runs, func(run []*Result) bool { return sameSplitRun(run[0], r) })
		if i < 0 {
			runs = append(runs, []*Result{r})
		} else {
			runs[i] = append(runs[i], r)
		}
	}
	merged := make([]*Result, len(runs))
	for i, run := range runs {
		if run[0].Shard == nil {
			merged[i] = run[0]
			continue
		}
		slices.SortStableFunc(run, func(a, b *Result) int { return a.Shard.Index - b.Shard.Index })
		err := checkComplete(run, results)
		if err == nil {
			merged[i], err = join(run)
		}
		if err != nil {
			return nil, fmt.Errorf("cannot merge %s: %w", run[0].describe(), err)
		}
	}
	return merged, nil
}

func sameSplitRun(a, b *Result) bool {
	return a.Shard != nil && b.Shard != nil && a.Shard.Count == b.Shard.Count &&
		a.Command == b.Command && a.Base.Same(b.Base) && a.Head.Same(b.Head)
}

// Same reports whether two revisions are one commit. Either may be nil.
func (r *Revision) Same(other *Revision) bool { return r.id() == other.id() }

// id prefers the commit, since two CI jobs may know it by different names.
func (r *Revision) id() string {
	if r == nil {
		return ""
	}
	return cmp.Or(r.Commit, r.Name)
}

// describe writes "the 4-shard gate of 1a2b3c4d5 against 6e7f8a9b0".
func (r *Result) describe() string {
	text := fmt.Sprintf("the %d-shard %s", r.Shard.Count, r.Command)
	if r.Head != nil {
		text += fmt.Sprintf(" of %.9s", r.Head.id())
	}
	if r.Base != nil {
		text += fmt.Sprintf(" against %.9s", r.Base.id())
	}
	return text
}

// checkComplete takes a run's shards in order.
func checkComplete(run, all []*Result) error {
	next := 1
	for _, r := range run {
		if r.Shard.Index == next-1 {
			return fmt.Errorf("shard %d is given twice", r.Shard.Index)
		}
		if r.Shard.Index == next {
			next++
		}
	}
	if next > run[0].Shard.Count {
		return nil
	}
	for _, other := range all {
		if other.Shard != nil && other.Shard.Index == next {
			return fmt.Errorf("shard %d is missing; the shard %d that was given belongs to %s", next, next, other.describe())
		}
	}
	return fmt.Errorf("shard %d is missing", next)
}

func join(shards []*Result) (*Result, error) {
	whole := &Result{Command: shards[0].Command, Base: shards[0].Base, Head: shards[0].Head, Owners: shards[0].Owners}
	ranIn := map[string]int{}
	var changes []Change
	for _, r := range shards {
		for _, k := range r.Kernels {
			if earlier, repeated := ranIn[k.Name]; repeated {
				return nil, fmt.Errorf("%s is in shards %d and %d, so they did not split the same kernels", k.Name, earlier, r.Shard.Index)
			}
			ranIn[k.Name] = r.Shard.Index
		}
		whole.Kernels = append(whole.Kernels, r.Kernels...)
		whole.Findings = append(whole.Findings, r.Findings...)
		whole.Fixed = append(whole.Fixed, r.Fixed...)
		whole.Notes = append(whole.Notes, r.Notes...)
		changes = append(changes, r.Changes...)
	}
	whole.SetChanges(changes)
	for i, c := range whole.Changes {
		if whole.Changes[i].Pending = nil; c.Pending != nil && len(c.NotRun) > 0 {
			whole.Findings = append(whole.Findings, c.Finding(*c.Pending))
		}
	}
	whole.Conclude()
	return whole, nil
}
