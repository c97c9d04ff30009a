package cases

import (
	"slices"

	"github.com/owners/owners/internal/model"
)

// wideFactors differ, so that no two strides of a widened call are equal by chance.
var wideFactors = []int{3, 2, 5}

// Widen gives the axes of extent 1 a few steps, since a stride that is never taken cannot show itself wrong.
// An extent does not tell which other extents and attributes it belongs with, so the judge chooses. In the first call
// the tensors grow together where they can, and in the others the main input alone, as in grouped attention.
// The last call multiplies the longer axes too, which keeps them divisible by what they were.
func Widen(def model.Definition, call model.Call, judge Judge) (calls []model.Call) {
	// One wide axis may rule out another, so the last axis too gets to be the first.
	for _, order := range []struct{ together, backward, longer bool }{{together: true}, {}, {backward: true}, {longer: true}} {
		w := widener{def: def, judge: judge, call: call}
		var moves []func(factor int) []model.Call
		for _, d := range mainAxes(def, call) {
			if d.extent == 1 || order.longer && d.fromEnd > 1 {
				moves = append(moves, func(factor int) []model.Call { return w.stepped(d, d.extent*factor, order.together) })
			}
		}
		if !order.together {
			moves = append(moves, w.parted)
		}
		if order.backward {
			slices.Reverse(moves)
		}
		for _, options := range moves {
			w.take(options)
		}
		w.call.Origin = model.FromSearch
		if wide := named(w.call, "search"); w.taken > 0 && !slices.ContainsFunc(calls, func(c model.Call) bool { return c.Name == wide.Name }) {
			calls = append(calls, wide)
		}
	}
	return calls
}

// widener holds a call as far as it has been widened.
type widener struct {
	def   model.Definition
	judge Judge
	call  model.Call
	taken int
}

// take tries several factors, since the host code may want an odd extent, or a power of two.
func (w *widener) take(options func(factor int) []model.Call) {
	for n := range wideFactors {
		for _, option := range options(pick(wideFactors, w.taken+n)) {
			if planned, ok := w.judge(Constants(w.def, option)); ok {
				w.call, w.taken = planned, w.taken+1
				return
			}
		}
	}
}

// stepped lists the ways to give an axis another extent.
func (w *widener) stepped(d dimension, extent int, together bool) []model.Call {
	tied, alone := resize(w.def, w.call, d, extent), resizeMain(w.def, w.call, d.fromEnd, extent)
	shared := []model.Call{tied, recount(tied, extent, countsOf(w.def, w.call, d.extent)...)}
	own := append([]model.Call{alone}, recountEach(w.def, alone, d.extent, extent)...)
	if together {
		return slices.Concat(shared, own)
	}
	return slices.Concat(own, shared)
}

// parted is for an attribute that counts the parts of the last axis, as heads in a row.
func (w *widener) parted(parts int) []model.Call {
	main := mainShape(w.def, w.call)
	if len(main) == 0 {
		return nil
	}
	return recountEach(w.def, resizeMain(w.def, w.call, 1, main[len(main)-1]*parts), 1, parts)
}

// resizeMain changes an axis only in the tensors that are shaped like the main input.
func resizeMain(def model.Definition, call model.Call, fromEnd, extent int) model.Call {
	main := mainShape(def, call)
	axis := len(main) - fromEnd
	call = withoutGuesses(call)
	for spec := range specs(call.Inputs, call.Outputs) {
		if axis >= 0 && slices.Equal(spec.Shape, main) {
			reshape(spec, slices.Replace(slices.Clone(main), axis, axis+1, extent))
		}
	}
	return call
}

// countsOf names the attributes that count something, and have a value.
func countsOf(def model.Definition, call model.Call, value int) (names []string) {
	for _, attribute := range def.Attributes {
		if roleOfName(attribute.Name) == quantity && attributeOf(call, attribute) == any(int64(value)) {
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

func recountEach(def model.Definition, call model.Call, old, count int) []model.Call {
	return mapped(countsOf(def, call, old), func(name string) model.Call { return recount(call, count, name) })
}
