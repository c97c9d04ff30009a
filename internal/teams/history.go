package teams

import (
	"slices"

	"github.com/owners/owners/finding"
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
	var state *result.Result
	for _, id := range order {
		c := commit{ran: map[string]result.Status{}}
		var notes []string
		for _, run := range byCommit[id] {
			state = after(state, run)
			state.Notes = slices.Compact(slices.Sorted(slices.Values(slices.Concat(notes, state.Notes))))
			c.revision, c.state, notes = headOf(run), state, state.Notes
			for _, k := range run.Kernels {
				if k.Status != "" {
					c.ran[k.Name] = k.Status
				}
			}
		}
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

// after returns what is known once run has followed earlier. A run replaces only what it looked
// at, so a gate of one kernel does not hide the failures that last night's tests found in others.
func after(earlier, run *result.Result) *result.Result {
	state := *run
	state.Kernels, state.Notes = slices.Clone(run.Kernels), slices.Clone(run.Notes)
	if earlier == nil {
		state.Conclude()
		return &state
	}
	listed := map[string]int{}
	for i, k := range run.Kernels {
		listed[k.Name] = i
	}
	carried, known := map[string]bool{}, map[string]bool{}
	for _, k := range earlier.Kernels {
		known[k.Name] = true
		if i, ok := listed[k.Name]; !ok {
			state.Kernels, carried[k.Name] = append(state.Kernels, k), true
		} else if run.Kernels[i].Status == "" {
			state.Kernels[i], carried[k.Name] = k, true
		}
	}
	checksOwnership := run.Command != "test" && run.Command != "run" && run.Command != "kernels"
	replaced := func(f finding.Finding) bool {
		if known[f.Kernel] {
			return !carried[f.Kernel]
		}
		// Every command reads the ownership file, so each says for itself whether it could.
		return checksOwnership || f.Rule == finding.Syntax
	}
	state.Findings = append(slices.DeleteFunc(slices.Clone(earlier.Findings), replaced), run.Findings...)
	state.Fixed = append(slices.DeleteFunc(slices.Clone(earlier.Fixed), replaced), run.Fixed...)
	// The state is no longer one command's comparison with one base.
	state.Command, state.Base = "report", nil
	state.Conclude()
	return &state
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
