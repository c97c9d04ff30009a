package host

import (
	"encoding/hex"
	"slices"
	"strings"

	"github.com/owners/owners/internal/cann"
	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/internal/model/tensor"
)

// draft is a call as a tiling test makes it: by position, and often loosely.
type draft struct {
	Name, File string
	Line       int
	Refused    bool
	Type       string
	// Chip is the one that the test names, if any.
	Chip            string
	Inputs, Outputs draftSide
	Attributes      []attribute
}

type draftSide struct {
	// Counts says how many of the tensors each port has. Without it, each has one.
	Counts  []int
	Tensors []draftTensor
}

type draftTensor struct {
	Absent               bool
	Type                 int
	Format, OriginFormat string
	Shape, OriginShape   []int
	// Data is in hexadecimal.
	Data string
}

// addRecorded leaves out a call of another operator, and one with a type or a shape that no real tensor has.
func (p *Program) addRecorded(recording *Recording, d draft) {
	unreal := func(t draftTensor) bool {
		_, known := tensor.FromCode(t.Type)
		return !t.Absent && (!known && len(t.Shape) > 0 || slices.ContainsFunc(t.Shape, func(extent int) bool { return extent < 0 }))
	}
	if d.Type != p.declared.Type || slices.ContainsFunc(slices.Concat(d.Inputs.Tensors, d.Outputs.Tensors), unreal) {
		return
	}
	call := model.Call{
		Name: d.Name, File: d.File, Line: d.Line, Origin: model.FromTilingTest, Attributes: map[string]any{}, ExpectsRefusal: d.Refused,
		Inputs: d.Inputs.operands(p.definition.Inputs, !d.Refused), Outputs: d.Outputs.operands(p.definition.Outputs, false),
	}
	named, _ := cann.ChipOf(d.Chip)
	call.Borrowed = p.chip.BorrowsTests || d.Chip != "" && named != p.Chip
	// The tiling reads attributes by position, whatever a test calls them.
	for i, declared := range p.declared.Attributes[:min(len(d.Attributes), len(p.declared.Attributes))] {
		if value, ok := convert(d.Attributes[i].value(), declared.Default.Kind); ok {
			call.Attributes[declared.Name] = value.value()
		}
	}
	if d.Refused {
		recording.Refused = append(recording.Refused, call)
	} else {
		recording.Calls = append(recording.Calls, call)
	}
}

func (s draftSide) operands(ports []model.Port, mendConstants bool) []model.Operand {
	operands := make([]model.Operand, len(ports))
	rest := s.Tensors
	for i, count := range s.counts(ports) {
		operands[i].Name = ports[i].Name
		count = min(count, len(rest))
		for _, t := range rest[:count] {
			// Tests write an optional tensor that is left out as one with no shape.
			if !t.Absent && (!ports[i].Optional || len(t.Shape)+len(t.OriginShape) > 0 || t.Data != "") {
				if mendConstants {
					t = t.asRead(ports[i])
				}
				operands[i].Tensors = append(operands[i].Tensors, t.spec())
			}
		}
		rest = rest[count:]
	}
	return operands
}

// counts gives each port its number of tensors. Where a test counts a list's tensors as ports of
// their own, the lists share those that are left over.
func (s draftSide) counts(ports []model.Port) []int {
	counts, spare, lists := make([]int, len(ports)), len(s.Tensors), 0
	for i, port := range ports {
		if counts[i] = 1; i < len(s.Counts) {
			counts[i] = s.Counts[i]
		}
		if spare -= counts[i]; port.List {
			lists++
		}
	}
	for i, port := range ports {
		if port.List && spare > 0 {
			counts[i] += spare / lists
		}
	}
	return counts
}

// asRead gives a constant the one type that its port has. Host code reads the bytes as that type, so tests
// get away with naming any other. Values that were recorded only in part are left to be guessed.
func (t draftTensor) asRead(port model.Port) draftTensor {
	legal := slices.Compact(slices.Clone(port.DTypes))
	if !port.ValueDependent || len(legal) != 1 || legal[0].Code() == t.Type {
		return t
	}
	count, _ := tensor.Elements(legal[0], t.Shape)
	digits := count * legal[0].Bits() / 4
	if count == 1 && t.Data != "" {
		t.Data += strings.Repeat("0", digits)
	}
	if t.Type = legal[0].Code(); len(t.Data) < digits {
		digits = 0
	}
	t.Data = t.Data[:digits]
	return t
}

func (t draftTensor) spec() model.TensorSpec {
	spec := model.TensorSpec{Shape: t.Shape, Format: t.Format}
	spec.DType, _ = tensor.FromCode(t.Type)
	if len(t.Shape) == 0 {
		spec.Shape = t.OriginShape
	} else if t.OriginFormat != t.Format && len(t.OriginShape) > 0 {
		spec.OriginShape = t.OriginShape
	}
	if t.OriginFormat != t.Format {
		spec.OriginFormat = t.OriginFormat
	}
	if data, err := hex.DecodeString(t.Data); err == nil && spec.DType != "" && len(data) > 0 {
		values := tensor.Tensor{DType: spec.DType, Shape: spec.Shape, Data: data}
		for i := range values.Len() {
			spec.Values = append(spec.Values, values.At(i))
		}
	}
	return spec
}
