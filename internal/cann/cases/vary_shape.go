package cases

import (
	"slices"

	"github.com/owners/owners/internal/model"
)

// edgeExtents lie beside the sizes at which kernels branch: 32-byte blocks and 256-byte registers in
// each element width, the 255 repeats of an instruction, and powers of two.
var edgeExtents = []int{
	31, 65, 1, 257, 8, 129, 1025, 3, 64, 17, 4097, 7, 128, 33, 2, 255, 9, 2048, 63, 16, 513, 127, 15, 256,
	8193, 32, 1000, 5, 2047, 96, 16385, 512, 4096, 4, 1024, 200,
}

var smallExtents = []int{1, 2, 3, 1, 5, 7, 8, 17, 31, 33}

// tail changes the last axis.
func (v varier) tail(call model.Call, n int) model.Call {
	all := mainAxes(v.def, call)
	if len(all) == 0 {
		return call
	}
	return v.grow(call, all[len(all)-1], pick(edgeExtents, n))
}

// oneAxis changes one extent, of any tensor.
func (v varier) oneAxis(call model.Call, n int) model.Call {
	all := slices.Concat(dimensions(v.def, call), mainAxes(v.def, call))
	if len(all) == 0 {
		return call
	}
	return v.grow(call, pick(all, n), pick(edgeExtents, v.random.Int()))
}

// allAxes changes every axis of the main input, the last one last.
func (v varier) allAxes(call model.Call, _ int) model.Call {
	rank := len(mainShape(v.def, call))
	for axis := range rank {
		extents := smallExtents
		if axis == rank-1 || v.random.IntN(rank) == 0 {
			extents = edgeExtents
		}
		if all := mainAxes(v.def, call); axis < len(all) {
			call = v.grow(call, all[axis], pick(extents, v.random.Int()))
		}
	}
	return call
}

// long stretches one axis until the data no longer fits in a core's buffer, and leaves the rest.
func (v varier) long(call model.Call, n int) model.Call {
	all := mainAxes(v.def, call)
	if len(all) == 0 {
		return call
	}
	d := pick(all, n)
	// The operator's own axis is the one that its loops most likely run along.
	if axis, ok := axisOf(v.def, call, len(all)); ok && n%2 == 0 {
		d = all[axis]
	} else if ok {
		d = pick(all, n/2)
	}
	return v.stretch(call, d)
}

// lopsided makes one axis long and the others short.
func (v varier) lopsided(call model.Call, n int) model.Call {
	rank := len(mainShape(v.def, call))
	for axis := range rank {
		if all := mainAxes(v.def, call); axis < len(all) && axis != rank-1-n%rank {
			extents := smallExtents
			if axis < rank-1 {
				extents = smallExtents[:4]
			}
			call = resize(v.def, call, all[axis], pick(extents, v.random.Int()))
		}
	}
	if all := mainAxes(v.def, call); rank > 0 && len(all) == rank {
		call = v.stretch(call, all[rank-1-n%rank])
	}
	return call
}

// stretch gives a dimension an odd extent that takes between a quarter and all of the budget.
func (v varier) stretch(call model.Call, d dimension) model.Call {
	// Two probes give what each step of the dimension adds.
	const probe = 1 << 10
	one, two := Elements(resize(v.def, call, d, probe)), Elements(resize(v.def, call, d, 2*probe))
	perStep := max((two-one)/probe, 1)
	room := v.budget - max(2*one-two, 0)
	extent := room / perStep * (25 + v.random.IntN(75)) / 100
	return resize(v.def, call, d, max(extent-1, 1)|1)
}

// grow resizes a dimension, and cuts other axes if the budget asks for it.
func (v varier) grow(call model.Call, d dimension, extent int) model.Call {
	call = resize(v.def, call, d, extent)
	for axis := range mainShape(v.def, call) {
		all := mainAxes(v.def, call)
		if excess := Elements(call)/max(v.budget, 1) + 1; excess > 1 && axis < len(all) && all[axis].extent != extent {
			call = resize(v.def, call, all[axis], max(all[axis].extent/excess, 1))
		}
	}
	return call
}

// broadcast changes the shape of one input alone. It takes an axis or all axes to 1, and gives an input
// of one element the shape of the main input, or one of its extents.
func (v varier) broadcast(call model.Call, n int) model.Call {
	main := mainShape(v.def, call)
	type option struct {
		port  int
		shape []int
	}
	var options []option
	for port, operand := range slices.Backward(call.Inputs) {
		if len(operand.Tensors) != 1 || len(call.Inputs) == 1 || len(main) == 0 || describesShape(v.def.Inputs[port], operand.Tensors[0]) {
			continue
		}
		shape := operand.Tensors[0].Shape
		if axis, ok := axisOf(v.def, call, len(main)); ok && port > 0 {
			options = append(options, option{port, main[axis : axis+1]})
		}
		if port > 0 {
			options = append(options, option{port, []int{1}}, option{port, main}, option{port, main[len(main)-1:]})
		}
		for axis := range shape {
			options = append(options, option{port, slices.Replace(slices.Clone(shape), axis, axis+1, 1)})
		}
	}
	options = slices.DeleteFunc(options, func(o option) bool { return slices.Equal(o.shape, call.Inputs[o.port].Tensors[0].Shape) })
	if len(options) == 0 {
		return call
	}
	chosen := pick(options, n)
	call = withoutGuesses(call)
	reshape(&call.Inputs[chosen.port].Tensors[0], chosen.shape)
	return call
}

func (v varier) list(call model.Call, n int) model.Call {
	return relist(v.def, call, pick([]int{1, 2, 3, 5, 9, 33}, n))
}
