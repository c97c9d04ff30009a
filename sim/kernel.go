package sim

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/base/memo"
	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/internal/system/cache"
	"github.com/owners/owners/internal/system/scratch"
	"github.com/owners/owners/kernels"
	"github.com/owners/owners/sim/internal/backend"
	"github.com/owners/owners/sim/internal/cxx"
)

// KernelRunner runs the cases of one kernel at one revision, and builds it only when the cache has no
// answer. It is safe for concurrent use.
type KernelRunner struct {
	runner  *Runner
	bundle  *kernels.Bundle
	scratch string
	// builds go by variant, and the kernel's cache keys by back end.
	builds memo.Map[string, build]
	keys   memo.Map[backend.Backend, cache.Key]
	// commands is filled only for builds that are kept.
	commands cxx.Log
}

// Open returns a runner, which must be closed, for a kernel that has tests.
func (r *Runner) Open(kernel *kernels.Kernel) (*KernelRunner, error) {
	b, err := kernel.Bundle()
	if err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp(cmp.Or(r.options.KeepIn, r.scratch.Path), "kernel")
	return &KernelRunner{runner: r, bundle: b, scratch: dir}, err
}

// Close removes the kernel's builds, unless they are to be kept.
func (k *KernelRunner) Close() error {
	if k.runner.keeps() {
		return nil
	}
	return scratch.RemoveAll(k.scratch)
}

// cached returns the runs that the cache holds for the kernel and the given case, or else makes them.
func (k *KernelRunner) cached(ctx context.Context, simulator backend.Backend, caseKey string, produce func(context.Context) ([]*model.Run, error)) ([]*model.Run, error) {
	return cachedValue(ctx, k, simulator, caseKey, func(runs *[]*model.Run) []*model.Run { return *runs }, produce)
}

// cachedValue returns the answer that the cache holds to a question about the kernel, or else makes it.
// produce gets the context that lets its children use the kernel's files. runsIn lists an answer's runs,
// which decide whether it can be trusted and kept.
func cachedValue[T any](ctx context.Context, k *KernelRunner, simulator backend.Backend, question string,
	runsIn func(*T) []*model.Run, produce func(context.Context) (T, error),
) (T, error) {
	var answer, none T
	kernelKey, err := k.keys.Do(simulator, func() (cache.Key, error) { return k.runner.key(ctx, k.bundle, simulator) })
	if err != nil {
		return none, err
	}
	key := cache.NewKey(string(kernelKey), question)
	if k.runner.keeps() {
		ctx = cxx.WithLog(ctx, &k.commands)
	} else if cost, found := k.runner.cache.Get(ctx, key, &answer); found {
		k.runner.costs.add(k.bundle.Dir, cost)
		return answer, nil
	}
	answer, cost, err := metered(k.confine(ctx), produce)
	if k.runner.costs.add(k.bundle.Dir, cost); err == nil {
		err = k.checkMachine(runsIn(&answer))
	}
	if err != nil {
		return none, fmt.Errorf("kernel %s: %w", k.bundle.Dir, err)
	}
	if k.bundle.Manifest.Cacheable() && !k.runner.keeps() && !slices.ContainsFunc(runsIn(&answer), retryable) {
		_ = k.runner.cache.Put(key, answer, cost) // A full disk costs the next run time, not this one its verdict.
	}
	return answer, nil
}

// stage copies the kernel for one job, which is free to write in its copy.
func (k *KernelRunner) stage(arch string) (backend.Job, error) {
	job, err := k.runner.newJob(k.scratch, k.bundle.Manifest, arch)
	if err != nil {
		return job, err
	}
	job.Dir = k.bundle.Dir
	if job.Root, err = k.bundle.Stage(job.Scratch + "-tree"); err != nil {
		return job, err
	}
	for _, dir := range k.bundle.IncludeDirs {
		job.IncludeDirs = append(job.IncludeDirs, filepath.Join(job.Root, dir))
	}
	job.IncludeDirs = append(job.IncludeDirs, k.bundle.OutsideDirs...)
	return job, nil
}

// finish gives each finding a file, and takes scratch paths out of its text.
func (k *KernelRunner) finish(run *model.Run, job backend.Job) *model.Run {
	tidy := strings.NewReplacer(job.Root+"/", "", job.Root, ".", job.Scratch, "$SCRATCH")
	run.Notes, run.Printed = append(run.Notes, k.bundle.Notes...), tidy.Replace(run.Printed)
	k.addDebug(&run.Outcome, job)
	// Cases that share a build share these.
	run.CompileErrors = slices.Clone(run.CompileErrors)
	for _, findings := range [][]finding.Finding{run.Findings, run.CompileErrors} {
		for i := range findings {
			f := &findings[i]
			f.File = cmp.Or(f.File, k.bundle.Manifest.Path)
			f.Message, f.Detail = tidy.Replace(f.Message), tidy.Replace(f.Detail)
		}
	}
	return run
}
