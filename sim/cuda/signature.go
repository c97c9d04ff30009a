package cuda

import (
	"fmt"

	"github.com/owners/owners/sim/internal/backend"
)

const pointerSize = 8

// parameterKind is what the entry declares, as in owners/entry.h.
type parameterKind byte

const (
	pointerParameter parameterKind = iota
	integerParameter
	floatParameter
	recordParameter
	// wordParameter is 64 bits in a PTX file, which does not tell a pointer from an integer.
	wordParameter
)

var parameterNames = [...]string{"pointer", "integer", "floating-point number", "struct", "pointer or integer"}

func (in *instance) kindOf(index int) parameterKind {
	switch param := in.entry.Params[index]; {
	case !in.isPTX():
		return parameterKind(in.program.Variables[entrySymbol].Data[pointerSize+index])
	case param.Array:
		return recordParameter
	case param.Type.IsFloat():
		return floatParameter
	case param.Size == pointerSize:
		return wordParameter
	}
	return integerParameter
}

func (in *instance) checkSignature() error {
	name := in.job.Manifest.Function().Entry
	if len(in.entry.Params) != len(in.params) {
		return &backend.SignatureError{Reason: fmt.Sprintf("%s takes %d arguments, but the case gives %d", name, len(in.entry.Params), len(in.params))}
	}
	for i, given := range in.params {
		kind, size := in.kindOf(i), in.entry.Params[i].Size
		if fits, what := in.fits(i, kind, size); !fits {
			wanted := fmt.Sprintf("%d-byte %s", size, parameterNames[kind])
			if kind == pointerParameter {
				wanted = parameterNames[kind]
			}
			return &backend.SignatureError{Reason: fmt.Sprintf("parameter %d of %s has the type %s, but the case gives %s as %s", i+1, name, wanted, given.Name, what)}
		}
	}
	return nil
}

// fits reports whether an argument suits its parameter, and describes the argument.
func (in *instance) fits(index int, kind parameterKind, size int) (fits bool, what string) {
	switch given := in.params[index]; {
	case given.Kind == backend.Buffer:
		return kind == pointerParameter || kind == wordParameter, "a buffer"
	case given.Kind == backend.Struct && in.isPTX():
		return false, "a struct, whose members PTX does not name"
	case given.Kind == backend.Struct:
		return kind == pointerParameter || kind == recordParameter && size == in.structSize(index),
			fmt.Sprintf("a %s of %d bytes", given.Struct, in.structSize(index))
	default:
		// half and bfloat16 are structs.
		matches := given.DType.IsFloat() == (kind == floatParameter) || kind == recordParameter
		return kind != pointerParameter && matches && size == given.DType.Size(), "a value of type " + string(given.DType)
	}
}
