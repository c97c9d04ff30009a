package regression

import (
	"cmp"
	"fmt"
	"path"
	"slices"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/base/paths"
	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/internal/sealed"
)

func (s *session) reportUntested(m *model.Manifest) {
	if slices.ContainsFunc(s.Findings, func(f finding.Finding) bool { return f.Rule == finding.Untested }) {
		return
	}
	f := finding.Untested.At(cmp.Or(s.Head, s.Base).OwnSources()[0], 0, "none of the kernel's cases ran to its end")
	if len(s.head.runs) == 0 {
		f.Message, f.Hint = "the kernel has no cases", "add a kernel.yaml with cases to "+s.Kernel.Name
	}
	if path.Base(m.Path) == model.ManifestFile {
		f.File = m.Path
	}
	f.New = s.Base == nil || slices.ContainsFunc(s.base.runs, finished)
	s.add([]finding.Finding{f}, false)
}

// reportUnbuilt keeps cases that pass from vouching for a changed file that they never compiled.
func (s *session) reportUnbuilt(base, head *side) error {
	if s.BaseFiles == nil || !slices.ContainsFunc(s.head.runs, finished) {
		return nil
	}
	unbuilt, err := sealed.Open(s.Head).Unbuilt()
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
	s.add([]finding.Finding{f}, false)
	return nil
}
