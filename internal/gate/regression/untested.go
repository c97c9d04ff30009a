package regression

import (
	"cmp"
	"fmt"
	"path"
	"slices"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/base/paths"
	"github.com/owners/owners/internal/model"
)

func (s *tester) untested(m *model.Manifest) finding.Finding {
	f := finding.Untested.At(cmp.Or(s.Head, s.Base).OwnSources()[0], 0, "none of the kernel's cases ran to its end")
	if !s.Ran {
		f.Message, f.Hint = "the kernel has no cases", "add a kernel.yaml with cases to "+s.Kernel.Name
	}
	if path.Base(m.Path) == model.ManifestFile {
		f.File = m.Path
	}
	f.New = s.Base == nil || slices.ContainsFunc(s.base.runs, finished)
	return f
}

// reportUnbuilt keeps cases that pass from vouching for a changed file that they never compiled.
func (s *tester) reportUnbuilt(base, head *side) error {
	if s.BaseFiles == nil || !s.Finished {
		return nil
	}
	unbuilt, err := s.Head.Unbuilt()
	unbuilt = slices.DeleteFunc(unbuilt, func(name string) bool {
		return sameCode(base.sources.lines(paths.Moved(name, head.dir, base.dir)), head.sources.lines(name))
	})
	if err != nil || len(unbuilt) == 0 {
		return err
	}
	what := path.Base(unbuilt[0])
	if len(unbuilt) > 1 {
		what += fmt.Sprintf(" or %d more of the changed files", len(unbuilt)-1)
	}
	f := finding.Untested.At(unbuilt[0], 0, "none of the kernel's tests builds "+what+", so that part of the change was not checked")
	f.Subject, f.New = unbuilt[0], true
	s.Findings = append(s.Findings, f)
	return nil
}
