// Package teams sums up results for each team, and follows them from one commit to the next.
package teams

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/result"
)

// Nobody is the name under which what has no team is reported.
const Nobody = "(unowned)"

// Report is the state of a repository by team. Its JSON is a result's with further fields.
type Report struct {
	// Result holds each kernel's latest run, and the latest check of the ownership.
	*result.Result
	Figures Figures `json:"figures"`
	// Teams are in order of name, with Nobody last.
	Teams []Team `json:"teams"`
	// Commits are oldest first. They, Trend and History are absent for results of a single commit.
	Commits []result.Revision  `json:"commits,omitempty"`
	Trend   []Figures          `json:"trend,omitempty"`
	History map[string]History `json:"history,omitempty"`
	Map     Map                `json:"map"`
	// Since and Broke are set by [Report.SetSince].
	Since *result.Revision `json:"since,omitempty"`
	Broke []Failure        `json:"broke,omitzero"`

	// order is like Commits, but is there for one commit too.
	order  []result.Revision
	onsets map[string][]Onset
}

// Team is one team's share of a report. A kernel with two teams counts for both.
type Team struct {
	Name string `json:"name"`
	// Files is known only to a report on the repository itself.
	Files   int            `json:"files,omitempty"`
	Figures Figures        `json:"figures"`
	Tested  result.Checked `json:"tested"`
	// Trend has one element for each of the report's commits.
	Trend []Figures `json:"trend,omitempty"`
	// Result holds the team's kernels and findings.
	Result *result.Result `json:"-"`
}

// New reports on one or more whole runs. The inventory may be empty. If team is not empty, the
// report holds that team's share alone.
func New(runs []*result.Result, inventory Inventory, team string) (*Report, error) {
	commits := commitsOf(runs)
	files := inventory.filesByTeam()
	names := teamNames(commits, files)
	if team != "" {
		if !slices.Contains(names, team) && team != Nobody {
			return nil, fmt.Errorf("there is no team %q here; the teams are: %s", team, strings.Join(names, ", "))
		}
		names = []string{team}
		for i := range commits {
			if commits[i].state = share(commits[i].state, team); team != Nobody {
				commits[i].state.NarrowHints(team)
			}
			commits[i].state.Notes = append(commits[i].state.Notes, "only the share of "+team+" is shown")
		}
	}
	latest := commits[len(commits)-1].state
	r := &Report{Result: latest, Figures: figuresOf(latest), Teams: []Team{}, Map: mapOf(inventory, latest, team)}
	var history map[string]History
	history, r.onsets = historyOf(commits)
	for _, c := range commits {
		r.order = append(r.order, c.revision)
	}
	if len(commits) > 1 {
		r.History, r.Commits = history, r.order
		for _, c := range commits {
			r.Trend = append(r.Trend, figuresOf(c.state))
		}
	}
	for _, name := range names {
		t := Team{Name: name, Files: files[name], Result: share(latest, name)}
		t.Figures, t.Tested = figuresOf(t.Result), t.Result.Tested
		for i := range r.Commits {
			t.Trend = append(t.Trend, figuresOf(share(commits[i].state, name)))
		}
		r.Teams = append(r.Teams, t)
	}
	return r, nil
}

func teamNames(commits []commit, files map[string]int) []string {
	seen := map[string]bool{}
	add := func(teams []string) {
		for _, team := range teams {
			seen[team] = true
		}
	}
	add(slices.Collect(maps.Keys(files)))
	for _, c := range commits {
		for _, k := range c.state.Kernels {
			add(orNobody(k.Teams))
		}
		for _, file := range c.state.Coverage {
			add(orNobody(file.Teams))
		}
		for _, owner := range c.state.Owners {
			add([]string{cmp.Or(owner.Team, Nobody)})
		}
		for _, change := range c.state.Changes {
			add([]string{cmp.Or(change.Team, Nobody)})
		}
		for _, f := range slices.Concat(c.state.Findings, c.state.Fixed) {
			add(teamsOf(c.state, f))
		}
	}
	unowned := seen[Nobody]
	delete(seen, Nobody)
	names := slices.Sorted(maps.Keys(seen))
	if unowned {
		names = append(names, Nobody)
	}
	return names
}

// share returns the part of a result that concerns a team.
func share(r *result.Result, team string) *result.Result {
	own := *r
	foreign := func(f finding.Finding) bool { return !slices.Contains(teamsOf(r, f), team) }
	own.Findings = slices.DeleteFunc(slices.Clone(r.Findings), foreign)
	own.Fixed = slices.DeleteFunc(slices.Clone(r.Fixed), foreign)
	own.Kernels = slices.DeleteFunc(slices.Clone(r.Kernels), func(k result.Kernel) bool { return !slices.Contains(orNobody(k.Teams), team) })
	own.Changes = slices.DeleteFunc(slices.Clone(r.Changes), func(c result.Change) bool {
		return cmp.Or(c.Team, Nobody) != team &&
			!slices.ContainsFunc(own.Kernels, func(k result.Kernel) bool { return slices.Contains(k.Changed, c.File) })
	})
	own.Team, own.Notes, own.Coverage = team, slices.Clone(r.Notes), nil
	own.Owners = slices.DeleteFunc(slices.Clone(r.Owners), func(o result.Owner) bool { return cmp.Or(o.Team, Nobody) != team })
	for _, file := range r.Coverage {
		if slices.Contains(orNobody(file.Teams), team) {
			own.Coverage = append(own.Coverage, file)
		}
	}
	own.Conclude()
	return &own
}

// teamsOf gives a kernel's finding to all of the kernel's teams, and any other to its own team and to
// those of its related places, such as the other side of an overlap.
func teamsOf(r *result.Result, f finding.Finding) []string {
	if i, found := slices.BinarySearchFunc(r.Kernels, f.Kernel, func(k result.Kernel, name string) int { return strings.Compare(k.Name, name) }); found {
		return orNobody(r.Kernels[i].Teams)
	}
	teams := []string{cmp.Or(f.Team, Nobody)}
	for _, other := range f.Related {
		if other.Team != "" {
			teams = append(teams, other.Team)
		}
	}
	return teams
}

func orNobody(teams []string) []string {
	if len(teams) == 0 {
		return []string{Nobody}
	}
	return teams
}
