package sim

import (
	"context"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/owners/owners/internal/model"
)

// stepsPerCore is above 1 so that cases which wait for one dtype's build do not keep another's from starting.
const stepsPerCore = 4

// RunAll runs the wanted cases for each architecture, and returns the runs in the manifest's order.
func (k *KernelRunner) RunAll(ctx context.Context, wanted func(model.CaseID) bool) ([]*model.Run, error) {
	m := k.bundle.Manifest
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(stepsPerCore * runtime.GOMAXPROCS(0))
	var batches []*batch
	for _, arch := range m.Archs {
		if m.Kind.ChecksItself() {
			own := &batch{}
			batches = append(batches, own)
			group.Go(func() (err error) {
				own.runs, err = k.selfTest(ctx, arch)
				own.runs = slices.DeleteFunc(own.runs, func(run *model.Run) bool { return !wanted(run.ID) })
				return err
			})
		}
		for _, spec := range m.CasesFor(arch) {
			idOf := func(s model.Sample) model.CaseID { return model.CaseID{Arch: arch, Name: spec.Name, Number: s.Number} }
			samples := slices.DeleteFunc(slices.Clone(spec.Samples), func(s model.Sample) bool { return !wanted(idOf(s)) })
			family := &batch{runs: make([]*model.Run, len(samples)), isFamily: true}
			batches = append(batches, family)
			for n, sample := range samples {
				group.Go(func() error {
					run, err := k.runUnless(ctx, idOf(sample), sample, func() bool { return family.timedOutBefore(n) })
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
			run.Outcome, run.Checks = model.Outcome{}, nil
		}
	}
	return f.runs
}
