package cases

import (
	"crypto/sha256"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/internal/model/tensor"
)

// Data returns the inputs of a call, by port and then by place in a list. They depend on the call
// alone. If guessed is set, some may not be valid for the operator.
func Data(def model.Definition, call model.Call) (inputs [][]tensor.Tensor, guessed bool, err error) {
	if len(call.Inputs) != len(def.Inputs) || len(call.Outputs) != len(def.Outputs) {
		return nil, false, fmt.Errorf("the call does not have the inputs and outputs of %s", def.Type)
	}
	if Elements(call) > maxElements {
		return nil, false, fmt.Errorf("the call has %d elements, and the limit is %d", Elements(call), maxElements)
	}
	inputs = make([][]tensor.Tensor, len(call.Inputs))
	for port, operand := range call.Inputs {
		for place, spec := range operand.Tensors {
			if len(spec.Values) > 0 && len(spec.Values) != count(spec.Shape) {
				return nil, false, fmt.Errorf("%s has %d values for shape %s", operand.Name, len(spec.Values), literal(spec.Shape))
			}
			filled, isGuess := newInput(def, call, port, place).data()
			inputs[port], guessed = append(inputs[port], filled), guessed || isGuess
		}
	}
	return inputs, guessed, nil
}

// maxElements keeps a mistyped shape from taking the machine's memory.
const maxElements = 1 << 27

// Constants returns the call with values for each input that the host code reads.
func Constants(def model.Definition, call model.Call) model.Call {
	if len(call.Inputs) != len(def.Inputs) || len(call.Outputs) != len(def.Outputs) {
		return call // [Data] reports it.
	}
	call = clone(call)
	for port, operand := range call.Inputs {
		for place := range operand.Tensors {
			spec := &operand.Tensors[place]
			if !def.Inputs[port].ValueDependent || len(spec.Values) > 0 || count(spec.Shape) > maxValues || spec.DType.Part() != spec.DType {
				continue
			}
			filled, _ := newInput(def, call, port, place).data()
			spec.Values, spec.Guessed = make([]tensor.Number, filled.Len()), true
			for i := range spec.Values {
				spec.Values[i] = filled.At(i)
			}
		}
	}
	return call
}

func withoutGuesses(call model.Call) model.Call {
	call = clone(call)
	for spec := range specs(call.Inputs) {
		if spec.Guessed {
			spec.Values, spec.Guessed = nil, false
		}
	}
	return call
}

// Fallbacks returns the call with all zeros, and with all ones, for the indices and counts that were
// guessed. Inputs that the host code reads stay, so the plan does too.
func Fallbacks(def model.Definition, call model.Call) []model.Call {
	if !hasGuesses(def, call) {
		return nil
	}
	zeros, ones := call, call
	zeros.Pattern, ones.Pattern = model.Zeros, model.Ones
	return []model.Call{zeros, ones}
}

func hasGuesses(def model.Definition, call model.Call) bool {
	for port, operand := range call.Inputs {
		for _, spec := range operand.Tensors {
			if len(spec.Values) == 0 && roleOf(def.Inputs[port], spec.DType) != ordinary {
				return true
			}
		}
	}
	return false
}

// input is one tensor of a call, while its contents are made.
type input struct {
	model.TensorSpec
	def    model.Definition
	call   model.Call
	port   int
	name   string
	role   role
	random *rand.Rand
}

func newInput(def model.Definition, call model.Call, port, place int) input {
	spec, name := call.Inputs[port].Tensors[place], def.Inputs[port].Name
	if def.Inputs[port].List {
		name = fmt.Sprintf("%s[%d]", name, place)
	}
	return input{spec, def, call, port, name, roleOf(def.Inputs[port], spec.DType), seeded(name)}
}

func seeded(name string) *rand.Rand { return rand.New(rand.NewChaCha8(sha256.Sum256([]byte(name)))) }

