package cases

import (
	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/internal/model/tensor"
)

// sixteenths are the shares to which lengths are cut. Kernels work through a sequence in blocks of a power of
// two, and these leave last blocks of each size, with and without whole ones before them.
var sixteenths = []int64{10, 1, 2, 9, 6, 5}

// Lengths lists the values of the inputs that say how much of each sequence is used.
func Lengths(def model.Definition, call model.Call) (values []int64) {
	for _, port := range lengthPorts(def, call) {
		for _, n := range call.Inputs[port].Tensors[0].Values {
			values = append(values, n.Int)
		}
	}
	return values
}

func lengthPorts(def model.Definition, call model.Call) (ports []int) {
	for port, operand := range call.Inputs {
		if len(operand.Tensors) == 1 && len(operand.Tensors[0].Values) > 0 && roleOf(def.Inputs[port], operand.Tensors[0].DType) == lengths {
			ports = append(ports, port)
		}
	}
	return ports
}

// shorten cuts the values of one input of lengths, the last first. Every second round leaves them ragged.
func (v varier) shorten(call model.Call, n int) model.Call {
	ports := lengthPorts(v.def, call)
	if len(ports) == 0 {
		return call
	}
	round := n / len(sixteenths)
	call = clone(call)
	spec := &call.Inputs[ports[len(ports)-1-round/2%len(ports)]].Tensors[0]
	spec.Values = mapped(spec.Values, func(length tensor.Number) tensor.Number {
		return tensor.Integer(min(max(length.Int*pick(sixteenths, n)/16-int64(round%2*3), 1), length.Int))
	})
	return call
}
