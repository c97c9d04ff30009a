package owners

import (
	"strings"

	"github.com/owners/owners/internal/base/paths"
)

// stripPrefixes takes the workspace's folders off a team's entries, and marks those that describe
// another repository.
func (f *File) stripPrefixes(team string, entries []*entry) {
	// A repository may have a folder of its own name. Then the reading under which more entries live is right.
	liveStripped, liveAsWritten, usesPrefix, ambiguous := 0, 0, false, false
	for _, e := range entries {
		e.prefix = f.prefixOf(team, e.path)
		usesPrefix = usesPrefix || e.prefix != ""
		ambiguous = ambiguous || e.prefix != "" && f.options.Prefix == "" && f.tree.isFolder(e.prefix)
	}
	if ambiguous {
		for _, e := range entries {
			if f.tree.has(e.path) {
				liveAsWritten++
			}
			if e.prefix != "" && f.tree.has(strings.TrimPrefix(e.path[len(e.prefix):], "/")) {
				liveStripped++
			}
		}
		usesPrefix = liveStripped > liveAsWritten
	}
	for _, e := range entries {
		if !usesPrefix {
			e.prefix = ""
		}
		e.foreign = usesPrefix && e.prefix == "" || e.prefix == "" && paths.Within(e.path, "..")
		e.path = strings.TrimPrefix(e.path[len(e.prefix):], "/")
	}
}

// prefixOf returns the start of a path up to the name of the team's repository, as in team@repo.
func (f *File) prefixOf(team, name string) string {
	if set := clean(f.options.Prefix); f.options.Prefix != "" {
		if paths.Within(name, set) {
			return set
		}
		return ""
	}
	at := strings.LastIndexByte(team, '@')
	if at <= 0 || at == len(team)-1 {
		return ""
	}
	repository := team[at+1:]
	start := strings.Index("/"+name+"/", "/"+repository+"/")
	if start < 0 {
		return ""
	}
	return name[:start+len(repository)]
}