func (in input) data() (filled tensor.Tensor, guessed bool) {
	empty := tensor.Unwritten(in.name, in.DType, in.Shape)
	switch {
	case len(in.Values) > 0:
		return empty.Fill(func(i int) tensor.Number { return in.Values[i*len(in.Values)/empty.Len()] }), in.Guessed
	case empty.Len() == 0:
		return empty, false
	case in.role == ordinary:
		return in.ordinaryData(empty), false
	}
	values, vouched := in.guess(empty.Len())
	limits := in.DType.Limits()
	return empty.Fill(func(i int) tensor.Number {
		return tensor.Integer(int64(min(max(float64(values[i]), limits.Min.Float), limits.Max.Float)))
	}), !vouched
}

func (in input) ordinaryData(empty tensor.Tensor) tensor.Tensor {
	within, isFree := in.ordinaryRange()
	filled := empty.Seed(0, within)
	if in.call.Pattern == model.Alike && in.port == 1 && twinOfFirst(in.call, in.port) {
		first, _ := newInput(in.def, in.call, 0, 0).data()
		return filled.Fill(func(i int) tensor.Number {
			if i == filled.Len()-1 {
				return filled.At(i)
			}
			return first.At(i)
		})
	}
	if !in.DType.IsFloat() || filled.Len() == 1 {
		return filled
	}
	switch {
	case in.call.Pattern == model.Wide && isFree:
		return filled.Fill(func(i int) tensor.Number {
			if in.random.IntN(4) == 0 {
				// Halves meet thresholds, ties in rounding and each other.
				return tensor.Real(float64(in.random.IntN(13)-6) / 2)
			}
			return tensor.Real(math.Ldexp(filled.At(i).Float, in.random.IntN(12)-7))
		})
	case in.call.Pattern == model.NonFinite:
		special := []float64{math.NaN(), math.Inf(1), math.Inf(-1), math.Copysign(0, -1)}
		return filled.Fill(func(i int) tensor.Number {
			// They are few, so that most sums stay finite.
			if which := in.random.IntN(max(16, filled.Len()/4)); which < len(special) {
				return tensor.Real(special[which])
			}
			return filled.At(i)
		})
	default:
		return filled
	}
}

// twinOfFirst reports whether an input is one tensor with the type and shape of the first input.
func twinOfFirst(call model.Call, port int) bool {
	first, other := call.Inputs[0].Tensors, call.Inputs[port].Tensors
	return len(first) == 1 && len(other) == 1 && first[0].DType == other[0].DType && slices.Equal(first[0].Shape, other[0].Shape)
}

// ordinaryRange also reports whether nothing is known to speak against other values.
func (in input) ordinaryRange() (within tensor.Range, isFree bool) {
	if in.Range != nil && in.isUsable(*in.Range) {
		return *in.Range, in.Range.Min.Float < 0 && in.Range.Max.Float > 0
	}
	positive := positiveInput.MatchString(snakeCase(in.def.Inputs[in.port].Name)) || positiveFunction.MatchString(snakeCase(in.def.Type))
	switch {
	case in.DType == tensor.Bool || in.DType == tensor.Float8E8M0 || in.DType.Bits() < 8:
		return tensor.DefaultRange(in.DType), false
	case in.DType.IsFloat() && positive:
		return *rangeIn(in.DType, 0.1, 0.9), false
	case in.DType.IsFloat():
		return tensor.DefaultRange(in.DType), true
	case positive:
		return *rangeIn(in.DType, 1, 7), false
	default:
		return *rangeIn(in.DType, -100, 100), true
	}
}

// isUsable rejects the ranges with which tables try overflow and underflow, and a first input that
// is the same everywhere. Such data would hide a wrong address or a wrong formula.
func (in input) isUsable(r tensor.Range) bool {
	if in.port == 0 && r.Min == r.Max && count(in.Shape) > 1 {
		return false
	}
	magnitude := max(math.Abs(r.Min.Float), math.Abs(r.Max.Float))
	return !in.DType.IsFloat() || magnitude <= 1e4 && (magnitude >= 1e-6 || count(in.Shape) == 1)
}
