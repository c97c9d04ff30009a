package regression

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/model"
)

// costPercent is how far a counter may grow unremarked.
const costPercent = 10

// grownCounters describes each counter that grew by more than costPercent, or returns "".
func grownCounters(base, head map[string]int64) string {
	var grown []string
	for _, name := range slices.Sorted(maps.Keys(head)) {
		if before, after := base[name], head[name]; 100*(after-before) > costPercent*before {
			grown = append(grown, fmt.Sprintf("%s grew from %d to %d", name, before, after))
		}
	}
	return strings.Join(grown, "; ")
}

func addCounters(total, more map[string]int64) map[string]int64 {
	for name, count := range more {
		if total == nil {
			total = map[string]int64{}
		}
		total[name] += count
	}
	return total
}

// worseResources judges occupancy and spills apart, because spilling can raise occupancy. A function
// that the base lacks had no spills there.
func worseResources(base, head []model.Resources, arch string) []finding.Finding {
	var findings []finding.Finding
	for _, now := range head {
		var old model.Resources
		if i := slices.IndexFunc(base, func(r model.Resources) bool { return r.Function == now.Function }); i >= 0 {
			old = base[i]
		}
		report := func(rule finding.Rule, format string, args ...any) {
			f := rule.At(now.File, now.Line, fmt.Sprintf("%s on %s: ", now.Function, arch)+fmt.Sprintf(format, args...))
			f.Subject = now.Function
			findings = append(findings, f)
		}
		if now.Occupancy < old.Occupancy {
			report(finding.Occupancy, "occupancy fell from %d to %d waves; %s", old.Occupancy, now.Occupancy, now.Limit)
		}
		if now.SGPRSpills > old.SGPRSpills || now.VGPRSpills > old.VGPRSpills {
			report(finding.Spill, "spills went from %d to %d VGPRs and from %d to %d SGPRs", old.VGPRSpills, now.VGPRSpills, old.SGPRSpills, now.SGPRSpills)
		}
	}
	return findings
}
