package teams

import (
	"slices"

	"github.com/owners/owners/internal/result"
)

// History is one kernel's way through a report's commits.
type History struct {
	// Statuses has one element for each commit, empty where the kernel did not run.
	Statuses []result.Status `json:"statuses"`
	// FirstFailed starts the failures that last to the kernel's latest run. The fault came in after
	// LastPassed, which is absent if no earlier run passed.
	FirstFailed *result.Revision `json:"first_failed,omitempty"`
	LastPassed  *result.Revision `json:"last_passed,omitempty"`
}

// commit is what was known after the runs of one commit.
type commit struct {
	revision result.Revision
	state    *result.Result
	// ran has the kernels that ran at this very commit.
	ran map[string]result.Status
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
	known := knowledge{kernels: map[string]*part{}}
	for _, id := range order {
		c := commit{ran: map[string]result.Status{}}
		var notes []string
		for _, run := range byCommit[id] {
			known.learn(run)
			c.revision, notes = headOf(run), append(notes, run.Notes...)
			for _, k := range run.Kernels {
				if k.Status != "" {
					c.ran[k.Name] = k.Status
				}
			}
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

func historyOf(commits []commit) map[string]History {
	histories := map[string]History{}
	for _, k := range commits[len(commits)-1].state.Kernels {
		var h History
		for _, c := range commits {
			status := c.ran[k.Name]
			h.Statuses = append(h.Statuses, status)
			if status == result.Pass {
				h.FirstFailed, h.LastPassed = nil, &c.revision
			} else if status == result.Fail && h.FirstFailed == nil {
				h.FirstFailed = &c.revision
			}
		}
		if k.Status != result.Fail {
			h.FirstFailed, h.LastPassed = nil, nil
		}
		histories[k.Name] = h
	}
	return histories
}
