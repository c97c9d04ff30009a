package generate

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
)

// Smaller yields draws that are simpler than d, the boldest steps first. Each is strictly simpler
// in the first variable that differs, so repeated shrinking ends.
func (d Draw) Smaller() iter.Seq[Draw] {
	return func(yield func(Draw) bool) {
		seen := map[string]bool{}
		for picks := range d.proposals() {
			smaller, ok, err := d.space.resolve(NewBudget(), func(variable, i int, within interval) int {
				if i < len(picks[variable]) {
					return picks[variable][i]
				}
				return within.simplest()
			})
			key := fmt.Sprint(smaller.picks)
			if err != nil || !ok || seen[key] || !smaller.simplerThan(d) {
				continue
			}
			seen[key] = true
			if !yield(smaller) {
				return
			}
		}
	}
}

func (v interval) simplest() int { return v.nearest(0) }

func (d Draw) simplerThan(other Draw) bool {
	magnitude := func(a, b int) int { return cmp.Compare(max(a, -a), max(b, -b)) }
	return slices.CompareFunc(d.picks, other.picks, func(a, b []int) int { return slices.CompareFunc(a, b, magnitude) }) < 0
}

func (d Draw) proposals() iter.Seq[[][]int] {
	return func(yield func([][]int) bool) {
		for variable, picks := range d.picks {
			for i, pick := range picks {
				// Halving the distance is a binary search for the least value that still fails.
				for drop := pick - d.intervals[variable].simplest(); drop != 0; drop /= 2 {
					proposal := slices.Clone(d.picks)
					proposal[variable] = slices.Clone(picks)
					proposal[variable][i] = pick - drop
					if !yield(proposal) || !d.cutLists(proposal, variable, drop, yield) {
						return
					}
				}
			}
		}
		d.trades(yield)
	}
}

// maxCuts bounds the places at which a long list is tried without some of its elements.
const maxCuts = 16

// cutLists follows a proposal that lowers a count. A list of that length would lose its last
// elements, and these may be the ones that matter, so it also proposes dropping others.
func (d Draw) cutLists(proposal [][]int, variable, drop int, yield func([][]int) bool) bool {
	if d.space.variables[variable].length != nil || drop <= 0 {
		return true
	}
	count := d.picks[variable][0]
	for start := 0; start+drop < count; start += max(drop, count/maxCuts) {
		cut, changed := slices.Clone(proposal), false
		for later := variable + 1; later < len(cut); later++ {
			if d.space.variables[later].length != nil && len(cut[later]) == count {
				cut[later], changed = slices.Delete(slices.Clone(cut[later]), start, start+drop), true
			}
		}
		if !changed {
			break
		}
		if !yield(cut) {
			return false
		}
	}
	return true
}

// trades lowers one number while raising a later one. A fault that needs a full tile often survives
// fewer rows only if the rows get longer.
func (d Draw) trades(yield func([][]int) bool) {
	isNumber := func(variable int) bool {
		v := d.space.variables[variable]
		return v.min != nil && v.length == nil
	}
	for lowered := range d.picks {
		if !isNumber(lowered) || d.picks[lowered][0] <= max(1, d.intervals[lowered].min) {
			continue
		}
		count := d.picks[lowered][0]
		for raised := lowered + 1; raised < len(d.picks); raised++ {
			if !isNumber(raised) {
				continue
			}
			for _, target := range []int{1, 2, 3, count / 2, count - 1} {
				if target >= count {
					continue
				}
				for _, value := range []int{d.picks[raised][0] * count / target, d.picks[raised][0] * 2, d.intervals[raised].max} {
					proposal := slices.Clone(d.picks)
					proposal[lowered], proposal[raised] = []int{target}, []int{value}
					if !yield(proposal) || !d.cutLists(proposal, lowered, count-target, yield) {
						return
					}
				}
			}
		}
	}
}
