package regression

import (
	"slices"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/base/paths"
	"github.com/owners/owners/internal/model"
)

// site is a fault at a place, whichever case meets it.
type site struct {
	rule     finding.Rule
	severity finding.Severity
	file     string
	line     int
	subject  string
}

// siteOf drops a place that says nothing about the fault: the manifest's line, or wherever an
// endless loop happened to be stopped.
func siteOf(f finding.Finding, manifestPath string) site {
	s := site{rule: f.Rule, severity: f.Severity, file: f.File, line: f.Line, subject: f.Subject}
	if f.File == manifestPath || f.Rule == finding.Timeout {
		s.file, s.line = "", 0
	}
	return s
}

// side is a kernel at one revision.
type side struct {
	dir, manifestPath string
	sources           *sources
	runs              []*model.Run
}

func (s *side) siteOf(f finding.Finding) site { return siteOf(f, s.manifestPath) }

func (s *side) sites(runs []*model.Run) []site {
	var sites []site
	for _, run := range runs {
		for _, f := range run.Findings {
			if at := s.siteOf(f); !slices.Contains(sites, at) {
				sites = append(sites, at)
			}
		}
	}
	return sites
}

// matcher pairs the sites of head with those of the base, though lines have shifted.
type matcher struct {
	base, head *side
	maps       map[string]lineMap
}

// match maps each of head's sites that the base has too to the base's. One site of the base vouches
// for one of head, so a faulty line that is copied is new.
func (m *matcher) match(headSites []site) map[site]site {
	unmatched := m.base.sites(m.base.runs)
	matched := map[site]site{}
	for _, same := range []func(old, now site) bool{m.unmoved, m.moved, m.edited} {
		for _, now := range headSites {
			if _, done := matched[now]; done {
				continue
			}
			i := slices.IndexFunc(unmatched, func(old site) bool {
				return old.rule == now.rule && old.severity == now.severity && old.subject == now.subject && same(old, now)
			})
			if i >= 0 {
				matched[now] = unmatched[i]
				unmatched = slices.Delete(unmatched, i, i+1)
			}
		}
	}
	return matched
}

func (m *matcher) follow(old site) (file string, first, last int, kept bool) {
	file = paths.Moved(old.file, m.base.dir, m.head.dir)
	if _, ok := m.maps[file]; !ok {
		m.maps[file] = newLineMap(m.base.sources.lines(old.file), m.head.sources.lines(file))
	}
	first, last, kept = m.maps[file].follow(old.line)
	return file, first, last, kept
}

func (m *matcher) unmoved(old, now site) bool {
	file, line, _, kept := m.follow(old)
	return kept && file == now.file && line == now.line
}

// moved is true for the same code in another place, or another file.
func (m *matcher) moved(old, now site) bool {
	text := code(m.base.sources.line(old.file, old.line))
	return text != "" && text == code(m.head.sources.line(now.file, now.line))
}

// edited is true for a fault in the lines that replaced the old one's.
func (m *matcher) edited(old, now site) bool {
	file, first, last, kept := m.follow(old)
	return !kept && file == now.file && first <= now.line && now.line <= last
}
