package owners

import (
	"cmp"
	"path"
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
		if meant := f.mistypedPrefix(team, e); meant != "" {
			e.foreign, e.typo = false, "its prefix looks mistyped; did you mean "+meant+"?"
		}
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
	repository := repositoryOf(team)
	if repository == "" {
		return ""
	}
	start := strings.Index("/"+name+"/", "/"+repository+"/")
	if start < 0 {
		return ""
	}
	return name[:start+len(repository)]
}

func repositoryOf(team string) string {
	if at := strings.LastIndexByte(team, '@'); at > 0 {
		return team[at+1:]
	}
	return ""
}

// mistypedPrefix corrects an entry that names a path of this repository, after a prefix that is one slip away.
func (f *File) mistypedPrefix(team string, e *entry) string {
	right := cmp.Or(f.options.Prefix, repositoryOf(team))
	// In a short name, one other letter is as likely to be another repository.
	const shortest = 4
	if right = clean(right); e.prefix != "" || len(right) < shortest || f.tree.has(e.path) {
		return ""
	}
	names, depth := strings.Split(e.path, "/"), depthOf(right)
	for end := depth; end < len(names); end++ {
		typed, rest := path.Join(names[end-depth:end]...), path.Join(names[end:]...)
		if typed != right && slipsBetween(typed, right) <= 1 && f.tree.has(rest) {
			return path.Join(path.Join(names[:end-depth]...), right, rest)
		}
	}
	return ""
}
