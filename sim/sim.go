// Package sim runs a kernel's own source on a CPU simulator, and judges its outputs. It knows
// neither git nor teams.
package sim

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/kernels"
)

// Options configure a Runner. A zero limit is no limit.
type Options struct {
	// CXX and Clang name the compilers. By default they are looked for on PATH.
	CXX, Clang string
	// Python names the interpreter for operators' scripts. By default it is the first that has NumPy.
	Python string
	// CacheBytes is the size that the cache is trimmed to. Its folder is $OWNERS_CACHE, or one in
	// the user's cache.
	CacheBytes int64
	// Timeout, MemoryBytes and OutputBytes bound one case. A manifest may set its own timeout.
	Timeout                  time.Duration
	MemoryBytes, OutputBytes int64
	// PassEnv names the environment variables that kernel code may see.
	PassEnv []string
	Sandbox Sandbox
	// KeepIn is a folder in which kernels are built for a debugger, and left. The cache then holds no result.
	KeepIn string
}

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
	b, err := r.Open(k)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, b.Close()) }()
	runs, err := b.RunAll(ctx, func(model.CaseID) bool { return true })
	for _, run := range runs {
		name := run.ID.Label(false)
		if run.ID.Number > 0 {
			name += fmt.Sprint("#", run.ID.Number)
		}
		for i := range run.Findings {
			f := &run.Findings[i]
			f.Kernel, f.Case, f.New = k.Name, name, true
		}
		results = append(results, Result{Case: name, Arch: run.ID.Arch, Finished: run.Finished, Findings: run.Findings, Counters: run.Counters})
	}
	return results, err
}
