package cases

import (
	"slices"

	"github.com/owners/owners/internal/model"
)

// wideExtents differ, so that no two strides of a widened call are equal by chance.
var wideExtents = []int{3, 2, 5}

// Widen gives the axes of extent 1 a few steps, since a stride that is never taken cannot show itself wrong.
// A 1 does not tell which other extents and attributes it belongs with, so the judge chooses. The first call
// has the tensors grow together where it can, and the second the main input alone, as in grouped attention.
func Widen(def model.Definition, call model.Call, judge Judge) (calls []model.Call) {
	for _, together := range []bool{true, false} {
		wide, taken := call, 0
		// The host code may want an extent to be odd, or a power of two.
		try := func(options func(extent int) []model.Call) {
			for n := range wideExtents {
				for _, option := range options(pick(wideExtents, taken+n)) {
					if planned, ok := judge(Constants(def, option)); ok {
						wide, taken = planned, taken+1
						return
					}
				}
			}
		}
		for axis, d := range mainAxes(def, call) {
			if d.extent == 1 {
				try(func(extent int) []model.Call {
					tied, alone := resize(def, wide, d, extent), resizeMain(def, wide, axis, extent)
					shared := []model.Call{tied, recount(tied, extent, countsOfOne(def, wide)...)}
					own := append([]model.Call{alone}, recountEach(def, alone, extent)...)
					if together {
						return slices.Concat(shared, own)
					}
					return slices.Concat(own, shared)
				})
			}
		}
		if main := mainShape(def, wide); !together && len(main) > 0 {
			// An attribute may count the parts of the last axis, as heads in a row.
			try(func(parts int) []model.Call {
				return recountEach(def, resizeMain(def, wide, len(main)-1, main[len(main)-1]*parts), parts)
			})
		}
		if taken > 0 {
			wide.Origin = model.FromSearch
			calls = append(calls, named(wide, "search"))
		}
	}
	return calls
}

// resizeMain changes an axis only in the tensors that are shaped like the main input.
func resizeMain(def model.Definition, call model.Call, axis, extent int) model.Call {
	main := mainShape(def, call)
	call = withoutGuesses(call)
	for spec := range specs(call.Inputs, call.Outputs) {
		if axis < len(main) && slices.Equal(spec.Shape, main) {
			reshape(spec, slices.Replace(slices.Clone(main), axis, axis+1, extent))
		}
	}
	return call
}

// countsOfOne names the attributes that count something, and are 1.
func countsOfOne(def model.Definition, call model.Call) (names []string) {
	for _, attribute := range def.Attributes {
		if roleOfName(attribute.Name) == quantity && attributeOf(call, attribute) == any(int64(1)) {
			names = append(names, attribute.Name)
		}
	}
	return names
}

func recount(call model.Call, count int, attributes ...string) model.Call {
	call = clone(call)
	for _, name := range attributes {
		call.Attributes[name] = int64(count)
	}
	return call
}

func recountEach(def model.Definition, call model.Call, count int) []model.Call {
	return mapped(countsOfOne(def, call), func(name string) model.Call { return recount(call, count, name) })
}
