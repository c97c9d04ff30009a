package gate

import (
	"fmt"
	"maps"
	"slices"

	"github.com/owners/owners/internal/result"
)

// recordsCoverage is true where every case runs, so that a line which did not run has no test. With a base,
// an operator's search keeps to what changed.
func (s *simulation) recordsCoverage() bool {
	return s.result.Command == "test" && len(s.cases) == 0 && s.base == nil
}

// addCoverage gives a kernel the lines of its files that ran, and those that did not.
func (s *simulation) addCoverage(v *verdict) error {
	if v == nil || !s.recordsCoverage() {
		return nil
	}
	for _, name := range slices.Sorted(maps.Keys(v.lines.all)) {
		lines := v.lines.all[name]
		if len(lines.Compiled) == 0 {
			continue
		}
		id, err := s.head.Checkout().ContentID(name)
		if err != nil {
			return err
		}
		v.Kernel.Coverage = append(v.Kernel.Coverage, result.FileCoverage{
			File: name, Teams: s.teams.of(name), Version: fmt.Sprintf("%.12s", id),
			Ran: result.LineSet(lines.Executed), NotRun: result.LineSet(lines.Compiled.Without(lines.Executed)),
		})
	}
	return nil
}
