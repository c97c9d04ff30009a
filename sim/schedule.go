package sim

import (
	"context"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/owners/owners/internal/bench"
	"github.com/owners/owners/internal/model"
)

// stepsPerCore is above 1 so that cases which wait for one dtype's build do not keep another's from starting.
const stepsPerCore = 4

func (b *kernelBench) RunAll(ctx context.Context, wanted bench.Filter) ([]*model.Run, error) {
	m := b.bundle.Manifest
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(stepsPerCore * runtime.GOMAXPROCS(0))
	var batches []*batch
	for i, arch := range m.Archs {
		if m.ChecksItself() {
			own := &batch{}
			batches = append(batches, own)
			group.Go(func() (err error) {
				own.runs, err = b.selfTest(ctx, arch)
				return err
			})
		}
		if m.Target == model.AMDGPU && i > 0 {
			// The interpreter checks portable source, whose results are the same for every chip.
			continue
		}
		for _, spec := range m.Cases {
			samples := slices.DeleteFunc(slices.Clone(spec.Samples), func(s model.Sample) bool { return !wanted(arch, spec, s.Case) })
			family := &batch{runs: make([]*model.Run, len(samples)), isFamily: true}
			batches = append(batches, family)
			for n, sample := range samples {
				group.Go(func() error {
					run, err := b.runUnless(ctx, arch, spec.Name, sample.Case, func() bool { return family.timedOutBefore(n) })
					family.set(n, run)
					return err
				})
			}
		}
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	var runs []*model.Run
	for _, each := range batches {
		runs = append(runs, each.result()...)
	}
	return runs, nil
}

// batch is the runs of one family, or of a kernel's own tests. A family ends at its first timeout,
// since each further case might take as long to say the same.
type batch struct {
	isFamily bool
	mu       sync.Mutex
	runs     []*model.Run
}

func (f *batch) set(n int, run *model.Run) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.runs[n] = run
}

func (f *batch) timedOutBefore(n int) bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	return slices.ContainsFunc(f.runs[:n], func(run *model.Run) bool { return run != nil && timedOut(run) })
}

// result forgets what ran beside the timeout, which depends on the number of cores.
func (f *batch) result() []*model.Run {
	if first := slices.IndexFunc(f.runs, timedOut); f.isFamily && first >= 0 {
		for _, run := range f.runs[first+1:] {
			run.Outcome, run.Checks = model.Outcome{Case: run.Case}, nil
		}
	}
	return f.runs
}
