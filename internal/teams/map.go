package teams

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/owners/owners/internal/result"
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
	m, owners, folderOf := Map{Unit: "files"}, inventory.Owners, path.Dir
	if owners == nil {
		m.Unit, owners, folderOf = "kernels", map[string][]string{}, path.Clean
		for _, k := range r.Kernels {
			owners[k.Name] = k.Teams
		}
	}
	folders := map[string]*Folder{}
	cellOf := func(name string) string {
		parts := strings.Split(folderOf(name), "/")
		return strings.Join(parts[:min(len(parts), mapDepth)], "/")
	}
	for name, teams := range owners {
		cell := cellOf(name)
		if folders[cell] == nil {
			folders[cell] = &Folder{Path: cell, Teams: map[string]int{}}
		}
		folders[cell].Total++
		for _, owner := range orNobody(teams) {
			folders[cell].Teams[owner]++
		}
	}
	shown := func(cell string) bool { return team == "" || folders[cell].Teams[team] > 0 }
	m.Folders = []Folder{}
	for _, cell := range slices.Sorted(maps.Keys(folders)) {
		if shown(cell) {
			m.Folders = append(m.Folders, *folders[cell])
		}
	}
	m.Gaps = gapsOf(owners, func(name string) bool { return shown(cellOf(name)) })
	return m
}

func gapsOf(owners map[string][]string, wanted func(name string) bool) []Gap {
	holdsOwned := map[string]bool{}
	for name, teams := range owners {
		if len(teams) > 0 {
			for _, prefix := range prefixes(name) {
				holdsOwned[prefix] = true
			}
		}
	}
	totals := map[string]int{}
	for name, teams := range owners {
		if len(teams) == 0 && wanted(name) {
			paths := prefixes(name)
			// A kernel without a team may hold one that has a team.
			if i := slices.IndexFunc(paths, func(prefix string) bool { return !holdsOwned[prefix] }); i >= 0 {
				name = paths[i]
			}
			totals[name]++
		}
	}
	gaps := []Gap{}
	for name, total := range totals {
		gaps = append(gaps, Gap{name, total})
	}
	slices.SortFunc(gaps, func(a, b Gap) int { return cmp.Or(b.Total-a.Total, strings.Compare(a.Path, b.Path)) })
	return gaps
}

// prefixes returns "a", "a/b" and "a/b/c" for "a/b/c".
func prefixes(name string) []string {
	var paths []string
	for i, c := range name {
		if c == '/' {
			paths = append(paths, name[:i])
		}
	}
	return append(paths, name)
}
