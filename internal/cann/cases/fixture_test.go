package cases

import (
	"testing"

	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/internal/model/tensor"
)

func floats(name string) model.Port {
	return model.Port{Name: name, DTypes: []tensor.DType{tensor.Float32, tensor.Float16}, Formats: []string{"ND", "ND"}}
}

func integers(name string) model.Port {
	return model.Port{Name: name, DTypes: []tensor.DType{tensor.Int32, tensor.Int64}, Formats: []string{"ND", "ND"}}
}

func optional(port model.Port) model.Port { port.Optional = true; return port }
func list(port model.Port) model.Port     { port.List = true; return port }
func constant(port model.Port) model.Port { port.ValueDependent = true; return port }

// operator has one output, y.
func operator(name string, inputs []model.Port, attributes ...model.Attribute) model.Definition {
	return model.Definition{Type: name, Inputs: inputs, Outputs: []model.Port{floats("y")}, Attributes: attributes}
}

func axis(value int64) model.Attribute { return model.Attribute{Name: "axis", Default: value} }

// callOf takes the shape of each input and then of each output. Nil is an absent one.
func callOf(def model.Definition, shapes ...[]int) model.Call {
	operand := func(port model.Port) model.Operand {
		o := model.Operand{Name: port.Name}
		if shapes[0] != nil {
			o.Tensors = []model.TensorSpec{newSpec(port.DTypes[0], "ND", shapes[0])}
		}
		shapes = shapes[1:]
		return o
	}
	return model.Call{Inputs: mapped(def.Inputs, operand), Outputs: mapped(def.Outputs, operand)}
}

func mustParse(t *testing.T, def model.Definition, text string) model.Call {
	t.Helper()
	call, err := Parse(def, text)
	if err != nil {
		t.Fatal(err)
	}
	return call
}

func acceptAll(call model.Call) (model.Call, bool) { return call, true }

func shapeOf(operand model.Operand) []int { return operand.Tensors[0].Shape }
