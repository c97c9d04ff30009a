package report

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/owners/owners/internal/report/teams"
)

// segment is one part of a stacked bar.
type segment struct {
	Name string
	Size int
}

func segmentsOf(f teams.Figures, names ...string) []segment {
	var segments []segment
	for _, c := range columns {
		if n := c.Of(f); n > 0 && slices.Contains(names, c.Name) {
			segments = append(segments, segment{c.Name, n})
		}
	}
	return segments
}

var statusNames = []string{"pass", "partly checked", "not checked", "fail", "unsupported", "untested", notRun}

// IsStatus tells the columns that the status bars are made of.
func (c column) IsStatus() bool { return slices.Contains(statusNames, c.Name) }

func statusBar(f teams.Figures) []segment { return segmentsOf(f, statusNames...) }

// chart has one stacked bar for each commit.
type chart struct {
	Title, First, Last string
	Legend             []string
	Top                int
	Bars               []chartBar
}

type chartBar struct {
	Title    string
	Total    int
	Segments []segment
}

// Charts draws a trend, leaving out a chart that would be empty.
func (p page) Charts(trend []teams.Figures) []chart {
	var charts []chart
	for _, c := range []chart{
		{Title: "Kernels", Legend: statusNames},
		{Title: "Failing kernels", Legend: []string{"fail"}},
		{Title: "Findings", Legend: []string{"errors", "warnings", "old errors", "old warnings"}},
	} {
		used := map[string]bool{}
		for i, figures := range trend {
			bar := chartBar{Title: commitName(p.Commits[i]), Segments: segmentsOf(figures, c.Legend...)}
			c.First, c.Last = cmp.Or(c.First, bar.Title), bar.Title
			for _, s := range bar.Segments {
				bar.Total, bar.Title, used[s.Name] = bar.Total+s.Size, fmt.Sprintf("%s, %s %d", bar.Title, s.Name, s.Size), true
			}
			c.Top, c.Bars = max(c.Top, bar.Total), append(c.Bars, bar)
		}
		if c.Top > 0 {
			c.Legend = slices.DeleteFunc(slices.Clone(c.Legend), func(name string) bool { return !used[name] })
			charts = append(charts, c)
		}
	}
	return charts
}
