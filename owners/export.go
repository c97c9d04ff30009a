package owners

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Export writes a classify_rule.yaml as a CODEOWNERS file that gives every file of the tree the same
// owners, on GitHub and on GitLab. handles says how the host knows each team.
func (f *File) Export(handles func(team string) []string) ([]byte, error) {
	if f.options.Dialect.IsCodeowners() {
		return nil, fmt.Errorf("%s is already a CODEOWNERS file", f.Name())
	}
	if f.options.Dialect == Kubernetes {
		return nil, errors.New("only a classify_rule.yaml can be exported, and this repository has OWNERS files")
	}
	handlesOf := func(entries []*entry) []string {
		var all []string
		for _, team := range teamsIn(entries) {
			all = append(all, handles(team)...)
		}
		return sortedSet(all)
	}
	var out bytes.Buffer
	writeLine := func(pattern string, owners []string) {
		fmt.Fprintln(&out, strings.Join(append([]string{pattern}, owners...), " "))
	}
	fmt.Fprintf(&out, "# Written by `owners export` from %s. Edit that file, not this one.\n", f.Name())
	for _, group := range f.exportGroups() {
		for _, pattern := range f.portable(group[0]) {
			writeLine(pattern, handlesOf(group))
		}
	}
	// Ties between different patterns, and globs that a host lacks, need a line for each file.
	differing, err := f.differing(out.Bytes(), handlesOf)
	if err != nil || len(differing) == 0 {
		return out.Bytes(), err
	}
	fmt.Fprintln(&out, "\n# Files whose owners the patterns above cannot express.")
	for _, file := range differing {
		writeLine(codeownersPath(file, false), handlesOf(f.winners(file)))
	}
	if differing, err = f.differing(out.Bytes(), handlesOf); len(differing) > 0 {
		return nil, fmt.Errorf("CODEOWNERS cannot express the owners of %q", differing[0])
	}
	return out.Bytes(), err
}

// exportGroups lists the live entries that give ownership, weakest first as the last match wins, with
// the entries that tie for one path together.
func (f *File) exportGroups() [][]*entry {
	stale := map[*entry]bool{}
	for _, e := range f.stale() {
		stale[e] = true
	}
	entries := slices.DeleteFunc(slices.Clone(f.entries), func(e *entry) bool { return e.foreign || e.role < unreleased || stale[e] })
	slices.SortStableFunc(entries, func(a, b *entry) int {
		if order := f.precedence(a, b); order != 0 {
			return order
		}
		return strings.Compare(a.path, b.path)
	})
	var groups [][]*entry
	for i, e := range entries {
		if i > 0 && entries[i-1].pattern == e.pattern && entries[i-1].role == e.role {
			groups[len(groups)-1] = append(groups[len(groups)-1], e)
		} else {
			groups = append(groups, []*entry{e})
		}
	}
	return groups
}

// portable spells an entry in the patterns that both hosts read alike.
func (f *File) portable(e *entry) []string {
	switch name := strings.TrimSuffix(e.path, "/**"); {
	case name == "" || name == "**":
		return []string{"*"}
	case !strings.ContainsAny(name, wildcards) || f.tree.has(name):
		return []string{codeownersPath(name, !f.tree.isFile(name))}
	}
	var patterns []string
	if strings.ContainsAny(e.path, "[{#") {
		// Neither host has braces, and GitHub has no ranges, so name what the glob matches today.
		for _, file := range f.tree.under(e.pattern.root()) {
			if named, ok := e.pattern.match(file); ok {
				patterns = append(patterns, codeownersPath(named, named != file))
			}
		}
		return slices.Compact(patterns)
	}
	glob := "/" + strings.ReplaceAll(e.path, " ", `\ `)
	if strings.HasSuffix(glob, "/**") {
		return []string{strings.TrimSuffix(glob, "**")}
	}
	if e.pattern.files {
		patterns = append(patterns, glob)
	}
	if slices.ContainsFunc(f.tree.under(e.pattern.root()), func(file string) bool {
		named, ok := e.pattern.match(file)
		return ok && named != file
	}) {
		patterns = append(patterns, glob+"/")
	}
	return patterns
}

// differing lists the files to which either host would give other owners than this file does.
func (f *File) differing(codeowners []byte, handlesOf func([]*entry) []string) ([]string, error) {
	var hosts []*File
	for _, dialect := range []Dialect{GitHub, GitLab} {
		host, problems := Parse("CODEOWNERS", codeowners, f.tree, Options{Dialect: dialect})
		switch {
		case len(problems) == 0:
			hosts = append(hosts, host)
		case dialect == GitLab: // a nested group or a role is fine for those who use it, on GitLab
			return nil, fmt.Errorf("line %d of the export: %s", problems[0].Line, problems[0].Message)
		case host == nil:
			return nil, fmt.Errorf("the export cannot be used: %s", problems[0].Message)
		}
	}
	var files []string
	for _, file := range f.tree.Files {
		want := handlesOf(f.winners(file))
		if slices.ContainsFunc(hosts, func(host *File) bool { return !slices.Equal(teamsIn(host.winners(file)), want) }) {
			files = append(files, file)
		}
	}
	return files, nil
}
