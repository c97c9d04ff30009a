package operator

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/cann/cases"
	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/internal/model/tensor"
	"github.com/owners/owners/internal/system/cache"
	"github.com/owners/owners/sim/ascend/internal/build"
	"github.com/owners/owners/sim/ascend/internal/execute"
	"github.com/owners/owners/sim/ascend/internal/golden"
	"github.com/owners/owners/sim/ascend/internal/host"
	"github.com/owners/owners/sim/internal/backend"
)

// tooFewArguments is how launcher.h exits for an entry that does not fit the definition.
const tooFewArguments = 3

func (op *operator) Run(ctx context.Context, call model.Call) (run model.CallRun, err error) {
	plans, err := op.program.Cover(ctx, call)
	if err != nil {
		return run, err
	}
	plan := plans[0]
	if plan.Launch == nil {
		if run.Findings, run.Missing = plan.Findings, plan.Missing; plan.Refused != nil {
			run.Findings = []finding.Finding{refusalOf(plan.Refused)}
		}
		return run, nil
	}
	program, err := op.executable(ctx, plan.Launch.Kernel, build.KernelType(plan.Launch.KernelType), plan.Launch.TilingKey)
	if refusal, ok := errors.AsType[*backend.RefusalError](err); ok {
		run.Outcome = refusal.Outcome()
		return run, nil
	} else if err != nil {
		return run, err
	}
	seeded, guessed, err := cases.Data(op.described.Definition, plan.Call)
	if err != nil {
		run.Findings = []finding.Finding{finding.Untested.At(call.File, call.Line, "the case has no data: "+err.Error())}
		return run, nil //nolint:nilerr // It costs this case alone.
	}
	inputs, scripted, scriptErr := op.golden.Inputs(ctx, plan.Call, seeded)
	args := layOut(plan.Launch, plan.Call, inputs)
	meter := &execute.Meter{Limit: model.MostInstructions}
	if run.Outcome, err = op.launch(ctx, program, plan.Launch, args, meter); err != nil {
		return run, err
	}
	if plan.Note != "" {
		run.Notes = append(run.Notes, plan.Note)
	}
	run.File, run.Line, run.GuessedData, run.Instructions = cmp.Or(call.File, plan.Launch.File), call.Line, guessed && !scripted || mayLackRoom(plan, run.Findings), meter.Count
	run.Coverage = run.Coverage.Merge(plan.Coverage)
	digestInputs(&run.Run, plan.Call, inputs)
	if op.job.Debug {
		run.Debug.Entry, run.Debug.Inputs = plan.Launch.Entry, args.defined()
	}
	if err := noteSkip(&run.Outcome, "the input script", scriptErr); err != nil || !run.Finished {
		return run, err
	}
	outputs := slices.DeleteFunc(args.buffers, func(b buffer) bool { return !b.output })
	if idle, ok := idleness(plan.Launch, outputs, run); ok {
		// Outputs that were left alone are still judged, since the base or the golden may have written them.
		run.Findings = append(run.Findings, idle)
	}
	return run, op.judge(ctx, &run.Run, plan.Call, inputs, outputs)
}

// mayLackRoom is true of a tiling test's call if no infershape confirms its outputs, and the kernel decides
// an output's shape or overruns one. Such a test has no reason to give an output its true size.
func mayLackRoom(plan host.Plan, findings []finding.Finding) bool {
	return plan.Call.Origin == model.FromTilingTest && !plan.Inferred && slices.ContainsFunc(plan.Launch.Arguments, func(arg host.Argument) bool {
		return arg.Kind == host.ShapeBuffer || arg.Kind == host.Output && slices.ContainsFunc(findings, func(f finding.Finding) bool {
			return f.Rule == finding.OutOfBounds && strings.HasSuffix(f.Subject, " writes "+arg.Name)
		})
	})
}

// launch runs the kernel in a process of its own. The outcome has an output for each output buffer.
func (op *operator) launch(ctx context.Context, program build.Executable, launch *host.Launch, args *arguments, meter *execute.Meter) (model.Outcome, error) {
	replyIn, replyOut, err := os.Pipe()
	if err != nil {
		return model.Outcome{}, err
	}
	defer replyIn.Close()
	var outputs []tensor.Tensor
	received := make(chan error, 1)
	go func() {
		var err error
		for _, b := range args.buffers {
			if b.output && err == nil {
				b.Data = make([]byte, len(b.Data))
				_, err = io.ReadFull(replyIn, b.Data)
				outputs = append(outputs, b.Tensor)
			}
		}
		received <- err
	}()
	result, exit, err := execute.Run(ctx, op.job, program, execute.Options{
		AutoSync: op.chip.AutoSync, Meter: meter, Stdin: args.request(launch), Files: []*os.File{replyOut},
	})
	if err != nil || !result.Finished {
		return result, err
	}
	switch cutShort := <-received; {
	case exit.Code == tooFewArguments:
		f := finding.Build.At(launch.File, 0, fmt.Sprintf("%s takes more than the %d arguments that its definition gives it", launch.Entry, len(args.passed)))
		result.Finished, result.Findings = false, []finding.Finding{f}
	case cutShort != nil || !exit.OK():
		result.Finished, result.Findings = false, append(result.Findings, finding.Crash.At(launch.File, 0, "the kernel's process "+exit.String()))
	default:
		result.Outputs = outputs
	}
	return result, nil
}

