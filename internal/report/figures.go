package report

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/internal/result"
)

func (k kernelDigest) figures() []string {
	lines := k.counterChanges()
	for _, c := range k.Cases {
		for _, head := range c.Resources {
			if line := resourceChange(c, head); line != "" {
				lines = append(lines, line)
			}
		}
	}
	return lines
}

// counterChanges gives each counter that moved once, in the case where it moved most.
func (k kernelDigest) counterChanges() []string {
	type change struct {
		line  string
		size  float64
		cases int
	}
	changes := map[string]change{}
	for _, c := range k.Cases {
		if len(c.BaseCounters) == 0 || len(c.Counters) == 0 {
			continue
		}
		for _, name := range counterNames(c) {
			base, head := c.BaseCounters[name], c.Counters[name]
			if base == head {
				continue
			}
			largest := changes[name]
			largest.cases++
			if size := math.Abs(math.Log(float64(head+1) / float64(base+1))); largest.line == "" || size > largest.size {
				largest.size, largest.line = size, fmt.Sprintf("%s %d → %d in case %s", name, base, head, c.Name)
			}
			changes[name] = largest
		}
	}
	var lines []string
	for _, name := range slices.Sorted(maps.Keys(changes)) {
		line := changes[name].line
		if others := changes[name].cases - 1; others > 0 {
			line += ", and changed in " + plural(others, "other")
		}
		lines = append(lines, line)
	}
	return lines
}

// counterNames includes the counters of either side, since a back end may leave out a zero.
func counterNames(c result.Case) []string {
	names := slices.AppendSeq(slices.Collect(maps.Keys(c.Counters)), maps.Keys(c.BaseCounters))
	slices.Sort(names)
	return slices.Compact(names)
}

// resourceFigure is one column of a resource report.
type resourceFigure struct {
	name string
	// always marks the figures that are worth showing when they are zero.
	always bool
	of     func(model.Resources) int
}

var resourceFigures = []resourceFigure{
	{"waves", true, func(r model.Resources) int { return r.Occupancy }},
	{"SGPRs", true, func(r model.Resources) int { return r.SGPRs }},
	{"of them reserved", false, func(r model.Resources) int { return r.ReservedSGPRs }},
	{"VGPRs", true, func(r model.Resources) int { return r.VGPRs }},
	{"AGPRs", false, func(r model.Resources) int { return r.AGPRs }},
	{"LDS bytes", false, func(r model.Resources) int { return r.LDSBytes }},
	{"scratch bytes", false, func(r model.Resources) int { return r.ScratchBytes }},
	{"SGPR spills", false, func(r model.Resources) int { return r.SGPRSpills }},
	{"VGPR spills", false, func(r model.Resources) int { return r.VGPRSpills }},
}

// baseResources finds the function at the base. A function that is new stands for itself.
func baseResources(c result.Case, head model.Resources) (base model.Resources, found bool) {
	i := slices.IndexFunc(c.BaseResources, func(r model.Resources) bool { return r.Function == head.Function })
	if i < 0 {
		return head, false
	}
	return c.BaseResources[i], true
}

// resourceChange describes a function's resources, unless they are as at the base.
func resourceChange(c result.Case, head model.Resources) string {
	base, compared := baseResources(c, head)
	var parts []string
	changed := false
	for _, figure := range resourceFigures {
		before, after := figure.of(base), figure.of(head)
		changed = changed || before != after
		if before != after || after != 0 || figure.always {
			parts = append(parts, movement(before, after)+" "+figure.name)
		}
	}
	if compared && !changed {
		return ""
	}
	return joinNonEmpty("; ", fmt.Sprintf("%s (%s): %s", head.Function, c.Name, strings.Join(parts, ", ")), head.Limit)
}

// movement writes "8 → 6", or "8" for a figure that stayed.
func movement[N int | int64](base, head N) string {
	if base == head {
		return fmt.Sprint(head)
	}
	return fmt.Sprintf("%d → %d", base, head)
}
