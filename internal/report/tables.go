package report

import (
	"net/url"
	"slices"
	"strconv"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/report/teams"
	"github.com/owners/owners/internal/result"
)

// column is one figure of the overview and of the trend.
type column struct {
	Name string
	// Tone is the colour of a figure above zero.
	Tone string
	// Filter is the query with which the HTML report lists what the figure counts.
	Filter string
	Of     func(teams.Figures) int
}

func stateColumn(state string, of func(teams.Figures) int) column {
	return column{state, state, "state=" + url.QueryEscape(state), of}
}

func kindColumn(name string, kind result.Kind) column {
	return column{name, string(kind), "kind=" + url.QueryEscape(string(kind)), func(f teams.Figures) int { return f.Kinds[kind] }}
}

func ruleColumn(name string, rule finding.Rule, of func(teams.Figures) int) column {
	return column{name, "", "rule=" + string(rule), of}
}

var columns = []column{
	{Name: "kernels", Of: teams.Figures.Kernels},
	stateColumn("pass", func(f teams.Figures) int { return f.Passed - f.PartlyChecked - f.NotChecked }),
	stateColumn("partly checked", func(f teams.Figures) int { return f.PartlyChecked }),
	stateColumn("not checked", func(f teams.Figures) int { return f.NotChecked }),
	stateColumn("fail", func(f teams.Figures) int { return f.Failed }),
	stateColumn("unsupported", func(f teams.Figures) int { return f.Unsupported }),
	stateColumn("untested", func(f teams.Figures) int { return f.Untested }),
	stateColumn(notRun, func(f teams.Figures) int { return f.NotRun }),
	{Name: "untested lines", Of: func(f teams.Figures) int { return f.LinesNotRun }},
	kindColumn("errors", "error"),
	kindColumn("warnings", "warning"),
	kindColumn("accepted", "accepted"),
	kindColumn("old errors", "old error"),
	kindColumn("old warnings", "old warning"),
	{"fixed", "fixed", "kind=fixed", func(f teams.Figures) int { return f.Fixed }},
	ruleColumn("stale", finding.StaleEntry, func(f teams.Figures) int { return f.Stale }),
	ruleColumn("overlap", finding.Overlap, func(f teams.Figures) int { return f.Overlapping }),
	ruleColumn("unowned", finding.Unowned, func(f teams.Figures) int { return f.Unowned }),
}

// Columns leaves out the figures that are zero throughout.
func (s standing) Columns() []column {
	all := append([]teams.Figures{s.Figures}, s.Trend...)
	return slices.DeleteFunc(slices.Clone(columns), func(c column) bool {
		return !slices.ContainsFunc(all, func(f teams.Figures) bool { return c.Of(f) > 0 })
	})
}

// overview is a table with a row for each team. Its first row is the heading.
func (s standing) overview() [][]string {
	rows := [][]string{s.heading("team")}
	for _, team := range s.Teams {
		rows = append(rows, s.row(team.Name, team.Figures))
	}
	return rows
}

// trend is a table of the latest commits, or nil for a report on one.
func (s standing) trend() [][]string {
	const mostCommits = 14
	if len(s.Commits) == 0 {
		return nil
	}
	rows := [][]string{s.heading("commit")}
	for i := max(len(s.Commits)-mostCommits, 0); i < len(s.Commits); i++ {
		rows = append(rows, s.row(commitName(s.Commits[i]), s.Trend[i]))
	}
	return rows
}

func (s standing) heading(first string) []string {
	row := []string{first}
	for _, c := range s.Columns() {
		row = append(row, c.Name)
	}
	return row
}

func (s standing) row(name string, f teams.Figures) []string {
	row := []string{name}
	for _, c := range s.Columns() {
		text := "·"
		if n := c.Of(f); n > 0 {
			text = strconv.Itoa(n)
		}
		row = append(row, text)
	}
	return row
}
