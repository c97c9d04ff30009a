// Package sim runs a kernel's own source on a CPU simulator, and judges its outputs. It knows
// neither git nor teams.
package sim

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/bench"
	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/internal/sealed"
	"github.com/owners/owners/kernels"
)

// Options configure a Runner. A zero limit is no limit.
type Options struct {
	// CXX and Clang name the compilers. By default they are looked for on PATH.
	CXX, Clang string
	// CacheBytes is the size that the cache is trimmed to. Its folder is $OWNERS_CACHE, or one in
	// the user's cache.
	CacheBytes int64
	// Timeout, MemoryBytes and OutputBytes bound one case. A manifest may set its own timeout.
	Timeout                  time.Duration
	MemoryBytes, OutputBytes int64
	// PassEnv names the environment variables that kernel code may see.
	PassEnv []string
}

type sealedRunner = sealed.Part[bench.Runner]

// Runner runs kernels on all the machine's cores. It is safe for concurrent use.
type Runner struct {
	sealedRunner
	workshop *workshop
}

// New returns a Runner, which must be closed.
func New(options Options) (*Runner, error) {
	w, err := newWorkshop(options)
	if err != nil {
		return nil, err
	}
	return &Runner{sealed.Of[bench.Runner](w), w}, nil
}

// Close removes the scratch files and trims the cache.
func (r *Runner) Close() error { return r.workshop.close() }

// Result is what one case did on one architecture.
type Result struct {
	Case, Arch string
	// Finished is false if the case did not build, was not simulated, died, hung or was skipped.
	// Such a case has not passed, even with no findings.
	Finished bool
	// Findings are the faults that the simulator saw, and the outputs that differ from their
	// references. An output that has no reference is not judged.
	Findings []finding.Finding
	// Counters are exact counts of work, where more is worse.
	Counters map[string]int64
}

// Run runs every case of a kernel that has tests. What is wrong with the kernel is a finding; an
// error means that it could not be tried, as when a compiler is missing.
func (r *Runner) Run(ctx context.Context, k *kernels.Kernel) (results []Result, err error) {
	if !k.HasTests() {
		return nil, fmt.Errorf("kernel %s has nothing to run", k.Name)
	}
	b, err := r.workshop.Open(sealed.Open(k))
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, b.Close()) }()
	runs, err := b.RunAll(ctx, func(string, *model.CaseSpec, *model.Case) bool { return true })
	for _, run := range runs {
		for i := range run.Findings {
			run.Findings[i].New = true
		}
		results = append(results, Result{Case: run.Case, Arch: run.Arch, Finished: run.Finished, Findings: run.Findings, Counters: run.Counters})
	}
	return results, err
}
