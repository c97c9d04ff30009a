package report

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/owners/owners/internal/report/teams"
	"github.com/owners/owners/internal/result"
)

// standing is a report by team arranged for reading.
type standing struct {
	*teams.Report
	whole digest
	// Teams start with those that fail.
	Teams []teamDigest
}

type teamDigest struct {
	teams.Team
	digest
}

func standingOf(r *teams.Report) standing {
	s := standing{Report: r, whole: digestOf(r.Result)}
	s.whole.countsOld = true
	for _, team := range r.Teams {
		d := digestOf(team.Result)
		d.countsOld = true
		for _, k := range d.Kernels {
			k.History, k.since = r.History[k.Name].Statuses, historyLines(r, r.History[k.Name])
		}
		slices.SortStableFunc(d.Kernels, func(a, b *kernelDigest) int { return trueFirst(a.Status == result.Fail, b.Status == result.Fail) })
		s.Teams = append(s.Teams, teamDigest{team, d})
	}
	slices.SortStableFunc(s.Teams, func(a, b teamDigest) int {
		return cmp.Or(trueFirst(a.all.blocks(), b.all.blocks()), trueFirst(a.Figures.Failed > 0, b.Figures.Failed > 0))
	})
	return s
}

// Summary writes a team's figures as a sentence.
func (t teamDigest) Summary() string {
	var kernels, files string
	if len(t.Kernels) > 0 {
		kernels = t.kernelTally()
	}
	if t.Files > 0 {
		files = plural(t.Files, "file")
	}
	var findings []string
	for _, kind := range kinds {
		findings = append(findings, countOfKind(t.Figures.Kinds[kind], kind))
	}
	return joinNonEmpty("; ", files, cmp.Or(kernels, "no kernel"), cmp.Or(joinNonEmpty(", ", append(findings, counted(t.Figures.Fixed, "fixed"))...), "no finding"))
}

// Shown is the team's own verdict.
func (t teamDigest) Shown() result.Status { return t.result.Shown() }

// Shared explains why the teams' figures add up to more than the whole. It is empty if they do not.
func (s standing) Shared() string {
	for _, c := range s.Columns() {
		sum := 0
		for _, team := range s.Teams {
			sum += c.Of(team.Figures)
		}
		if sum > c.Of(s.Figures) {
			return "What has several teams counts for each of them, and once in the whole"
		}
	}
	return ""
}

// trendOf writes a team's failures at each commit: "failing kernels by commit: 0 0 2 1".
func trendOf(team teamDigest) string {
	var counts []string
	for _, f := range team.Trend {
		counts = append(counts, strconv.Itoa(f.Failed))
	}
	if !slices.ContainsFunc(team.Trend, func(f teams.Figures) bool { return f.Failed > 0 }) {
		return ""
	}
	return "failing kernels at each commit: " + strings.Join(counts, " ")
}

// Ownership says how much of the map has no team.
func (s standing) Ownership() string {
	var total, unowned int
	for _, folder := range s.Map.Folders {
		total, unowned = total+folder.Total, unowned+folder.Teams[teams.Nobody]
	}
	return fmt.Sprintf("Without a team: %d of %d %s", unowned, total, s.Map.Unit)
}

// Unchecked explains the kernels that have no verdict.
func (s standing) Unchecked() []string {
	var lines []string
	if s.Figures.NotRun > 0 {
		lines = append(lines, "Kernels that are not run have tests; for their status and the lines that no test runs, give `owners report` what `owners test --format json` writes")
	}
	if missed := s.whole.mostMissed(); missed != "" {
		lines = append(lines, missed)
	}
	return lines
}

// gaps adds the largest gaps to the ownership, and is empty if there are none.
func (s standing) gaps() string {
	if len(s.Map.Gaps) == 0 {
		return ""
	}
	var names []string
	for _, gap := range s.Map.Gaps {
		names = append(names, fmt.Sprintf("%s (%d)", gap.Path, gap.Total))
	}
	return s.Ownership() + ", in " + some(names, 8)
}

// splitQuiet takes out the kernels about which there is nothing to say but their state, and lists
// their names by state.
func splitQuiet(kernels []*kernelDigest) (notable []*kernelDigest, quiet []string) {
	names := map[string][]string{}
	for _, k := range kernels {
		if len(k.All())+len(k.Remarks()) > 0 {
			notable = append(notable, k)
		} else {
			names[k.State()] = append(names[k.State()], k.Name)
		}
	}
	for _, c := range columns {
		if len(names[c.Name]) > 0 {
			quiet = append(quiet, c.Name+": "+some(names[c.Name], 12))
		}
	}
	return notable, quiet
}
