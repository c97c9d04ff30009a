package sim

import (
	"context"
	"errors"
	"fmt"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/internal/model/tensor"
	"github.com/owners/owners/sim/internal/backend"
	"github.com/owners/owners/sim/internal/reference"
)

// build is a kernel compiled for one variant.
type build struct {
	job    backend.Job
	kernel backend.Kernel
	oracle *reference.Oracle
}

// Run runs one case, which need not be among the manifest's own, and judges its outputs.
func (k *KernelRunner) Run(ctx context.Context, id model.CaseID, sample model.Sample) (*model.Run, error) {
	return k.runUnless(ctx, id, sample, func() bool { return false })
}

// runUnless asks abandoned at the last moment, and if it is true returns a run that did not finish.
func (k *KernelRunner) runUnless(ctx context.Context, id model.CaseID, sample model.Sample, abandoned func() bool) (*model.Run, error) {
	simulator, definition := backend.LauncherFor(k.bundle.Manifest.Target), k.bundle.Definition(sample)
	runs, err := k.cached(ctx, simulator, fmt.Sprintf("%#v %d %s", id, sample.Line, definition), func(ctx context.Context) ([]*model.Run, error) {
		run := &model.Run{ID: id, Definition: definition}
		built, err := k.build(ctx, simulator, variantOf(k.bundle.Manifest, id.Arch, sample.Launch))
		if err == nil {
			_, err = onCore(ctx, k.runner, func() (struct{}, error) {
				if run.Provisional = abandoned(); run.Provisional {
					return struct{}{}, nil
				}
				return struct{}{}, k.launch(ctx, built, sample, run)
			})
		}
		if refusal, ok := errors.AsType[*backend.RefusalError](err); ok {
			run.Outcome, err = refusal.Outcome(), nil
		} else if mismatch, ok := errors.AsType[*backend.SignatureError](err); ok {
			run.Findings, err = []finding.Finding{finding.Syntax.At(k.bundle.Manifest.Path, sample.Launch.ArgsLine, mismatch.Reason)}, nil
		}
		return []*model.Run{k.finish(run, built.job)}, err
	})
	if err != nil {
		return nil, err
	}
	runs[0].Sample = sample
	return runs[0], nil
}

func (k *KernelRunner) build(ctx context.Context, simulator backend.Launcher, v variant) (build, error) {
	return k.builds.Do(v.key(), func() (build, error) {
		return onCore(ctx, k.runner, func() (built build, err error) {
			if built.job, err = k.stage(v.arch); err != nil {
				return built, err
			}
			built.job.Defines = v.defines
			built.oracle = reference.New(built.job, v.params)
			built.kernel, err = simulator.Build(ctx, built.job, v.params)
			return built, err
		})
	})
}

func (k *KernelRunner) launch(ctx context.Context, built build, sample model.Sample, run *model.Run) (err error) {
	launch, bad := k.withData(sample.Launch)
	if bad != nil {
		run.Findings = []finding.Finding{finding.Syntax.At(k.bundle.Manifest.Path, bad.line, bad.err.Error())}
		return nil
	}
	if run.Outcome, err = built.kernel.Launch(ctx, launch); err != nil {
		return err
	}
	run.InputDigest, run.Inputs = digestInputs(sample.Case, launch)
	if built.job.Debug {
		run.Debug.Entry, run.Debug.Outputs = k.bundle.Manifest.Function().Entry, run.Outputs
		for i, arg := range sample.Launch.Args {
			if arg.Kind != model.Struct && !arg.Undefined {
				run.Debug.Inputs = append(run.Debug.Inputs, launch.Args[i].Tensor)
			}
		}
	}
	outputs := run.Outputs
	run.Outputs, run.Checks = nil, map[string]model.Check{}
	if !run.Finished {
		return nil
	}
	for i, arg := range sample.Launch.Args {
		if arg.Expect == nil {
			continue
		}
		if len(outputs) == 0 || len(outputs[0].Data) != len(launch.Args[i].Data) {
			return fmt.Errorf("the simulator lost output %s of case %s", arg.Name, run.ID.Name)
		}
		got := launch.Args[i].Tensor
		got.Data, outputs = outputs[0].Data, outputs[1:]
		if err := judge(ctx, built, arg.Expect, launch, got, run); err != nil {
			return err
		}
	}
	return nil
}

// judge compares an output with its reference. It keeps an output that is not known to be right,
// for comparison with another revision.
func judge(ctx context.Context, built build, expect *model.Expect, launch backend.Launch, got tensor.Tensor, run *model.Run) error {
	check := model.Check{Line: expect.Line, Tolerance: expect.Tolerance}
	if expect.Judge != model.ByBase {
		want, source, err := built.oracle.Expected(ctx, expect, launch, got)
		switch failure, failed := errors.AsType[*reference.NoAnswerError](err); {
		case failed:
			run.Findings, run.Provisional = append(run.Findings, failure.Finding), true
		case err != nil:
			return err
		default:
			if check.Judged = true; built.job.Debug {
				want.Name, want.Shape = got.Name, got.Shape
				run.Debug.Expected = append(run.Debug.Expected, want)
			}
			if difference := tensor.Compare(got, want, expect.Tolerance); difference != nil {
				f := finding.WrongResult.At(built.job.Manifest.Path, expect.Line, difference.Describe(source))
				f.Subject, f.Mismatch = got.Name, &difference.Mismatch
				run.Findings, check.Wrong = append(run.Findings, f), difference.Elements
			}
		}
	}
	run.Checks[got.Name] = check
	if !check.Judged || check.Wrong != nil {
		run.Outputs = append(run.Outputs, got)
	}
	return nil
}
