package sim

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/owners/owners/internal/bundle"
	"github.com/owners/owners/internal/cache"
	"github.com/owners/owners/internal/manifest"
	"github.com/owners/owners/internal/memo"
	"github.com/owners/owners/internal/outcome"
	"github.com/owners/owners/kernels"
	"github.com/owners/owners/sim/internal/backend"
)

// Bench runs the cases of one kernel at one revision, building it only when the cache has no answer.
// It is safe for concurrent use.
//
// Its methods take and return internal types. They are for this module's own packages, and may
// change in any release.
type Bench struct {
	runner  *Runner
	bundle  *bundle.Bundle
	scratch string
	// builds go by variant, and the kernel's cache keys by back end.
	builds memo.Map[string, build]
	keys   memo.Map[backend.Backend, cache.Key]
}

// Open returns a bench, which must be closed, for a kernel that has tests.
func (r *Runner) Open(k *kernels.Kernel) (*Bench, error) {
	if !k.HasTests() {
		return nil, fmt.Errorf("kernel %s has nothing to run", k.Name)
	}
	b, err := k.Bundle()
	if err != nil {
		return nil, err
	}
	scratch, err := os.MkdirTemp(r.scratch, "kernel")
	return &Bench{runner: r, bundle: b, scratch: scratch}, err
}

// Close removes the bench's builds.
func (b *Bench) Close() error { return removeAll(b.scratch) }

// cached returns the runs that the cache holds for the kernel and the given case, or else makes them.
func (b *Bench) cached(ctx context.Context, simulator backend.Backend, caseKey string, produce func() ([]*outcome.Run, error)) ([]*outcome.Run, error) {
	kernelKey, err := b.keys.Do(simulator, func() (cache.Key, error) { return b.runner.key(ctx, b.bundle, simulator) })
	if err != nil {
		return nil, err
	}
	key := cache.NewKey(string(kernelKey), caseKey)
	var runs []*outcome.Run
	if b.runner.cache.Get(key, &runs) {
		return runs, nil
	}
	if runs, err = produce(); err == nil {
		err = machineFault(runs)
	}
	if err != nil {
		return nil, fmt.Errorf("kernel %s: %w", b.bundle.Dir, err)
	}
	m := b.bundle.Manifest
	if (m.Target != manifest.Command || m.Cache) && !slices.ContainsFunc(runs, dependsOnMachine) {
		_ = b.runner.cache.Put(key, runs) // A full disk costs the next run time, not this one its verdict.
	}
	return runs, nil
}

func (b *Bench) selfTest(ctx context.Context, arch string) ([]*outcome.Run, error) {
	simulator := backend.For(b.bundle.Manifest.Target)
	return b.cached(ctx, simulator, arch, func() ([]*outcome.Run, error) {
		return onCore(ctx, b.runner, func() ([]*outcome.Run, error) {
			job, err := b.stage(arch)
			if err != nil {
				return nil, err
			}
			outcomes, err := simulator.SelfTest(ctx, job)
			if refusal, ok := errors.AsType[*backend.RefusalError](err); ok {
				outcomes, err = []outcome.Outcome{refused(refusal)}, nil
			}
			var runs []*outcome.Run
			for _, o := range outcomes {
				o.Case = cmp.Or(o.Case, outcome.BuildCase)
				runs = append(runs, b.finish(&outcome.Run{Outcome: o, Arch: arch, Family: o.Case, Definition: selfDefinition(job.Manifest, o)}, job))
			}
			return runs, err
		})
	})
}

// selfDefinition knows a test by its inputs where it can, so that renaming one does not drop it.
func selfDefinition(m *manifest.Manifest, o outcome.Outcome) cache.Key {
	return cache.NewKey(append([]string{cmp.Or(o.InputDigest, o.Case), m.Run}, m.ProgramArgs...)...)
}

func refused(refusal *backend.RefusalError) outcome.Outcome {
	return outcome.Outcome{Findings: slices.Clone(refusal.Findings), Missing: refusal.Missing}
}

// stage copies the kernel for one job, which is free to write in its copy.
func (b *Bench) stage(arch string) (backend.Job, error) {
	job, err := b.runner.newJob(b.scratch, b.bundle.Manifest, arch)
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
func (b *Bench) finish(run *outcome.Run, job backend.Job) *outcome.Run {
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