func digestInputs(run *model.Run, call model.Call, inputs [][]tensor.Tensor) {
	var parts []string
	run.Inputs = map[string]cache.Key{}
	for port, tensors := range inputs {
		for place, t := range tensors {
			digest := cache.NewKey(fmt.Sprint(t.DType, t.Shape), string(t.Data))
			run.Inputs[tensorName(call.Inputs[port].Name, true, place)], parts = digest, append(parts, string(digest))
		}
	}
	run.InputDigest = string(cache.NewKey(parts...))
}

// idleness reports a launch that leaves fresh outputs as they were. If it runs no instruction either, then
// no branch of the kernel took the tiling key.
func idleness(launch *host.Launch, before []buffer, after model.CallRun) (finding.Finding, bool) {
	fresh, empty := false, len(before) > 0
	for i, b := range before {
		if !bytes.Equal(b.Data, after.Outputs[i].Data) {
			return finding.Finding{}, false
		}
		fresh, empty = fresh || b.undefined && len(b.Data) > 0, empty && len(b.Data) == 0
	}
	switch {
	case fresh && after.Instructions == 0:
		f := finding.Tiling.At(cmp.Or(launch.KeyFile, launch.File), launch.KeyLine, fmt.Sprintf("the kernel does nothing for tiling key %d", launch.TilingKey))
		f.Subject, f.Related = "tiling key", []finding.Location{{File: launch.File, Line: 1, Message: "this is the kernel"}}
		return f, true
	case !empty && after.Counters["copies_out"] == 0:
		return finding.Untested.At(launch.File, 0, fmt.Sprintf("the launch writes no output, with tiling key %d", launch.TilingKey)), true
	}
	return finding.Finding{}, false
}

// noteSkip turns the failure of a script into a note, and returns any other error.
func noteSkip(o *model.Outcome, what string, err error) error {
	skip, ok := errors.AsType[*golden.SkipError](err)
	if !ok {
		return err
	}
	o.Notes, o.Provisional = append(o.Notes, fmt.Sprintf("%s was not used: %v", what, skip)), o.Provisional || skip.Retryable
	return nil
}

func (op *operator) judge(ctx context.Context, run *model.Run, call model.Call, inputs [][]tensor.Tensor, outputs []buffer) error {
	expected, err := op.golden.Expected(ctx, call, inputs)
	if !errors.Is(err, golden.ErrNone) {
		if err := noteSkip(&run.Outcome, "the golden", err); err != nil {
			return err
		}
	}
	run.Checks = map[string]model.Check{}
	for i, got := range run.Outputs {
		check, b := model.Check{Line: call.Line, Tolerance: tensor.DefaultTolerance(got.DType)}, outputs[i]
		if b.port >= 0 && b.port < len(expected) && b.place < len(expected[b.port]) {
			want := expected[b.port][b.place]
			if check.Judged = want.Judged && len(want.Data) == len(got.Data) && !isLeftOut(b, got, want.Tensor, len(outputs), b.port > 0 && cases.TurnsOutputOff(op.described.Definition, call)); check.Judged {
				if op.job.Debug {
					want.Name, want.Shape = got.Name, got.Shape
					run.Debug.Expected = append(run.Debug.Expected, want.Tensor)
				}
				if difference := want.Compare(got); difference != nil {
					f := finding.WrongResult.At(want.File, 0, difference.Describe("the golden's"))
					f.Subject, f.Mismatch = got.Name, &difference.Mismatch
					run.Findings, check.Wrong = append(run.Findings, f), difference.Elements
				}
			}
		}
		run.Checks[got.Name] = check
	}
	return nil
}

// isLeftOut is true of a spare output that the kernel leaves alone, where the golden shows no real value for it or a flag
// may have turned it off. The vendor's test kit fills outputs with ones, so goldens give a single 1 for a placeholder.
func isLeftOut(before buffer, got, want tensor.Tensor, outputs int, mayBeOff bool) bool {
	isPlaceholder := want.Len() == 1 && want.At(0).Float == 1
	return outputs > 1 && before.undefined && (isPlaceholder || mayBeOff) && bytes.Equal(before.Data, got.Data)
}
