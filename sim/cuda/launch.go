package cuda

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/manifest"
	"github.com/owners/owners/internal/outcome"
	"github.com/owners/owners/internal/tensor"
	"github.com/owners/owners/sim/cuda/internal/alu"
	"github.com/owners/owners/sim/cuda/internal/check"
	"github.com/owners/owners/sim/cuda/internal/compile"
	"github.com/owners/owners/sim/cuda/internal/machine"
	"github.com/owners/owners/sim/cuda/internal/memory"
	"github.com/owners/owners/sim/cuda/internal/ptx"
	"github.com/owners/owners/sim/internal/backend"
)

// errFields is the error for a struct whose members could not be set.
var errFields = errors.New("a field lies outside its struct")

// Launch runs one case on a fresh device.
func (k *kernel) Launch(ctx context.Context, launch backend.Launch) (outcome.Outcome, error) {
	in, err := k.load()
	if err != nil {
		return outcome.Outcome{}, err
	}
	limited := ctx
	if k.job.Limits.Time > 0 {
		var stop context.CancelFunc
		limited, stop = context.WithTimeout(ctx, k.job.Limits.Time)
		defer stop()
	}
	call := machine.Launch{
		Program: in.program, Kernel: in.entry, Grid: launch.Grid, Block: launch.Block, Params: make([]byte, in.entry.ParamBytes),
		SharedBytes: launch.SharedBytes, SharedLimit: compile.ArchOf(k.job).SharedLimit(), Wavefronts: k.job.Manifest.Target == manifest.AMDGPU,
	}
	result, err := in.run(limited, &call, launch.Args)
	var ending finding.Finding
	switch _, refused := errors.AsType[*machine.ConfigurationError](err); {
	case err == nil || ctx.Err() != nil:
		return result, err
	case refused:
		ending = call.At(finding.Crash, fmt.Sprintf("%s cannot be launched: %v", in.entry.Name, err))
	case errors.Is(err, memory.ErrFull):
		ending = call.At(finding.Crash, fmt.Sprintf("the arguments do not fit the memory limit of %d MB", in.program.Device.Budget.Limit()>>20))
	case errors.Is(err, errFields):
		ending = finding.Build.At(k.job.Manifest.Path, 0, err.Error())
	case errors.Is(err, context.DeadlineExceeded):
		ending = call.At(finding.Timeout, fmt.Sprintf("%s is still running when its time limit of %s is up", in.entry.Name, k.job.Limits.Time))
	default:
		return result, err
	}
	result.Findings = append(result.Findings, ending)
	return result, nil
}

func (in *instance) run(ctx context.Context, call *machine.Launch, args []backend.Arg) (outcome.Outcome, error) {
	regions := make([]*memory.Region, len(args))
	for i, arg := range args {
		var err error
		if regions[i], err = in.place(ctx, i, arg); err != nil {
			return outcome.Outcome{}, err
		}
		switch param := call.Params[in.entry.Params[i].Offset:]; {
		case regions[i] == nil:
			copy(param, arg.Data)
		case in.kindOf(i) == recordParameter:
			copy(param, regions[i].Data)
		default:
			memory.Store(param, pointerSize, regions[i].Base)
		}
	}
	ran, err := machine.Run(ctx, *call)
	if ran == nil {
		return outcome.Outcome{}, err
	}
	result := outcome.Outcome{
		Findings: ran.Findings.List(), Missing: ran.Missing, Notes: slices.Clone(in.module.Notes),
		Finished: err == nil && ran.Ending == machine.Completed,
	}
	if !result.Finished {
		return result, err
	}
	result.Counters = ran.Counters.ByName()
	for i, arg := range args {
		if !arg.Output {
			continue
		}
		output := arg.Tensor
		output.Data = regions[i].Data
		result.Outputs = append(result.Outputs, output)
		if gap := regions[i].Defined.Missing(0, len(output.Data)); gap.Count > 0 {
			result.Findings = append(result.Findings, unwritten(call, output, gap))
		}
	}
	return result, nil
}

// unwritten is a warning, because a kernel may be meant to fill only part of its output.
func unwritten(call *machine.Launch, output tensor.Tensor, gap memory.Gap) finding.Finding {
	found := call.At(finding.Uninitialized, fmt.Sprintf("%s leaves %d of the %d bytes of output %s unwritten, starting with element %d",
		call.Kernel.Name, gap.Count, len(output.Data), output.Name, gap.First/output.DType.Size()))
	found.Severity, found.Subject = finding.Warning, output.Name
	return found
}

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
