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

func (b *kernelBench) Run(ctx context.Context, arch, family string, c *model.Case) (*model.Run, error) {
	return b.runUnless(ctx, arch, family, c, func() bool { return false })
}

// runUnless asks abandoned at the last moment, and if it is true returns a run that did not finish.
func (b *kernelBench) runUnless(ctx context.Context, arch, family string, c *model.Case, abandoned func() bool) (*model.Run, error) {
	simulator, definition := backend.LauncherFor(b.bundle.Manifest.Target), b.bundle.Definition(c)
	caseKey := fmt.Sprintf("%q %q %d %s", arch, c.Name, c.Line, definition)
	runs, err := b.cached(ctx, simulator, caseKey, func() ([]*model.Run, error) {
		run := &model.Run{Arch: arch, Family: family, Definition: definition}
		built, err := b.build(ctx, simulator, variantOf(b.bundle.Manifest, arch, c))
		if err == nil {
			_, err = onCore(ctx, b.workshop, func() (struct{}, error) {
				if run.Provisional = abandoned(); run.Provisional {
					return struct{}{}, nil
				}
				return struct{}{}, b.launch(ctx, built, c, run)
			})
		}
		if refusal, ok := errors.AsType[*backend.RefusalError](err); ok {
			run.Outcome, err = refusal.Outcome(), nil
		} else if mismatch, ok := errors.AsType[*backend.SignatureError](err); ok {
			run.Findings, err = []finding.Finding{finding.Syntax.At(b.bundle.Manifest.Path, c.ArgsLine, mismatch.Reason)}, nil
		}
		run.Case = c.Name
		return []*model.Run{b.finish(run, built.job)}, err
	})
	if err != nil {
		return nil, err
	}
	return runs[0], nil
}

func (b *kernelBench) build(ctx context.Context, simulator backend.Launcher, v variant) (build, error) {
	return b.builds.Do(v.key(), func() (build, error) {
		return onCore(ctx, b.workshop, func() (built build, err error) {
			if built.job, err = b.stage(v.arch); err != nil {
				return built, err
			}
			built.job.Defines = v.defines
			built.oracle = reference.New(built.job, v.params)
			built.kernel, err = simulator.Build(ctx, built.job, v.params)
			return built, err
		})
	})
}

func (b *kernelBench) launch(ctx context.Context, built build, c *model.Case, run *model.Run) (err error) {
	launch, bad := b.launchOf(c)
	if bad != nil {
		run.Findings = []finding.Finding{finding.Syntax.At(b.bundle.Manifest.Path, bad.line, bad.err.Error())}
		return nil
	}
	if run.Outcome, err = built.kernel.Launch(ctx, launch); err != nil {
		return err
	}
	run.InputDigest, run.Inputs = digestInputs(launch)
	outputs := run.Outputs
	run.Outputs, run.Checks = nil, map[string]model.Check{}
	if !run.Finished {
		return nil
	}
	for i, arg := range c.Args {
		if arg.Expect == nil {
			continue
		}
		if len(outputs) == 0 || len(outputs[0].Data) != len(launch.Args[i].Data) {
			return fmt.Errorf("the simulator lost output %s of case %s", arg.Name, c.Name)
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
			check.Judged = true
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
