package host

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/owners/owners/internal/cann"
	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/internal/model/tensor"
)

// fitted is a call that fits the definition, with nothing left out.
type fitted struct {
	model.Call
	attributes []attribute
	// typesOpen says that some output's type is only the definition's first choice, and shapesOpen
	// that some output's shape is only a guess.
	typesOpen, shapesOpen bool
	// verbatim skips the definition's checks and infershape.
	verbatim bool
}

// fit completes a call, or says why the operator cannot take it.
func (p *Program) fit(call model.Call, verbatim bool) (f fitted, err error) {
	f.Call, f.verbatim = call, verbatim
	if f.Inputs, err = byPort(p.definition.Inputs, call.Inputs, "input"); err != nil {
		return f, err
	}
	if f.Outputs, err = byPort(p.definition.Outputs, call.Outputs, "output"); err != nil {
		return f, err
	}
	for i, port := range p.definition.Inputs {
		if len(f.Inputs[i].Tensors) == 0 && !port.Optional && !port.List && !verbatim {
			return f, fmt.Errorf("the input %s is required", port.Name)
		}
	}
	p.guessOutputs(&f)
	if err := p.chooseCombination(&f); err != nil {
		return f, err
	}
	for _, declared := range p.declared.Attributes {
		value := declared.Default
		given := call.Attributes[declared.Name]
		if list := slices.IndexFunc(p.definition.Inputs, func(port model.Port) bool { return port.List }); given == nil && declared.Name == cann.ListLength && list >= 0 {
			given = int64(len(f.Inputs[list].Tensors))
		}
		if given != nil {
			var ok bool
			if value, ok = convert(given, declared.Default.Kind); !ok {
				return f, fmt.Errorf("the attribute %s cannot be %v", declared.Name, given)
			}
		}
		f.attributes = append(f.attributes, value)
	}
	return f, nil
}

// byPort returns a copy with one operand for each port. Operands go by name, so that a call of
// another revision still fits, and those with none by position.
func byPort(ports []model.Port, given []model.Operand, side string) ([]model.Operand, error) {
	operands := make([]model.Operand, len(ports))
	for i, port := range ports {
		operands[i].Name = port.Name
	}
	for i, operand := range given {
		if named := slices.IndexFunc(ports, func(port model.Port) bool { return port.Name == operand.Name }); named >= 0 {
			i = named
		}
		switch {
		case len(operand.Tensors) == 0:
		case i >= len(ports) || len(operands[i].Tensors) > 0:
			return nil, fmt.Errorf("the definition has no %s %s", side, cmp.Or(operand.Name, fmt.Sprint(i)))
		case len(operand.Tensors) > 1 && !ports[i].List:
			return nil, fmt.Errorf("the %s %s is not a list", side, ports[i].Name)
		default:
			operands[i].Tensors = slices.Clone(operand.Tensors)
		}
	}
	return operands, nil
}

// guessOutputs makes an output that the call does not describe like the input that it follows, or like the first.
func (p *Program) guessOutputs(f *fitted) {
	for i, port := range p.definition.Outputs {
		var like []model.TensorSpec
		if from := max(0, indexOf(p.declared.Inputs, cmp.Or(p.declared.Outputs[i].ShapeFrom, port.Name))); from < len(f.Inputs) {
			like = f.Inputs[from].Tensors
		}
		output := &f.Outputs[i]
		if len(output.Tensors) == 0 && !port.Optional {
			output.Tensors = make([]model.TensorSpec, 1)
			if port.List {
				output.Tensors = make([]model.TensorSpec, max(1, len(like)))
			}
		}
		for n := range output.Tensors {
			if t := &output.Tensors[n]; t.Shape == nil && len(like) > 0 {
				t.Shape, f.shapesOpen = like[min(n, len(like)-1)].Shape, true
			}
		}
	}
}

