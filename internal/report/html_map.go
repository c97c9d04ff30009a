package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/owners/owners/internal/report/teams"
)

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

// HasPage is false for the other teams on the map of one team's report.
func (p page) HasPage(team string) bool { return p.position(team) >= 0 }

func (p page) position(team string) int {
	return slices.IndexFunc(p.Report.Teams, func(t teams.Team) bool { return t.Name == team })
}

// Hue gives teams that are neighbours by name distant colours. Red is kept for the gaps.
func (p page) Hue(team string) int {
	const first, span, step = 60, 270, 103
	return first + (p.position(team)+2)*step%span
}

// LargestGaps are those that the overview lists.
func (p page) LargestGaps() []teams.Gap { return p.Map.Gaps[:min(len(p.Map.Gaps), 300)] }
