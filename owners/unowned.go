package owners

import (
	"maps"
	"path"
	"slices"
)

// Gap is a file, or a folder in which no file has a team.
type Gap struct {
	Path string
	// Files are those of the gap that were asked about.
	Files []string
}

// Unowned picks the files that have no team, and folds them up to the highest folders that hold no
// owned file.
func (f *File) Unowned(files []string) []Gap {
	var matching []*entry
	isOwned := func(file string) bool {
		matching = f.decide(f.matcher.matching(matching[:0], file))
		return slices.ContainsFunc(matching, func(e *entry) bool { return len(e.teams) > 0 })
	}
	holdsOwned := map[string]bool{".": true}
	gaps := map[string][]string{}
	for _, file := range files {
		if isOwned(file) {
			continue
		}
		gap := file
		for folder := path.Dir(file); ; folder = path.Dir(folder) {
			if _, known := holdsOwned[folder]; !known {
				holdsOwned[folder] = slices.ContainsFunc(f.tree.under(folder), isOwned)
			}
			if holdsOwned[folder] {
				break
			}
			gap = folder
		}
		gaps[gap] = append(gaps[gap], file)
	}
	var sorted []Gap
	for _, gap := range slices.Sorted(maps.Keys(gaps)) {
		sorted = append(sorted, Gap{gap, gaps[gap]})
	}
	return sorted
}
