package regression

import (
	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/model"
)

// Trial is one run of a case, for those who debug it.
type Trial struct {
	// Base is nil if the base revision has no such case.
	Base, Head *model.Run
	Findings   []finding.Finding
}

func (f *family) exported() []Trial {
	trials := make([]Trial, len(f.trials))
	for i, t := range f.trials {
		trials[i] = Trial{t.base, t.run, t.findings}
	}
	return trials
}
