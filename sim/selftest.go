package sim

import (
	"cmp"
	"context"
	"errors"

	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/internal/system/cache"
	"github.com/owners/owners/sim/internal/backend"
)

func (k *KernelRunner) selfTest(ctx context.Context, arch string) ([]*model.Run, error) {
	return k.cached(ctx, backend.For(k.bundle.Manifest.Target), arch, func(ctx context.Context) ([]*model.Run, error) {
		return onCore(ctx, k.runner, func() ([]*model.Run, error) {
			job, err := k.stage(arch)
			if err != nil {
				return nil, err
			}
			outcomes, err := selfTest(ctx, job)
			var runs []*model.Run
			for _, o := range outcomes {
				runs = append(runs, k.finish(&model.Run{Outcome: o, ID: model.CaseID{Arch: arch, Name: o.Case}, Definition: selfDefinition(job.Manifest, o)}, job))
			}
			return runs, err
		})
	})
}

// selfTest runs what needs no cases. A kernel that cannot be run gives one outcome, which says why.
func selfTest(ctx context.Context, job backend.Job) ([]model.Outcome, error) {
	outcomes, err := backend.For(job.Manifest.Target).SelfTest(ctx, job)
	if refusal, ok := errors.AsType[*backend.RefusalError](err); ok {
		outcomes, err = []model.Outcome{refusal.Outcome()}, nil
	}
	for i := range outcomes {
		o := &outcomes[i]
		for j := range o.Findings {
			o.Findings[j].File = cmp.Or(o.Findings[j].File, job.Manifest.Path)
		}
	}
	return outcomes, err
}

// selfDefinition knows a test by its inputs where it can, so that renaming one does not drop it.
func selfDefinition(m *model.Manifest, o model.Outcome) cache.Key {
	shell, _ := m.Kind.(model.Shell)
	program, _ := m.Kind.(model.Program)
	return cache.NewKey(append([]string{cmp.Or(o.InputDigest, o.Case), shell.Run}, program.Args...)...)
}
