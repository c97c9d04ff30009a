// Package machine runs a kernel, a warp at a time, under the checks of package check.
//
// A launch means what it would if its blocks ran one after another. They run on all cores all the
// same: a block waits for those before it when it first needs an atomic, and if two blocks turn out
// to share memory in any other way, the launch is undone and run again on one core.
package machine

import (
	"cmp"
	"context"
	"fmt"
	"runtime"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/sim/cuda/internal/check"
	"github.com/owners/owners/sim/cuda/internal/memory"
	"github.com/owners/owners/sim/cuda/internal/program"
	"github.com/owners/owners/sim/cuda/internal/stream"
)

// The limits of a launch on NVIDIA's GPUs. AMD's have none of their own for static shared memory or depth.
const (
	MaxThreads      = 1024
	MaxStaticShared = 48 << 10
	maxBlockDepth   = 64
	maxGridWidth    = 1<<31 - 1
	maxGridHeight   = 65535

	// defaultSteps is far above what a block needs in a test, and still ends a loop within seconds.
	defaultSteps = 1 << 28
)

// Launch is one call of a kernel.
type Launch struct {
	Program     *program.Program
	Kernel      *program.Function
	Grid, Block check.Dim
	// SharedBytes is the dynamic shared memory, and SharedLimit the most that a block may have in all.
	SharedBytes, SharedLimit int
	// Params is laid out as the kernel's Params say.
	Params []byte
	// AMD marks code for AMD's GPUs, where up to 64 threads run in step.
	AMD bool
	// Cooperative launches may synchronise their whole grid.
	Cooperative bool
	// Traced launches give their Touches.
	Traced bool

	// maxSteps bounds one block's warp instructions, and maxWorkers the cores. Zero selects the default.
	maxSteps, maxWorkers int
	// follow has the races of an earlier attempt, if this one is to learn whether they matter.
	follow *check.Contest
}

// Ending says how a launch ended.
type Ending uint8

// The endings. Each but Completed comes with a finding.
const (
	Completed Ending = iota
	Asserted
	Trapped
	// Abandoned launches met an instruction that we lack, or used up their steps or their memory.
	Abandoned
)

// Result is what a launch did, apart from what it left in device memory.
type Result struct {
	Ending   Ending
	Findings check.Findings
	Counters check.Counters
	// Stdout has what the kernel printed, and Stderr its failed assertions.
	Stdout, Stderr []byte
	// Missing names the instruction or function that is not simulated.
	Missing []string
	// Marks has the numbers of the marks that a thread passed, in any order and perhaps repeated.
	Marks []int
	// Fetched lists the host's regions that the kernel touched, and Written those that it changed.
	Fetched, Written []*memory.Region
	Spoiled          Spoiled
	// Touches are the bytes of global and constant memory that the kernel accessed.
	Touches []stream.Touch

	contest       check.Contest
	usedContested bool
}

// maxOutput bounds what a launch prints, as a real device's buffer does.
const maxOutput = 8 << 20

func (r *Result) add(block *Result) {
	r.Ending = block.Ending
	r.Findings.Add(block.Findings.List()...)
	r.Counters.Add(&block.Counters)
	for group, bytes := range block.Spoiled {
		r.Spoiled.add(group, bytes)
	}
	r.contest.Add(&block.contest)
	r.usedContested = r.usedContested || block.usedContested
	r.Missing = append(r.Missing, block.Missing...)
	r.Marks = append(r.Marks, block.Marks...)
	r.Stderr = append(r.Stderr, block.Stderr...)
	if len(r.Stdout) < maxOutput {
		r.Stdout = append(r.Stdout, block.Stdout...)
	}
}

// ConfigurationError is a launch that no GPU would start.
type ConfigurationError struct{ Reason string }

func (e *ConfigurationError) Error() string { return e.Reason }

func (l *Launch) validate() error {
	refuse := func(format string, args ...any) error { return &ConfigurationError{fmt.Sprintf(format, args...)} }
	within := func(d, most check.Dim) bool {
		return min(d[0], d[1], d[2]) > 0 && d[0] <= most[0] && d[1] <= most[1] && d[2] <= most[2]
	}
	maxBlock, maxGrid := check.Dim{MaxThreads, MaxThreads, maxBlockDepth}, check.Dim{maxGridWidth, maxGridHeight, maxGridHeight}
	if l.AMD {
		maxBlock[2] = MaxThreads
	}
	threads, static := min(MaxThreads, cmp.Or(l.Kernel.MaxThreads, MaxThreads)), l.Program.StaticShared(l.Kernel)
	switch {
	case !within(l.Block, maxBlock):
		return refuse("a block of %s threads is not between (1,1,1) and %s", l.Block, maxBlock)
	case !within(l.Grid, maxGrid):
		return refuse("a grid of %s blocks is not between (1,1,1) and %s", l.Grid, maxGrid)
	case l.Block.Count() > threads:
		return refuse("a block has %d threads, but %s allows %d", l.Block.Count(), l.Kernel.Name, threads)
	case static > l.staticSharedLimit():
		return refuse("%s has %d bytes of static shared memory; the most is %d", l.Kernel.Name, static, l.staticSharedLimit())
	case l.SharedBytes < 0 || l.SharedBytes > l.SharedLimit-static:
		return refuse("%s asks for %d static and %d dynamic bytes of shared memory; the most is %d in all",
			l.Kernel.Name, static, l.SharedBytes, l.SharedLimit)
	}
	return nil
}

func (l *Launch) staticSharedLimit() int {
	if l.AMD {
		return l.SharedLimit
	}
	return MaxStaticShared
}

// Run runs a launch to its end. The error is a [*ConfigurationError], the context's, or a failure
// of the simulator; with the context's, the result holds the blocks that had finished.
func Run(ctx context.Context, launch Launch) (*Result, error) {
	if err := launch.validate(); err != nil {
		return nil, err
	}
	launch.maxSteps = cmp.Or(launch.maxSteps, defaultSteps)
	workers := min(cmp.Or(launch.maxWorkers, runtime.GOMAXPROCS(0)), launch.Grid.Count())
	mutable := map[*memory.Region]bool{}
	var fetched []*memory.Region
	for {
		g := newGrid(&launch, workers, mutable)
		err := g.run(ctx)
		fetched = append(fetched, g.global.fetched...)
		completed := err == nil && !g.void && g.result.Ending == Completed
		if completed && launch.follow != nil && !g.result.usedContested {
			g.result.Findings.Soften(finding.Race, check.Unused)
		}
		if completed && launch.follow == nil && g.result.contest.MayBeHarmless() {
			launch.follow = &g.result.contest
		} else if err != nil || !g.void {
			g.result.Fetched, g.result.Written, g.result.Touches = fetched, g.global.writtenHostRegions(), g.global.touches()
			return &g.result, err
		}
		g.global.undo()
		if g.entangled {
			workers = 1
		}
	}
}

// At returns a finding at the kernel's first line.
func (l *Launch) At(rule finding.Rule, message string) finding.Finding {
	place := l.Program.Places[l.Kernel.Site]
	found := rule.At(place.File, place.Line, message)
	found.Subject = l.Kernel.Name
	return found
}
