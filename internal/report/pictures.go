package report

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"fmt"
	"html/template"
	"image"
	"image/color"
	"image/png"
	"slices"
	"strings"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/teams"
)

// heatmapImage returns a picture with one pixel for each cell, or nothing for a map whose sizes
// do not agree. Right cells are transparent, so that it suits both themes.
func heatmapImage(m finding.Heatmap) (template.URL, error) {
	if m.Rows <= 0 || m.Columns <= 0 || len(m.Cells)%m.Rows != 0 || len(m.Cells)/m.Rows != m.Columns {
		return "", nil
	}
	picture := image.NewNRGBA(image.Rect(0, 0, m.Columns, m.Rows))
	for i, share := range m.Cells {
		if share > 0 {
			// A single wrong element in a large cell must still show.
			picture.SetNRGBA(i%m.Columns, i/m.Columns, color.NRGBA{R: 229, G: 57, B: 53, A: 128 + share/2})
		}
	}
	var data bytes.Buffer
	err := png.Encode(&data, picture)
	return template.URL("data:image/png;base64," + base64.StdEncoding.EncodeToString(data.Bytes())), err
}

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

var statusNames = []string{"pass", "fail", "unsupported", "untested", notRun}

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
		{Title: "Findings", Legend: []string{"errors", "warnings"}},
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

// mapRow is a top folder, with a tile for each folder in it.
type mapRow struct {
	Name           string
	Total, Unowned int
	Tiles          []tile
}

type tile struct {
	Title string
	// Team owns the most of the folder, and is Nobody only if no team owns any.
	Team string
	// Gap is the height of the unowned part, in percent.
	Gap int
}

// MapRows lays out the map of ownership.
func (p page) MapRows() []*mapRow {
	var rows []*mapRow
	byName := map[string]*mapRow{}
	for _, folder := range p.Map.Folders {
		top, _, _ := strings.Cut(folder.Path, "/")
		if byName[top] == nil {
			byName[top] = &mapRow{Name: top + "/"}
			rows = append(rows, byName[top])
		}
		row, unowned := byName[top], folder.Teams[teams.Nobody]
		t := tile{Title: folder.Path}
		for _, team := range mostFirst(folder.Teams) {
			t.Title += fmt.Sprintf(" · %s %d", team, folder.Teams[team])
			if t.Team == "" || t.Team == teams.Nobody {
				t.Team = team
			}
		}
		if unowned > 0 {
			const smallestVisible = 20
			t.Gap = max(100*unowned/folder.Total, smallestVisible)
		}
		row.Total, row.Unowned, row.Tiles = row.Total+folder.Total, row.Unowned+unowned, append(row.Tiles, t)
	}
	for _, row := range rows {
		slices.SortStableFunc(row.Tiles, func(a, b tile) int {
			return cmp.Or(trueFirst(a.Team != teams.Nobody, b.Team != teams.Nobody), cmp.Compare(a.Team, b.Team), a.Gap-b.Gap)
		})
	}
	return rows
}

// Hue gives teams that are neighbours by name distant colours. Red is kept for the gaps.
func (p page) Hue(team string) int {
	const first, span, step = 60, 270, 103
	i := slices.IndexFunc(p.Report.Teams, func(t teams.Team) bool { return t.Name == team })
	return first + (i+2)*step%span
}

// LargestGaps are those that the overview lists.
func (p page) LargestGaps() []teams.Gap { return p.Map.Gaps[:min(len(p.Map.Gaps), 300)] }
