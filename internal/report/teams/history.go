package teams

import (
	"slices"

	"github.com/owners/owners/internal/result"
)

// History is one kernel's way through a report's commits.
type History struct {
	// Statuses has one element for each commit, empty where the kernel did not run.
	Statuses []result.Status `json:"statuses"`
	// Onset is set for a kernel that fails.
	Onset
}

// commit is what was known after the runs of one commit.
type commit struct {
	revision result.Revision
	state    *result.Result
	// observed has what each run of this very commit says, by kernel.
	observed []map[string]*observation
}

// commitsOf orders runs by their commit's time, and otherwise as they were given.
func commitsOf(runs []*result.Result) []commit {
	runs = slices.Clone(runs)
	slices.SortStableFunc(runs, func(a, b *result.Result) int { return headOf(a).Time.Compare(headOf(b).Time) })
	var order []string
	byCommit := map[string][]*result.Result{}
	for _, run := range runs {
		id := headOf(run).Commit
		if byCommit[id] == nil {
			order = append(order, id)
		}
		byCommit[id] = append(byCommit[id], run)
	}
	var commits []commit
	known := knowledge{kernels: map[string]*part{}, coverage: map[string]measurement{}}
	for _, id := range order {
		var c commit
		var notes []string
		for _, run := range byCommit[id] {
			known.learn(run)
			c.revision, notes = headOf(run), append(notes, run.Notes...)
			c.observed = append(c.observed, observationsOf(run))
		}
		c.state = known.state(notes)
		commits = append(commits, c)
	}
	return commits
}

func headOf(r *result.Result) result.Revision {
	if r.Head == nil {
		return result.Revision{}
	}
	return *r.Head
}

// historyOf also returns all the onsets of each kernel that fails.
func historyOf(commits []commit) (map[string]History, map[string][]Onset) {
	histories, onsets := map[string]History{}, map[string][]Onset{}
	for _, k := range commits[len(commits)-1].state.Kernels {
		h := History{Statuses: make([]result.Status, len(commits))}
		var runs []*observation
		for i, c := range commits {
			for _, observed := range c.observed {
				if o := observed[k.Name]; o != nil {
					h.Statuses[i], runs = o.kernel.Status, append(runs, o)
				}
			}
		}
		if k.Status == result.Fail {
			onsets[k.Name] = onsetsOf(runs)
			h.Onset = onsets[k.Name][0]
		}
		histories[k.Name] = h
	}
	return histories, onsets
}
