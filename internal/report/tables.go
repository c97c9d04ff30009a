package report

import (
	"slices"
	"strconv"

	"github.com/owners/owners/internal/report/teams"
)

// column is one figure of the overview and of the trend.
type column struct {
	Name string
	// Tone is the colour of a figure above zero.
	Tone string
	Of   func(teams.Figures) int
}

var columns = []column{
	{"kernels", "", teams.Figures.Kernels},
	{"pass", "pass", func(f teams.Figures) int { return f.Passed - f.PartlyChecked - f.NotChecked }},
	{"partly checked", "partly checked", func(f teams.Figures) int { return f.PartlyChecked }},
	{"not checked", "not checked", func(f teams.Figures) int { return f.NotChecked }},
	{"fail", "fail", func(f teams.Figures) int { return f.Failed }},
	{"unsupported", "unsupported", func(f teams.Figures) int { return f.Unsupported }},
	{"untested", "untested", func(f teams.Figures) int { return f.Untested }},
	{notRun, "", func(f teams.Figures) int { return f.NotRun }},
	{"errors", "error", func(f teams.Figures) int { return f.Errors }},
	{"warnings", "warning", func(f teams.Figures) int { return f.Warnings }},
	{"new", "", func(f teams.Figures) int { return f.New }},
	{"old", "", func(f teams.Figures) int { return f.Old }},
	{"fixed", "fixed", func(f teams.Figures) int { return f.Fixed }},
	{"stale", "", func(f teams.Figures) int { return f.Stale }},
	{"overlap", "", func(f teams.Figures) int { return f.Overlapping }},
	{"unowned", "", func(f teams.Figures) int { return f.Unowned }},
}

// Columns leaves out the figures that are zero throughout, and "new" where nothing can be old.
func (s standing) Columns() []column {
	all := append([]teams.Figures{s.Figures}, s.Trend...)
	return slices.DeleteFunc(slices.Clone(columns), func(c column) bool {
		return !slices.ContainsFunc(all, func(f teams.Figures) bool { return c.Of(f) > 0 }) ||
			c.Name == "new" && s.Base == nil && s.Figures.Old == 0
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
