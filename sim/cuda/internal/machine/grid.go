package machine

import (
	"context"
	"fmt"
	"runtime/debug"
	"slices"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/owners/owners/sim/cuda/internal/check"
	"github.com/owners/owners/sim/cuda/internal/memory"
)

// maxResident is how many blocks may wait for later ones, which is more than any GPU holds at once.
const maxResident = 8192

// grid is one attempt at a launch.
type grid struct {
	*Launch
	workers int
	budget  *memory.Budget
	global  *globalMemory
	ledger  check.Ledger
	// halted tells every block to stop where it is.
	halted  atomic.Bool
	started atomic.Int64

	mu sync.Mutex
	// turn is signalled when retired grows or the grid halts.
	turn sync.Cond
	// retired is the number of blocks whose results are in; early holds those that must wait.
	retired int
	early   map[int]*Result
	result  Result
	// A void attempt must be made again: on one core, if its blocks are entangled.
	void, entangled bool
	failure         error
}

func newGrid(launch *Launch, workers int, mutable map[*memory.Region]bool) *grid {
	g := &grid{Launch: launch, workers: workers, budget: launch.Program.Device.Budget.Remainder(), early: map[int]*Result{}}
	g.global = newGlobalMemory(launch, g.budget, mutable)
	g.turn.L = &g.mu
	return g
}

func (g *grid) run(ctx context.Context) error {
	defer context.AfterFunc(ctx, func() { g.halt(func() {}) })()
	work := g.runSideBySide
	if g.workers == 1 {
		work = g.runInOrder
	}
	var group errgroup.Group
	for range g.workers {
		group.Go(func() (err error) {
			defer func() {
				if cause := recover(); cause != nil {
					err = fmt.Errorf("a bug in the PTX interpreter, not in the kernel: %v\n%s", cause, debug.Stack())
					g.halt(func() {})
				}
			}()
			work()
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	if g.failure != nil {
		return g.failure
	}
	return ctx.Err()
}

// halt stops every block, after record has noted the reason.
func (g *grid) halt(record func()) {
	g.mu.Lock()
	defer g.mu.Unlock()
	record()
	g.halted.Store(true)
	g.turn.Broadcast()
}

// repeat voids the attempt.
func (g *grid) repeat(entangled bool) {
	g.halt(func() { g.void, g.entangled = true, g.entangled || entangled })
}

// nextBlock hands out the blocks in order.
func (g *grid) nextBlock() (index int, ok bool) {
	index = int(g.started.Add(1) - 1)
	return index, index < g.Grid.Count() && !g.halted.Load()
}

func (g *grid) runSideBySide() {
	b := newBlock(g)
	for index, ok := g.nextBlock(); ok; index, ok = g.nextBlock() {
		b.begin(index)
		if !b.run() {
			g.repeat(true) // It waits for another block, which may not have started.
			return
		}
		g.retire(index, b.result())
	}
}

// runInOrder sets aside a block that waits for others, and returns to it when one has finished or
// all have started.
func (g *grid) runInOrder() {
	var waiting, spare []*block
	advance := func(b *block) (finished bool) {
		if finished = b.run(); finished {
			g.retire(g.retired, b.result())
			spare = append(spare, b)
		}
		return finished
	}
	for !g.halted.Load() && g.retired < g.Grid.Count() {
		for len(waiting) < maxResident {
			index, ok := g.nextBlock()
			if !ok {
				break
			}
			if len(spare) == 0 {
				spare = append(spare, newBlock(g))
			}
			b := spare[len(spare)-1]
			spare = spare[:len(spare)-1]
			if b.begin(index); advance(b) {
				break
			}
			waiting = append(waiting, b)
		}
		waiting = slices.DeleteFunc(waiting, advance)
	}
}

// retire adds results in the order of their blocks. The first block that fails ends the launch.
func (g *grid) retire(index int, result *Result) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.early[index] = result
	for g.early[g.retired] != nil && !g.halted.Load() {
		g.result.add(g.early[g.retired])
		delete(g.early, g.retired)
		g.retired++
		g.halted.Store(g.result.Ending != Completed)
	}
	g.turn.Broadcast()
}

// awaitTurn returns true once every block before this one has finished.
func (g *grid) awaitTurn(index int) bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	for g.retired < index && !g.halted.Load() {
		g.turn.Wait()
	}
	return !g.halted.Load()
}
