package regression

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/base/paths"
)

// matcher pairs the sites of head with those of the base, though lines have shifted.
type matcher struct {
	base, head *side
	// renamed maps the old names of a manifest's arguments to the new ones.
	renamed map[string]string
	maps    map[[2]string]lineMap
}

func newMatcher(base, head *side, renamed map[string]string) *matcher {
	return &matcher{base: base, head: head, renamed: renamed, maps: map[[2]string]lineMap{}}
}

// match maps each of head's sites that the base has too to the base's. One site of the base vouches
// for one of head, so a faulty line that is copied is new.
func (m *matcher) match(headSites []site) map[site]site {
	// The base's form of a case runs beside head's, and gives the same fault an argument's old name.
	var distinct []site
	for _, now := range headSites {
		if now = m.withNewNames(now); !slices.Contains(distinct, now) {
			distinct = append(distinct, now)
		}
	}
	matched := m.matchDistinct(distinct)
	for _, now := range headSites {
		if old, known := matched[m.withNewNames(now)]; known {
			matched[now] = old
		}
	}
	return matched
}

func (m *matcher) withNewNames(at site) site {
	if at.rule != finding.Build {
		at.subject = identifier.ReplaceAllStringFunc(at.subject, func(word string) string { return cmp.Or(m.renamed[word], word) })
	}
	return at
}

func (m *matcher) matchDistinct(headSites []site) map[site]site {
	unmatched := m.base.sites(m.base.runs)
	matched := map[site]site{}
	pair := func(same func(old, now site) bool) {
		for _, now := range headSites {
			if _, done := matched[now]; done {
				continue
			}
			if i := slices.IndexFunc(unmatched, func(old site) bool { return m.sameFault(old, now) && same(old, now) }); i >= 0 {
				matched[now] = unmatched[i]
				unmatched = slices.Delete(unmatched, i, i+1)
			}
		}
	}
	pair(m.unmoved)
	pair(m.moved)
	unmatched = slices.DeleteFunc(unmatched, func(old site) bool { return m.matchPieces(old, headSites, matched) })
	pair(m.edited)
	// A compiler reports some errors at their first occurrence only, which an edit elsewhere may move.
	pair(func(old, _ site) bool { return old.rule == finding.Build })
	return matched
}

// matchPieces pairs a line that was split with each of the pieces, and reports whether there is any.
func (m *matcher) matchPieces(old site, headSites []site, matched map[site]site) (found bool) {
	rest := withoutBraces(code(m.base.sources.line(old.file, old.line)))
	for _, now := range headSites {
		if _, done := matched[now]; done || !m.sameFault(old, now) || !m.edited(old, now) {
			continue
		}
		if piece := withoutBraces(code(m.head.sources.line(now.file, now.line))); piece != "" && strings.Contains(rest, piece) {
			matched[now], rest, found = old, strings.Replace(rest, piece, "\n", 1), true
		}
	}
	return found
}

var withoutBraces = strings.NewReplacer("{", "", "}", "").Replace

var identifier = regexp.MustCompile(`\w+`)

// sameFault compares subjects word by word, so that renaming a buffer or a kernel makes no fault new.
func (m *matcher) sameFault(old, now site) bool {
	if old.rule != now.rule || old.severity != now.severity {
		return false
	}
	if old.subject == now.subject || old.rule == finding.Build {
		return old.subject == now.subject
	}
	return slices.EqualFunc(identifier.FindAllString(old.subject, -1), identifier.FindAllString(now.subject, -1), func(before, after string) bool {
		return before == after || m.renamed[before] == after ||
			m.base.mentions(old, before) && !m.head.mentions(now, before) && m.head.mentions(now, after) && !m.base.mentions(old, after)
	})
}

// mentions reports whether a name is in the code of a fault's file, of the manifest or of a unit test.
func (s *side) mentions(at site, name string) bool {
	files := []string{at.file, s.manifestPath}
	for _, run := range s.runs {
		files = append(files, run.File)
	}
	return slices.ContainsFunc(slices.Compact(files), func(file string) bool {
		return slices.ContainsFunc(s.sources.lines(file), func(line string) bool {
			line, _, _ = strings.Cut(line, "//")
			return strings.Contains(line, name) && slices.Contains(identifier.FindAllString(line, -1), name)
		})
	})
}

// follow returns where a line of the base is in the file of now. If that is another file, it is nowhere.
func (m *matcher) follow(old, now site) (first, last int, kept bool) {
	expected := paths.Moved(old.file, m.base.dir, m.head.dir)
	renamed := now.file != "" && m.head.sources.lines(expected) == nil && m.base.sources.lines(now.file) == nil
	if expected != now.file && !renamed {
		return 0, -1, false
	}
	files := [2]string{old.file, now.file}
	if _, ok := m.maps[files]; !ok {
		m.maps[files] = newLineMap(m.base.sources.lines(old.file), m.head.sources.lines(now.file))
	}
	return m.maps[files].follow(old.line)
}

func (m *matcher) unmoved(old, now site) bool {
	line, _, kept := m.follow(old, now)
	return kept && line == now.line
}

// moved is true for the same code in another place, or another file.
func (m *matcher) moved(old, now site) bool {
	text := code(m.base.sources.line(old.file, old.line))
	return text != "" && text == code(m.head.sources.line(now.file, now.line))
}

// edited is true for a fault in the lines that replaced the old one's.
func (m *matcher) edited(old, now site) bool {
	first, last, kept := m.follow(old, now)
	return !kept && first <= now.line && now.line <= last
}
