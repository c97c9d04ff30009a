// Package occupancy works out how many waves of an AMDGPU kernel fit on one SIMD, and why no more.
package occupancy

import (
	"fmt"
	"sort"
	"strings"
)

// Usage is what one kernel function asks for.
type Usage struct {
	// SGPRs includes those reserved for VCC, XNACK and flat scratch.
	SGPRs, VGPRs, AGPRs int
	LDSBytes            int
	// WorkgroupSize is the largest that the function may be launched with.
	WorkgroupSize int
}

// resource is one thing that waves compete for.
type resource struct {
	// name is the resource in a sentence. unit and units count it.
	name, unit, units string
	used              int
	// waves falls, or stays, as the amount grows.
	waves func(amount int) int
}

// Waves returns the occupancy.
func (t Target) Waves(u Usage) int {
	waves := t.mostWaves
	for _, r := range t.resources(u) {
		waves = min(waves, r.waves(r.used))
	}
	return waves
}

// Limit says what bounds the occupancy, and what must go to reach the next step.
func (t Target) Limit(u Usage) string {
	waves := t.Waves(u)
	switch waves {
	case t.mostWaves:
		return "at the processor's maximum"
	case t.ldsWaves(0, u.WorkgroupSize):
		return fmt.Sprintf("limited by the workgroup size: groups of up to %d leave no room for more", u.WorkgroupSize)
	}
	var names, cuts []string
	next := t.mostWaves
	for _, r := range t.resources(u) {
		amount := r.used
		if r.waves(amount) == waves {
			amount = sort.Search(r.used, func(n int) bool { return r.waves(n) <= waves }) - 1
			cut := fmt.Sprintf("%d %s", r.used-amount, r.units)
			if r.used-amount == 1 {
				cut = "1 " + r.unit
			}
			names, cuts = append(names, r.name), append(cuts, cut)
		}
		next = min(next, r.waves(amount))
	}
	return fmt.Sprintf("limited by %s: freeing %s gives %d waves", strings.Join(names, " and "), strings.Join(cuts, " and "), next)
}

func (t Target) resources(u Usage) []resource {
	vector := func(n int) int { return t.registerWaves(t.vgprs, n) }
	resources := []resource{{"SGPRs", "SGPR", "SGPRs", u.SGPRs, func(n int) int { return t.registerWaves(t.sgprs, n) }}}
	if t.sharedAGPRs && u.AGPRs > 0 {
		resources = append(resources, resource{"vector registers", "vector register", "vector registers", roundUp(u.VGPRs, 4) + u.AGPRs, vector})
	} else {
		resources = append(resources, resource{"VGPRs", "VGPR", "VGPRs", u.VGPRs, vector}, resource{"AGPRs", "AGPR", "AGPRs", u.AGPRs, vector})
	}
	return append(resources, resource{"LDS", "byte of LDS", "bytes of LDS", u.LDSBytes, func(n int) int { return t.ldsWaves(n, u.WorkgroupSize) }})
}

func (t Target) registerWaves(file registerFile, used int) int {
	if file.size == 0 || used == 0 {
		return t.mostWaves
	}
	return min(max(file.size/roundUp(used, file.granule), file.fewestWaves), t.mostWaves)
}

// ldsWaves counts the whole workgroups that fit on a unit, and gives the fullest SIMD's share.
func (t Target) ldsWaves(bytes, workgroupSize int) int {
	groupWaves := max(divideUp(workgroupSize, t.waveSize), 1)
	groups := t.mostWaves * simdsPerUnit / groupWaves
	// A group of one wave needs no barrier.
	if groupWaves > 1 {
		groups = min(groups, t.barriers)
	}
	if bytes > 0 {
		groups = min(groups, t.ldsBytes/bytes)
	}
	return max(divideUp(groups*groupWaves, simdsPerUnit), 1)
}

func divideUp(n, by int) int { return (n + by - 1) / by }

func roundUp(n, multiple int) int { return divideUp(n, multiple) * multiple }
