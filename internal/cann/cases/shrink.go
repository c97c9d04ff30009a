package cases

import (
	"cmp"
	"iter"
	"slices"

	"github.com/owners/owners/internal/model"
)

// Judge says whether a candidate will do. It returns the call with the output shapes that the host code gave it.
type Judge func(model.Call) (model.Call, bool)

// Smaller yields smaller calls, boldest first. They keep the call's name.
func Smaller(def model.Definition, call model.Call) iter.Seq[model.Call] {
	return smaller(def, call, []func(int) int{
		func(int) int { return 1 },
		func(extent int) int { return extent / 8 },
		func(extent int) int { return extent / 2 },
		// A fault in a tail may need the extent to stay odd.
		func(extent int) int { return extent/2 | extent%2 },
		func(extent int) int { return extent * 7 / 8 },
		func(extent int) int { return extent - 1 },
	})
}

// smaller tries each step on the lists, then on each dimension.
func smaller(def model.Definition, call model.Call, steps []func(extent int) int) iter.Seq[model.Call] {
	return func(yield func(model.Call) bool) {
		seen := map[string]bool{}
		offer := func(candidate model.Call) bool {
			candidate = Constants(def, candidate)
			key := Fingerprint(candidate)
			if seen[key] || Elements(candidate) >= Elements(call) {
				return true
			}
			seen[key] = true
			return yield(candidate)
		}
		for _, step := range steps {
			if length := longestList(call); length > 1 && !offer(relist(def, call, max(step(length), 1))) {
				return
			}
			for _, d := range bySaving(def, call) {
				if extent := max(step(d.extent), 1); extent < d.extent && !offer(resize(def, call, d, extent)) {
					return
				}
			}
		}
	}
}

// bySaving keeps the order of the dimensions, but moves back those that only small tensors have.
func bySaving(def model.Definition, call model.Call) []dimension {
	isMinor := map[dimension]int{}
	all := dimensions(def, call)
	for _, d := range all {
		if Elements(resize(def, call, d, 1)) > Elements(call)/8*7 {
			isMinor[d] = 1
		}
	}
	slices.SortStableFunc(all, func(a, b dimension) int { return cmp.Compare(isMinor[a], isMinor[b]) })
	return all
}

// Minimize returns the smallest call that the judge still accepts, after asking it at most tries times.
func Minimize(def model.Definition, call model.Call, tries int, judge Judge) model.Call {
	for progress := true; progress; {
		call, progress = firstAccepted(call, Smaller(def, call), &tries, judge)
	}
	return call
}

// Fit shrinks a call to at most budget elements, and no further than it must. It cuts leading axes
// first, since the last ones usually choose the kernel's branch.
func Fit(def model.Definition, call model.Call, budget int, judge Judge) (model.Call, bool) {
	for tries := 96; Elements(call) > budget; {
		var taken []int
		for _, d := range dimensions(def, call) {
			taken = append(taken, d.extent)
		}
		by := func(factor int) func(int) int {
			return func(extent int) int { return cut(extent, factor, taken) }
		}
		steps := []func(int) int{by((Elements(call)-1)/max(budget, 1) + 1), by(2), func(int) int { return 1 }}
		var progress bool
		if call, progress = firstAccepted(call, smaller(def, call, steps), &tries, judge); !progress {
			return call, false
		}
	}
	return call, true
}

// cut divides an extent. The result stays above 1, which would broadcast; stays aligned or unaligned;
// and differs from the extents that are taken, so that dimensions can still be told apart.
func cut(extent, factor int, taken []int) int {
	result, step := max(extent/factor, 2), 1
	for _, alignment := range []int{128, 32, 16} {
		if extent%alignment == 0 && result >= alignment {
			result, step = result-result%alignment, alignment
			break
		}
	}
	if result%16 == 0 && extent%16 != 0 {
		result--
	}
	for result < extent && slices.Contains(taken, result) {
		result += step
	}
	return result
}

func firstAccepted(call model.Call, candidates iter.Seq[model.Call], tries *int, judge Judge) (model.Call, bool) {
	for candidate := range candidates {
		if *tries <= 0 {
			break
		}
		*tries--
		// Infershape may undo the cut, if it was in an output alone.
		if planned, ok := judge(candidate); ok && Elements(planned) < Elements(call) {
			return planned, true
		}
	}
	return call, false
}
