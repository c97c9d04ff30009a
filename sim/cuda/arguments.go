package cuda

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"math"

	"github.com/owners/owners/internal/model/tensor"
	"github.com/owners/owners/sim/cuda/internal/alu"
	"github.com/owners/owners/sim/cuda/internal/check"
	"github.com/owners/owners/sim/cuda/internal/machine"
	"github.com/owners/owners/sim/cuda/internal/memory"
	"github.com/owners/owners/sim/cuda/internal/ptx"
	"github.com/owners/owners/sim/internal/backend"
)

// errFields is the error for a struct whose members could not be set.
var errFields = errors.New("a field lies outside its struct")

// place puts a buffer or a struct in device memory. A scalar needs none.
func (in *instance) place(ctx context.Context, index int, arg backend.Arg) (*memory.Region, error) {
	switch param := in.params[index]; param.Kind {
	case backend.Struct:
		return in.makeStruct(ctx, index, arg.Fields)
	case backend.Buffer:
		return in.allocate("buffer "+param.Name, arg.Data, !arg.Undefined)
	}
	return nil, nil
}

func (in *instance) allocate(name string, data []byte, defined bool) (*memory.Region, error) {
	region, err := in.program.Device.Allocate(name, ptx.Global, len(data))
	if err != nil {
		return nil, err
	}
	if copy(region.Data, data); defined {
		region.Defined = nil
	}
	return region, nil
}

// makeStruct runs the kernel that the build added to set a struct's members.
func (in *instance) makeStruct(ctx context.Context, index int, fields []tensor.Number) (*memory.Region, error) {
	made, err := in.program.Device.Allocate("struct "+in.params[index].Name, ptx.Global, in.structSize(index))
	if err != nil {
		return nil, err
	}
	made.Defined = nil
	words := func(data []byte, values ...uint64) []byte {
		for _, value := range values {
			data = binary.LittleEndian.AppendUint64(data, value)
		}
		return data
	}
	var numbers []byte
	for _, n := range fields {
		numbers = words(numbers, alu.Bit(n.IsFloat), uint64(n.Int), math.Float64bits(n.Float))
	}
	values, err := in.allocate("the case's fields", numbers, true)
	if err != nil {
		return nil, err
	}
	one := check.Dim{1, 1, 1}
	ran, err := machine.Run(ctx, machine.Launch{
		Program: in.program, Kernel: in.program.Kernel(fmt.Sprint(fillSymbol, index)), Grid: one, Block: one, Params: words(nil, made.Base, values.Base),
	})
	if err == nil && len(ran.Findings.List()) > 0 {
		err = fmt.Errorf("cannot set %s: %w", in.params[index].Name, errFields)
	}
	return made, err
}
