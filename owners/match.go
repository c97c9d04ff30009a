package owners

import (
	"cmp"
	"path"
	"slices"
	"strings"
)

// matcher finds the entries that match a file without trying them all.
type matcher struct {
	byRoot map[string][]*entry
	// Patterns that start with a wildcard are kept by a name or an extension that a match must have.
	byName, byExtension map[string][]*entry
}

func newMatcher(entries []*entry) matcher {
	m := matcher{map[string][]*entry{}, map[string][]*entry{}, map[string][]*entry{}}
	for _, e := range entries {
		if !e.foreign {
			index, key := m.shelf(&e.pattern)
			index[key] = append(index[key], e)
		}
	}
	return m
}

func (m matcher) shelf(p *pattern) (map[string][]*entry, string) {
	if root := p.root(); root != "" || p.glob == "" || strings.ContainsAny(p.glob, `{[\`) {
		return m.byRoot, root
	}
	for _, name := range slices.Backward(strings.Split(p.glob, "/")) {
		if !strings.ContainsAny(name, wildcards) {
			return m.byName, name
		}
	}
	if extension := path.Ext(p.glob); extension != "" && !strings.ContainsAny(extension, wildcards) {
		return m.byExtension, extension
	}
	return m.byRoot, ""
}

// matching appends the entries that match a file.
func (m matcher) matching(found []*entry, file string) []*entry {
	// A name or an extension can occur twice in a path, and so bring up an entry again.
	try := func(entries []*entry, mayRepeat bool) {
		for _, e := range entries {
			if e.pattern.matches(file) && (!mayRepeat || !slices.Contains(found, e)) {
				found = append(found, e)
			}
		}
	}
	try(m.byRoot[""], false)
	start := 0
	for end := range len(file) + 1 {
		if end == len(file) || file[end] == '/' {
			try(m.byRoot[file[:end]], end == 0)
			if len(m.byName)+len(m.byExtension) > 0 {
				try(m.byName[file[start:end]], true)
				try(m.byExtension[path.Ext(file[start:end])], true)
			}
			start = end + 1
		}
	}
	return found
}

// precedence is positive if a wins over b, and zero for a tie. In classify_rule.yaml the deeper entry
// wins, then a literal over a glob, then release over unrelease. In CODEOWNERS an exclusion wins, then
// the later line.
func (f *File) precedence(a, b *entry) int {
	if f.options.Dialect.IsCodeowners() {
		return cmp.Or(cmp.Compare(a.role, b.role), cmp.Compare(a.line, b.line))
	}
	if a.pattern.depth == b.pattern.depth && a.pattern.wild != b.pattern.wild {
		if a.pattern.wild {
			return -1
		}
		return 1
	}
	return cmp.Or(cmp.Compare(a.pattern.depth, b.pattern.depth), cmp.Compare(a.role, b.role))
}

// winners lists the entries that decide who owns a file, by line.
func (f *File) winners(file string) []*entry { return f.decide(f.matcher.matching(nil, file)) }

// decide keeps the winners of each section. It reuses its argument.
func (f *File) decide(matching []*entry) []*entry {
	best := matching[:0]
	for _, e := range matching {
		sameSection := func(b *entry) bool { return b.section == e.section }
		switch rival := slices.IndexFunc(best, sameSection); {
		case e.role < unreleased:
		case rival < 0 || f.precedence(e, best[rival]) == 0:
			best = append(best, e)
		case f.precedence(e, best[rival]) > 0:
			best = append(slices.DeleteFunc(best, sameSection), e)
		}
	}
	slices.SortStableFunc(best, func(a, b *entry) int { return cmp.Or(a.line-b.line, a.column-b.column) })
	return best
}
