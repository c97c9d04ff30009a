package teams

import "github.com/owners/owners/internal/result"

// FromFiles reports on saved results. blocked is true if they are the shards of one run and that
// run failed: merging them is the step that gives such a run its verdict.
func FromFiles(paths []string, team string) (r *Report, blocked bool, err error) {
	saved := make([]*result.Result, len(paths))
	for i, path := range paths {
		if saved[i], err = result.Load(path); err != nil {
			return nil, false, err
		}
	}
	runs, err := result.MergeShards(saved)
	if err != nil {
		return nil, false, err
	}
	r, err = New(runs, Inventory{}, team)
	return r, len(runs) == 1 && saved[0].Shard != nil && runs[0].Verdict == result.Fail, err
}
