package report

import (
	"cmp"
	"fmt"
	"html/template"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/owners/owners/internal/base/paths"
	"github.com/owners/owners/internal/report/teams"
)

// tile is a folder on the map, which has a page too.
type tile struct {
	teams.Folder
	Place template.CSS
	// Tiles are those inside a top folder.
	Tiles []*tile
}

// Name is the last part of the path.
func (t tile) Name() string { return path.Base(t.Path) }

// Owners starts with the team that has the most.
func (t tile) Owners() []string { return mostFirst(t.Teams) }

// Team owns the most of the folder, and is Nobody only if no team owns any.
func (t tile) Team() string {
	owning := t.Owners()
	return owning[max(slices.IndexFunc(owning, func(team string) bool { return team != teams.Nobody }), 0)]
}

// Title is the tile's tooltip.
func (t tile) Title() string {
	parts := []string{t.Path}
	for _, team := range t.Owners() {
		parts = append(parts, fmt.Sprintf("%s %d", team, t.Teams[team]))
	}
	return strings.Join(parts, " · ")
}

// Gap is the height of the unowned part, in percent.
func (t tile) Gap() int {
	const smallestVisible = 10
	if t.Teams[teams.Nobody] == 0 {
		return 0
	}
	return max(100*t.Teams[teams.Nobody]/t.Total, smallestVisible)
}

// mapOf gives each top folder, and each folder in it, an area in proportion to its files.
func mapOf(folders []teams.Folder) []*tile {
	byPath := map[string]*tile{}
	for _, folder := range folders {
		name, _, _ := strings.Cut(folder.Path, "/")
		top := cmp.Or(byPath[name], &tile{Folder: teams.Folder{Path: name, Teams: map[string]int{}}})
		top.Total, top.Files, top.Tiles = top.Total+folder.Total, top.Files+folder.Files, append(top.Tiles, &tile{Folder: folder})
		for team, n := range folder.Teams {
			top.Teams[team] += n
		}
		byPath[name] = top
	}
	tops := slices.Collect(maps.Values(byPath))
	// The shape lies between that on a desktop and that on a phone.
	for i, outer := range layOut(tops, box{width: 5, height: 4}) {
		layOut(tops[i].Tiles, outer)
	}
	return tops
}

// layOut sorts the tiles, and returns their boxes.
func layOut(tiles []*tile, outer box) []box {
	slices.SortFunc(tiles, func(a, b *tile) int { return cmp.Or(b.Files-a.Files, cmp.Compare(a.Path, b.Path)) })
	sizes := make([]int, len(tiles))
	for i, t := range tiles {
		sizes[i] = t.Files
	}
	boxes := squarify(outer, sizes)
	for i, t := range tiles {
		t.Place = boxes[i].within(outer)
	}
	return boxes
}

// FolderPages has one for each path on the map. The files that lie right in a top folder share its page.
func (p page) FolderPages() (pages []*tile) {
	for _, top := range p.Tiles {
		pages = append(pages, top)
		for _, t := range top.Tiles {
			if t.Path != top.Path {
				pages = append(pages, t)
			}
		}
	}
	return pages
}

// GapsIn lists the paths without a team that lie in a folder.
func (p page) GapsIn(folder string) (gaps []teams.Gap) {
	const most = 20
	for _, gap := range p.Map.Gaps {
		inside := paths.Within(gap.Path, folder) && gap.Path != folder
		if folder == "." {
			inside = gap.Total == 1 && !strings.Contains(gap.Path, "/")
		}
		if inside && len(gaps) < most {
			gaps = append(gaps, gap)
		}
	}
	return gaps
}

// teamBadge is a team's name with its colour.
type teamBadge struct {
	Name string
	Hue  int
	// HasPage is false for the other teams on the map of one team's report.
	HasPage bool
}

// Badge takes "" for no team.
func (p page) Badge(team string) teamBadge {
	team = teamsName(team)
	return teamBadge{team, p.Hue(team), p.position(team) >= 0}
}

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
