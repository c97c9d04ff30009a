package owners

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// pattern is what an entry of any dialect matches.
type pattern struct {
	// literal is a path from the root, matched as it stands. A name such as app/[id] is one as well as a glob.
	literal    string
	hasLiteral bool
	// glob is a doublestar pattern from the root, or empty.
	glob string
	// wild is set if the user wrote a wildcard. A plain name that matches at any depth has a glob but is not wild.
	wild bool
	// A pattern may match files, or folders and so all that they hold, or both.
	files, folders bool
	depth          int
	// anyDepth and needle spare most paths the cost of matching the glob: it matches only paths of its
	// own depth unless anyDepth is set, and only paths that hold needle.
	anyDepth bool
	needle   string
}

func (p *pattern) setGlob(glob string) {
	p.glob, p.anyDepth = glob, strings.Contains(glob, "**") || strings.ContainsAny(glob, "{[")
	if strings.ContainsAny(glob, `{[\`) {
		return
	}
	for text := range strings.FieldsFuncSeq(glob[len(p.root()):], func(r rune) bool { return r == '*' || r == '?' }) {
		if text = strings.Trim(text, "/"); len(text) > len(p.needle) {
			p.needle = text
		}
	}
}

const wildcards = `*?[{\`

func depthOf(name string) int {
	if name == "" {
		return 0
	}
	return strings.Count(name, "/") + 1
}

// tooIntricate bounds the backtracking that matching a glob can need.
func tooIntricate(glob string) bool {
	const mostGroups, mostRecursions = 6, 6
	return strings.Count(glob, "{") > mostGroups || strings.Count(glob, "**") > mostRecursions
}

// match returns the file, or the folder above it, that the pattern names. A file with an empty last
// name stands for any file of that folder.
func (p *pattern) match(file string) (named string, ok bool) {
	if p.hasLiteral && within(file, p.literal) && (p.files && file == p.literal || p.folders && (file != p.literal || file == "")) {
		return p.literal, true
	}
	if p.glob == "" || !strings.Contains(file, p.needle) {
		return "", false
	}
	if p.folders {
		depth := 0
		for i := range len(file) {
			if file[i] == '/' {
				if depth++; (p.anyDepth || depth == p.depth) && strings.Contains(file[:i], p.needle) && doublestar.MatchUnvalidated(p.glob, file[:i]) {
					return file[:i], true
				}
			}
		}
	}
	return file, p.files && (p.anyDepth || depthOf(file) == p.depth) && doublestar.MatchUnvalidated(p.glob, file)
}

func (p *pattern) matches(file string) bool {
	_, ok := p.match(file)
	return ok
}

// root is the path that holds all that the pattern can match.
func (p *pattern) root() string {
	wild := strings.IndexAny(p.glob, wildcards)
	if wild < 0 {
		return cmp.Or(p.glob, p.literal)
	}
	return p.glob[:max(0, strings.LastIndexByte(p.glob[:wild], '/'))]
}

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
	if f.options.Dialect != ClassifyRule {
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
