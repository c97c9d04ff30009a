package cuda

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/internal/model/tensor"
	"github.com/owners/owners/sim/cuda/internal/compile"
	"github.com/owners/owners/sim/cuda/internal/machine"
	"github.com/owners/owners/sim/cuda/internal/memory"
	"github.com/owners/owners/sim/internal/backend"
)

// Launch runs one case on a fresh device.
func (k *kernel) Launch(ctx context.Context, launch backend.Launch) (model.Outcome, error) {
	in, err := k.load()
	if err != nil {
		return model.Outcome{}, err
	}
	limited := ctx
	if k.job.Limits.Time > 0 {
		var stop context.CancelFunc
		limited, stop = context.WithTimeout(ctx, k.job.Limits.Time)
		defer stop()
	}
	call := machine.Launch{
		Program: in.program, Kernel: in.entry, Grid: launch.Grid, Block: launch.Block, Params: make([]byte, in.entry.ParamBytes),
		SharedBytes: launch.SharedBytes, SharedLimit: compile.SharedLimit(k.job), AMD: compile.IsHIP(k.job),
		Cooperative: true, // A case does not say how the host would launch it.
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

func (in *instance) run(ctx context.Context, call *machine.Launch, args []backend.Arg) (model.Outcome, error) {
	regions := make([]*memory.Region, len(args))
	for i, arg := range args {
		var err error
		if regions[i], err = in.place(ctx, i, arg); err != nil {
			return model.Outcome{}, err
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
		return model.Outcome{}, err
	}
	result := model.Outcome{
		Findings: ran.Findings.List(), Missing: ran.Missing, Notes: slices.Clone(in.module.Notes),
		Finished: err == nil && ran.Ending == machine.Completed, Printed: string(ran.Stdout) + string(ran.Stderr),
		Coverage: compile.Coverage([]*compile.Module{in.module}, [][]int{ran.Marks}),
	}
	if !result.Finished {
		return result, err
	}
	result.Counters = ran.Counters.ByName()
	result.OrderDependent = slices.ContainsFunc(result.Findings, func(f finding.Finding) bool {
		return f.Severity == finding.Error && (f.Rule == finding.Race || f.Rule == finding.BarrierDivergence)
	})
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
		if spans := undefinedSpans(ran.Spoiled.Sound(regions[i]), len(output.Data)); spans != nil {
			if result.Undefined == nil {
				result.Undefined = map[string][]model.Span{}
			}
			result.Undefined[output.Name] = spans
		}
	}
	return result, nil
}

func undefinedSpans(defined memory.Defined, size int) (spans []model.Span) {
	for at := range size {
		switch last := len(spans) - 1; {
		case defined.Get(at, 1) != 0:
		case last >= 0 && spans[last].End == at:
			spans[last].End++
		default:
			spans = append(spans, model.Span{Start: at, End: at + 1})
		}
	}
	return spans
}

// unwritten is a warning, because a kernel may be meant to fill only part of its output.
func unwritten(call *machine.Launch, output tensor.Tensor, gap memory.Gap) finding.Finding {
	found := call.At(finding.Uninitialized, fmt.Sprintf("%s leaves %d of the %d bytes of output %s unwritten, starting with element %d",
		call.Kernel.Name, gap.Count, len(output.Data), output.Name, gap.First/output.DType.Size()))
	found.Severity, found.Subject = finding.Warning, output.Name
	return found
}
