package gate

import (
	"fmt"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/base/shell"
	"github.com/owners/owners/internal/gate/regression"
	"github.com/owners/owners/internal/result"
)

// hint gives the command that shows a finding again and, where it may be intended, the trailer.
func (s *simulation) hint(f finding.Finding, of *regression.Case) string {
	accept := fmt.Sprintf("add the commit trailer `%s: %s %s REASON`", trailerKey, trailerName(f.Kernel), f.Rule)
	switch {
	case f.Rule == finding.Unsupported && s.base != nil && f.New, f.Rule == finding.WeakenedTest && f.Severity == finding.Error:
		return "if the kernel may go unchecked, " + accept
	case f.Case == "" || f.Severity != finding.Error || f.Rule == finding.Unsupported:
		return ""
	}
	words := []string{"owners", "test", f.Kernel}
	if of == nil {
		words = append(words, "--case", f.Case)
	} else if !of.ID.IsBuild() {
		words = append(words, "--case", of.Selector)
	}
	for _, dir := range s.IncludeDirs {
		words = append(words, "-I", dir)
	}
	if !canIntend(f, of != nil && of.Inherited) {
		return result.RerunHint(shell.Join(words...), "")
	}
	return result.RerunHint(shell.Join(append(words, "--base", s.Base)...), accept)
}
