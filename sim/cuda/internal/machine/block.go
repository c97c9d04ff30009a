package machine

import (
	"fmt"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/sim/cuda/internal/alu"
	"github.com/owners/owners/sim/cuda/internal/check"
	"github.com/owners/owners/sim/cuda/internal/memory"
	"github.com/owners/owners/sim/cuda/internal/program"
)

// idleRounds is how often a block's warps may all be found waiting on memory, before the block
// makes way for others.
const idleRounds = 64

// block runs one block after another, keeping its memory between them.
type block struct {
	grid   *grid
	warps  []warp
	shared []*sharedVariable
	views  map[*memory.Region]*view
	// tainted has the undefined values that threads have stored in shared and local memory.
	tainted map[word]taint
	// marked has the marks that this block, or one before it in the same memory, has passed.
	marked []bool

	log       check.Log
	undefined check.Undefined
	races     check.Races
	counters  check.Counters
	listeners []check.Listener

	blockState
	// operands, access and the arrays behind it are scratch space for one instruction.
	operands          alu.Operands
	access            check.Access
	addresses         alu.Lanes
	spread            spread
	accessFrame       *frame
	undefinedOperands alu.Operands
	fragments         []alu.Lanes
	inside, outside   [alu.WarpSize]uint8
	// running and guarded hold the lists of lanes that execute.
	running, guarded [alu.WarpSize]uint8
}

// blockState is what each block starts afresh.
type blockState struct {
	index    int
	steps    int
	barriers [barrierCount]barrier
	// hasTurn is set once all the blocks before this one have finished.
	hasTurn bool
	// stopped ends the block at once; an Ending alone lets its other threads finish.
	stopped bool
	// polledGlobal is set when a thread has read global memory as if waiting for a change.
	polledGlobal bool
	// following is set once the block has an undefined value.
	following bool
	outcome   Result
}

func newBlock(g *grid) *block {
	b := &block{
		grid: g, tainted: map[word]taint{}, views: map[*memory.Region]*view{}, shared: make([]*sharedVariable, len(g.Program.Shared)),
		warps:  make([]warp, (g.Block.Count()+alu.WarpSize-1)/alu.WarpSize),
		marked: make([]bool, g.Program.Marks),
		log:    check.Log{Places: g.Program.Places, Grid: g.Grid, Block: g.Block},
	}
	b.races = check.Races{Log: &b.log, Neighbour: b.neighbour, Follow: g.follow, Loaded: b.loaded}
	if g.AMD {
		b.races.InStep = b.refuseLockstep
	}
	b.undefined = check.Undefined{Log: &b.log, Loaded: b.loaded}
	b.listeners = []check.Listener{&b.undefined, &b.races, &b.counters}
	for i := range b.operands.Src {
		b.operands.Src[i] = &b.addresses
	}
	for i := range b.warps {
		b.warps[i].create(b, i)
	}
	return b
}

func (b *block) begin(index int) {
	b.blockState = blockState{index: index, hasTurn: b.grid.workers == 1}
	b.log.Index, b.log.Findings, b.counters = index, check.Findings{}, check.Counters{}
	clear(b.tainted)
	b.races.Begin(len(b.warps), &b.grid.ledger)
	for _, v := range b.shared {
		if v != nil {
			v.used = false
		}
	}
	for i := range b.warps {
		b.warps[i].begin()
	}
}

// run gives each warp its turn until it must wait. It returns false if the block is waiting for
// another one, and should be run again later.
func (b *block) run() bool {
	for idle := 0; idle < idleRounds; {
		var live, ready bool
		for i := range b.warps {
			if b.stopped {
				return true
			}
			b.warps[i].run()
		}
		for i := range b.warps {
			live, ready = live || b.warps[i].live != 0, ready || b.warps[i].ready()
		}
		switch {
		case !live || b.stopped:
			return true
		case !ready:
			b.breakStall()
		case b.polledGlobal:
			b.polledGlobal, idle = false, idle+1
		}
	}
	return false
}

func (b *block) result() *Result {
	b.undefined.End()
	result := b.outcome
	result.Findings, result.Counters = b.log.Findings, b.counters
	result.contest, result.usedContested = b.races.Found, b.undefined.UsedContested
	return &result
}

func (b *block) announce(s check.Sync) {
	for _, listener := range b.listeners {
		listener.Sync(s)
	}
}

// stop ends the launch with a finding.
func (b *block) stop(ending Ending, rule finding.Rule, site program.Site, message string) {
	b.log.Report(check.Fault{Rule: rule, Site: site, Subject: b.grid.Kernel.Name}, func(f *finding.Finding) { f.Message = message })
	b.outcome.Ending, b.stopped = ending, true
}

// lack ends the launch at something that is not simulated.
func (b *block) lack(site program.Site, name string) {
	if !b.stopped {
		b.outcome.Missing = append(b.outcome.Missing, name)
		b.stop(Abandoned, finding.Unsupported, site, name+" is not simulated")
	}
}

func (b *block) refuseLockstep(site program.Site) {
	b.lack(site, "running a wavefront's threads in step")
}

// withinMemory stops the launch if it has outgrown the memory limit.
func (b *block) withinMemory() bool {
	if b.grid.budget.Left() < 0 && !b.stopped {
		b.stop(Abandoned, finding.Crash, b.grid.Kernel.Site, fmt.Sprintf(
			"%s and the checks on it need more than the memory limit of %d MB", b.grid.Kernel.Name, b.grid.Program.Device.Budget.Limit()>>20))
	}
	return !b.stopped
}

// neighbour accepts a meeting with another block's access only if it would be the same on one core.
// Readers leave no complete record, so meeting one is never known to be.
func (b *block) neighbour(other int, wrote bool) bool {
	if b.grid.workers == 1 || b.hasTurn && wrote && other < b.index {
		return true
	}
	b.stopped = true
	b.grid.repeat(true)
	return false
}
