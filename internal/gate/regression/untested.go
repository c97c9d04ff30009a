package regression

import (
	"cmp"
	"path"
	"slices"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/model"
)

func (s *tester) untested(m *model.Manifest) finding.Finding {
	f := finding.Untested.At(cmp.Or(s.Head, s.Base).OwnSources()[0], 0, "none of the kernel's cases ran to its end")
	if !s.Ran {
		f.Message, f.Hint = "the kernel has no cases", "add a kernel.yaml with cases to "+s.Kernel.Name+"; `owners scaffold SOURCE` writes a first one"
	}
	if path.Base(m.Path) == model.ManifestFile {
		f.File = m.Path
	}
	f.New = s.Base == nil || slices.ContainsFunc(s.base.runs, finished)
	return f
}
