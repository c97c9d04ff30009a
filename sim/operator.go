package sim

import (
	"context"
	"encoding/gob"
	"fmt"
	"slices"
	"sync"

	"github.com/owners/owners/internal/cann/cases"
	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/internal/system/cache"
	"github.com/owners/owners/sim/internal/backend"
)

// The cache knows the other types of an attribute by itself.
func init() { gob.Register([][]int64{}) }

// OperatorRunner runs an operator for one chip, with the launches that its own host code plans. It
// builds nothing until the cache lacks an answer, and is safe for concurrent use.
type OperatorRunner struct {
	kernel  *KernelRunner
	arch    string
	planner backend.Planner

	opening  sync.Once
	job      backend.Job
	operator backend.Operator
	err      error
}

// Operator returns a runner, which must be closed, or nil if the kernel has no host code for the chip.
func (k *KernelRunner) Operator(arch string) *OperatorRunner {
	code := k.bundle.Manifest.Host()
	if code == nil {
		return nil
	}
	if _, serves := code.Chip(arch); !serves {
		return nil
	}
	return &OperatorRunner{kernel: k, arch: arch, planner: backend.For(k.bundle.Manifest.Target).(backend.Planner)}
}

// Close ends the processes that the operator keeps.
func (o *OperatorRunner) Close() {
	if o.operator != nil {
		o.operator.Close()
	}
}

// ask answers a question from the cache, or else from the built operator. runsIn lists the runs in an
// answer, by which a failure of the machine shows.
func ask[T any](ctx context.Context, o *OperatorRunner, question string, answer func(context.Context, backend.Operator) (T, error), runsIn func(*T) []*model.Run) (T, error) {
	return cachedValue(ctx, o.kernel, o.planner, o.arch+" "+question, runsIn, func(ctx context.Context) (T, error) {
		return onCore(ctx, o.kernel.runner, func() (value T, err error) {
			o.opening.Do(func() {
				if o.job, o.err = o.kernel.stage(o.arch); o.err == nil {
					o.operator, o.err = o.planner.Open(ctx, o.job, o.job.Manifest.Host())
				}
			})
			if o.err != nil {
				return value, o.err
			}
			if value, err = answer(ctx, o.operator); err == nil {
				// The runs share their findings with the answer.
				for _, run := range runsIn(&value) {
					o.kernel.finish(run, o.job)
				}
			}
			return value, err
		})
	})
}

// Host describes the operator, or says why its host code does not build.
func (o *OperatorRunner) Host(ctx context.Context) (model.Host, error) {
	return ask(ctx, o, "host", func(_ context.Context, op backend.Operator) (model.Host, error) { return op.Host(), nil }, func(h *model.Host) []*model.Run {
		if h.Failure == nil {
			return nil
		}
		return runOfOutcome(h.Failure)
	})
}

// Record returns the calls that the operator's tiling tests make.
func (o *OperatorRunner) Record(ctx context.Context) (model.Listing, error) {
	return ask(ctx, o, "record", func(ctx context.Context, op backend.Operator) (model.Listing, error) { return op.Record(ctx) },
		func(*model.Listing) []*model.Run { return nil })
}

// Plan asks the host code how to launch each call.
func (o *OperatorRunner) Plan(ctx context.Context, calls ...model.Call) ([]model.Plan, error) {
	return o.plan(ctx, "plan ", backend.Operator.Plan, calls)
}

// Cover is like [OperatorRunner.Plan], but slower, and gives each plan its coverage.
func (o *OperatorRunner) Cover(ctx context.Context, calls ...model.Call) ([]model.Plan, error) {
	return o.plan(ctx, "cover ", backend.Operator.Cover, calls)
}

type planning func(backend.Operator, context.Context, ...model.Call) ([]model.Plan, error)

func (o *OperatorRunner) plan(ctx context.Context, question string, how planning, calls []model.Call) ([]model.Plan, error) {
	if len(calls) == 0 {
		return nil, nil
	}
	answer := func(ctx context.Context, op backend.Operator) ([]model.Plan, error) { return how(op, ctx, calls...) }
	return ask(ctx, o, question+string(keyOf(calls...)), answer, func(plans *[]model.Plan) (runs []*model.Run) {
		for _, p := range *plans {
			runs = append(runs, &model.Run{Outcome: model.Outcome{Findings: p.Findings, Finished: len(p.Findings) == 0}})
		}
		return runs
	})
}

// Run launches a call. The run keeps all its outputs, also those that the golden found right.
func (o *OperatorRunner) Run(ctx context.Context, call model.Call) (model.CallRun, error) {
	run := func(ctx context.Context, op backend.Operator) (model.CallRun, error) { return op.Run(ctx, call) }
	return ask(ctx, o, "run "+string(keyOf(call)), run, func(r *model.CallRun) []*model.Run { return []*model.Run{&r.Run} })
}

// Compile builds the kernel and runs nothing. The outcome has no findings if that works.
func (o *OperatorRunner) Compile(ctx context.Context) (model.Outcome, error) {
	compile := func(ctx context.Context, op backend.Operator) (model.Outcome, error) {
		compiled, err := op.Compile(ctx)
		o.kernel.addDebug(&compiled, o.job)
		return compiled, err
	}
	return ask(ctx, o, "compile", compile, runOfOutcome)
}

// keyOf covers all of each call, since answers repeat its name and place.
func keyOf(calls ...model.Call) cache.Key {
	var parts []string
	for _, call := range calls {
		parts = append(parts, fmt.Sprintln(call.Name, call.File, call.Line, call.Origin, cases.Fingerprint(call)))
		for _, operand := range slices.Concat(call.Inputs, call.Outputs) {
			for _, spec := range operand.Tensors {
				parts = append(parts, fmt.Sprintln(spec.Tolerance, spec.Outliers))
			}
		}
	}
	return cache.NewKey(parts...)
}

// CompileSource compiles one source of an operator that has no host code. The outcome has no findings if that works.
func (k *KernelRunner) CompileSource(ctx context.Context, arch, source string) (model.Outcome, error) {
	planner := backend.For(k.bundle.Manifest.Target).(backend.Planner)
	return cachedValue(ctx, k, planner, arch+" source "+source, runOfOutcome, func(ctx context.Context) (model.Outcome, error) {
		return onCore(ctx, k.runner, func() (model.Outcome, error) {
			job, err := k.stage(arch)
			if err != nil {
				return model.Outcome{}, err
			}
			compiled, err := planner.CompileSource(ctx, job, source)
			return k.finish(&model.Run{Outcome: compiled}, job).Outcome, err
		})
	})
}

func runOfOutcome(o *model.Outcome) []*model.Run { return []*model.Run{{Outcome: *o}} }