// chooseCombination finds the call's types among the definition's, and fills in those that it leaves open.
func (p *Program) chooseCombination(f *fitted) error {
	ports, operands := slices.Concat(p.definition.Inputs, p.definition.Outputs), slices.Concat(f.Inputs, f.Outputs)
	n := combinationOf(ports, operands, true)
	if n < 0 {
		n = combinationOf(ports, operands, false)
	}
	if n < 0 && !f.verbatim {
		given := typesOf(operands)
		forgetPlaceholderTypes(ports, operands, len(f.Inputs))
		if n = combinationOf(ports, operands, false); n < 0 {
			return errors.New("the definition has no combination with " + given)
		}
	} else if n < 0 {
		return nil
	}
	for i, operand := range operands {
		for j := range operand.Tensors {
			t := &operand.Tensors[j]
			f.typesOpen = f.typesOpen || t.DType == "" && i >= len(f.Inputs)
			t.DType, t.Format = cmp.Or(t.DType, ports[i].DTypes[n]), cmp.Or(t.Format, ports[i].Formats[n])
		}
	}
	return nil
}

// forgetPlaceholderTypes opens the type of each empty tensor that stands for a list, an input or an output that is left out.
func forgetPlaceholderTypes(ports []model.Port, operands []model.Operand, inputs int) {
	for i, operand := range operands {
		if tensors := operand.Tensors; (ports[i].List || ports[i].Optional || i >= inputs) && len(tensors) == 1 && (len(tensors[0].Shape) == 0 || slices.Contains(tensors[0].Shape, 0)) {
			tensors[0].DType = ""
		}
	}
}

// combinationOf returns the first combination that has the operands' types, and perhaps their formats, or -1.
func combinationOf(ports []model.Port, operands []model.Operand, withFormats bool) int {
	for n := 0; len(ports) > 0 && n < len(ports[0].DTypes); n++ {
		fits := true
		for i := 0; fits && i < len(ports); i++ {
			if tensors := operands[i].Tensors; len(tensors) > 0 {
				dtype, format := ports[i].DTypes[n], ports[i].Formats[n]
				fits = cmp.Or(tensors[0].DType, dtype) == dtype && (!withFormats || cmp.Or(tensors[0].Format, format) == format)
			}
		}
		if fits {
			return n
		}
	}
	return -1
}

func typesOf(operands []model.Operand) string {
	var types []string
	for _, operand := range operands {
		if len(operand.Tensors) > 0 && operand.Tensors[0].DType != "" {
			types = append(types, fmt.Sprintf("%s %s", operand.Name, operand.Tensors[0].DType))
		}
	}
	return strings.Join(types, ", ")
}

// encode writes a call as planner.cpp reads it.
func (p *Program) encode(f fitted, coverageFile string) request {
	chip := p.Chip.Figures()
	cores := min(cmp.Or(f.Cores, chip.VectorCores), chip.VectorCores)
	var r request
	r.text(coverageFile)
	r.count(cores)
	r.count(max(1, cores*chip.CubeCores/chip.VectorCores))
	r.flag(f.verbatim)
	r.flag(f.Origin <= model.FromTilingTest && !f.shapesOpen)
	// The vendor's test kit runs a table's row with the shapes that it gives.
	r.flag(f.Origin == model.FromTable && !f.shapesOpen)
	r.flag(f.typesOpen)
	writeOperands(&r, p.definition.Inputs, f.Inputs)
	writeOperands(&r, p.definition.Outputs, f.Outputs)
	r.count(len(f.attributes))
	for _, value := range f.attributes {
		value.write(&r)
	}
	return r
}

func writeOperands(r *request, ports []model.Port, operands []model.Operand) {
	r.count(len(operands))
	for i, operand := range operands {
		r.count(len(operand.Tensors))
		for _, t := range operand.Tensors {
			r.count(t.DType.Code())
			r.text(t.Format)
			r.text(cmp.Or(t.OriginFormat, t.Format))
			writeNumbers(r, t.Shape)
			if len(t.OriginShape) == 0 {
				t.OriginShape = t.Shape
			}
			writeNumbers(r, t.OriginShape)
			count, err := tensor.Elements(t.DType, t.Shape)
			known := ports[i].ValueDependent && t.DType != "" && err == nil && (len(t.Values) > 0 || count == 0)
			if r.flag(known); known {
				r.text(string(tensor.Unwritten("", t.DType, t.Shape).Fill(func(n int) tensor.Number { return t.Values[n%len(t.Values)] }).Data))
			}
		}
	}
}
