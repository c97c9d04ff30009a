package teams

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/owners/owners/internal/result"
	"github.com/owners/owners/owners"
)

// Map shows ownership by folder.
type Map struct {
	// Unit is what is counted: "files" in a repository, "kernels" in saved results.
	Unit string `json:"unit"`
	// Folders are those two levels down. What lies higher counts for its own folder.
	Folders []Folder `json:"folders"`
	// Gaps are the largest paths of which nothing has a team, the largest first.
	Gaps []Gap `json:"gaps"`
}

// Folder says who owns how much of a folder.
type Folder struct {
	Path  string `json:"path"`
	Total int    `json:"total"`
	// Files is Total for a repository, and for saved results counts the kernels' sources.
	Files int `json:"files"`
	// Teams includes Nobody.
	Teams map[string]int `json:"teams"`
}

// Gap is a file or folder without a team.
type Gap struct {
	Path  string `json:"path"`
	Total int    `json:"total"`
}

const mapDepth = 2

// mapOf keeps only the folders in which team has a share, unless team is empty.
func mapOf(inventory Inventory, r *result.Result, team string) Map {
	m, teamsOf, folderOf := Map{Unit: "kernels", Folders: []Folder{}, Gaps: []Gap{}}, map[string][]string{}, path.Clean
	var gaps []owners.Gap
	sources := map[string]int{}
	if file := inventory.Ownership; file != nil {
		m.Unit, folderOf, gaps = "files", path.Dir, file.Unowned(inventory.Files)
		for _, name := range inventory.Files {
			teamsOf[name] = file.TeamsOf(name)
		}
	} else {
		for _, k := range r.Kernels {
			sources[k.Name] = k.Files
			if teamsOf[k.Name] = k.Teams; len(k.Teams) == 0 {
				gaps = append(gaps, owners.Gap{Path: k.Name, Files: []string{k.Name}})
			}
		}
	}
	cellOf := func(name string) string {
		parts := strings.Split(folderOf(name), "/")
		return strings.Join(parts[:min(len(parts), mapDepth)], "/")
	}
	folders := tally(teamsOf, sources, cellOf)
	shown := func(cell string) bool { return team == "" || folders[cell].Teams[team] > 0 }
	for _, cell := range slices.Sorted(maps.Keys(folders)) {
		if shown(cell) {
			m.Folders = append(m.Folders, *folders[cell])
		}
	}
	for _, gap := range gaps {
		if shown(cellOf(gap.Files[0])) {
			m.Gaps = append(m.Gaps, Gap{gap.Path, len(gap.Files)})
		}
	}
	slices.SortFunc(m.Gaps, func(a, b Gap) int { return cmp.Or(b.Total-a.Total, strings.Compare(a.Path, b.Path)) })
	return m
}

func tally(teamsOf map[string][]string, sources map[string]int, cellOf func(name string) string) map[string]*Folder {
	folders := map[string]*Folder{}
	for name, teams := range teamsOf {
		cell := cellOf(name)
		if folders[cell] == nil {
			folders[cell] = &Folder{Path: cell, Teams: map[string]int{}}
		}
		folders[cell].Total++
		folders[cell].Files += max(sources[name], 1)
		for _, team := range orNobody(teams) {
			folders[cell].Teams[team]++
		}
	}
	return folders
}
