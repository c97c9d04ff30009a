package regression

import (
	"cmp"
	"slices"
	"strings"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/result"
)

// conclude sets the kernel's status from its cases, and completes its findings.
func (s *session) conclude() {
	has := func(status result.Status) bool {
		return slices.ContainsFunc(s.Kernel.Cases, func(c result.Case) bool { return c.Status == status })
	}
	k := cmp.Or(s.Head, s.Base)
	switch {
	case manifestOf(k) == nil:
		s.Kernel.Status = result.Fail
	case slices.ContainsFunc(s.Findings, failsKernel):
		s.Kernel.Status = result.Fail
		if !slices.ContainsFunc(s.Findings, finding.Finding.Blocks) && !slices.ContainsFunc(s.head.runs, finished) {
			// The old error does not block, but it has kept the change from being checked.
			s.reportUntested(manifestOf(k))
		}
	case has(result.Unsupported):
		s.Kernel.Status = result.Unsupported
	case has(result.Pass) && len(s.head.runs) > 0:
		s.Kernel.Status = result.Pass
	default:
		s.Kernel.Status = result.Untested
		s.reportUntested(manifestOf(k))
	}
	if m := manifestOf(k); m != nil {
		s.Kernel.Target = string(m.Target)
	}
	slices.Sort(s.Kernel.Missing)
	s.Kernel.Missing = slices.Compact(s.Kernel.Missing)
	finding.Sort(s.Fixed)
	s.Fixed = slices.CompactFunc(s.Fixed, func(a, b finding.Finding) bool {
		return a.Case == b.Case && siteOf(a, "") == siteOf(b, "")
	})
	head, base := newSources(s.HeadFiles), newSources(s.BaseFiles)
	for i := range s.Findings {
		f, from := &s.Findings[i], head
		file := f.File
		if k := s.inherited.kernel; k != nil && k.HasTests() && strings.HasSuffix(f.Case, InheritedSuffix) && file == manifestOf(k).Path {
			from, file = base, manifestOf(s.Base).Path
		}
		f.Source = from.line(file, f.Line)
	}
}
