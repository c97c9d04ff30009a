package sim

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/owners/owners/internal/base/memo"
	"github.com/owners/owners/internal/bench"
	"github.com/owners/owners/internal/bundle"
	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/internal/system/cache"
	"github.com/owners/owners/sim/internal/backend"
)

// kernelBench is the [bench.Bench] of one kernel at one revision.
type kernelBench struct {
	workshop *workshop
	bundle   *bundle.Bundle
	scratch  string
	// builds go by variant, and the kernel's cache keys by back end.
	builds memo.Map[string, build]
	keys   memo.Map[backend.Backend, cache.Key]
}

func (w *workshop) Open(source bundle.Source) (bench.Bench, error) {
	b, err := source.Bundle()
	if err != nil {
		return nil, err
	}
	scratch, err := os.MkdirTemp(w.scratch, "kernel")
	return &kernelBench{workshop: w, bundle: b, scratch: scratch}, err
}

func (b *kernelBench) Close() error { return removeAll(b.scratch) }

// cached returns the runs that the cache holds for the kernel and the given case, or else makes them.
func (b *kernelBench) cached(ctx context.Context, simulator backend.Backend, caseKey string, produce func() ([]*model.Run, error)) ([]*model.Run, error) {
	kernelKey, err := b.keys.Do(simulator, func() (cache.Key, error) { return b.workshop.key(ctx, b.bundle, simulator) })
	if err != nil {
		return nil, err
	}
	key := cache.NewKey(string(kernelKey), caseKey)
	var runs []*model.Run
	if b.workshop.cache.Get(key, &runs) {
		return runs, nil
	}
	if runs, err = produce(); err == nil {
		err = machineFault(runs)
	}
	if err != nil {
		return nil, fmt.Errorf("kernel %s: %w", b.bundle.Dir, err)
	}
	m := b.bundle.Manifest
	if (m.Target != model.Command || m.Cache) && !slices.ContainsFunc(runs, dependsOnMachine) {
		_ = b.workshop.cache.Put(key, runs) // A full disk costs the next run time, not this one its verdict.
	}
	return runs, nil
}

// stage copies the kernel for one job, which is free to write in its copy.
func (b *kernelBench) stage(arch string) (backend.Job, error) {
	job, err := b.workshop.newJob(b.scratch, b.bundle.Manifest, arch)
	if err != nil {
		return job, err
	}
	job.Dir = b.bundle.Dir
	if job.Root, err = b.bundle.Stage(job.Scratch + "-tree"); err != nil {
		return job, err
	}
	for _, dir := range b.bundle.IncludeDirs {
		job.IncludeDirs = append(job.IncludeDirs, filepath.Join(job.Root, dir))
	}
	job.IncludeDirs = append(job.IncludeDirs, b.bundle.OutsideDirs...)
	return job, nil
}

// finish gives each finding its kernel and case, and takes scratch paths out of its text.
func (b *kernelBench) finish(run *model.Run, job backend.Job) *model.Run {
	tidy := strings.NewReplacer(job.Root+"/", "", job.Root, ".", job.Scratch, "$SCRATCH")
	run.Notes = append(run.Notes, b.bundle.Notes...)
	for i := range run.Findings {
		f := &run.Findings[i]
		f.Kernel, f.Case = b.bundle.Dir, run.Case
		f.File = cmp.Or(f.File, b.bundle.Manifest.Path)
		f.Message, f.Detail = tidy.Replace(f.Message), tidy.Replace(f.Detail)
	}
	return run
}
