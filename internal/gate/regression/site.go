package regression

import (
	"regexp"
	"slices"

	"github.com/owners/owners/finding"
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

// incidental matches the parts of a compiler's message that an unrelated edit changes: a guess, and a place.
var incidental = regexp.MustCompile(`; did you mean .*|[^\s(']+:\d+:\d+`)

// siteOf drops a place that says nothing about the fault: the manifest's line, or wherever an
// endless loop happened to be stopped.
func siteOf(f finding.Finding, manifestPath string) site {
	s := site{rule: f.Rule, severity: f.Severity, file: f.File, line: f.Line, subject: f.Subject}
	if f.Rule == finding.Build {
		s.subject = incidental.ReplaceAllString(f.Message, "")
	}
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
	// testsEdited is set for a head whose tests differ from the base's, where that matters to a case.
	testsEdited bool
}

func (s *side) siteOf(f finding.Finding) site { return siteOf(f, s.manifestPath) }

func (s *side) sites(runs []*model.Run) []site {
	var sites []site
	for _, run := range runs {
		for _, f := range slices.Concat(run.Findings, run.CompileErrors) {
			if at := s.siteOf(f); !slices.Contains(sites, at) {
				sites = append(sites, at)
			}
		}
	}
	return sites
}
