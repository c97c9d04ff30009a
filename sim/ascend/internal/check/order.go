package check

import (
	"fmt"
	"slices"

	"github.com/owners/owners/sim/ascend/internal/trace"
)

// scalarLoads is the lane of the scalar unit's reads. Unlike its stores they are done before the
// next instruction is issued, so they cannot share its lane. No instruction runs on pipe ALL.
const scalarLoads = trace.All

// epochs holds, for each lane of a core, a number that grows whenever the lane's work is published.
type epochs [trace.PipeCount]uint32

func (e *epochs) join(other *epochs) {
	for lane, epoch := range other {
		e[lane] = max(e[lane], epoch)
	}
}

// horizon holds what is known to be done on each core. It never changes, so clocks share it, and
// ordering two pipes does not cost more with more cores.
type horizon struct{ cores []epochs }

func joined(a, b *horizon) *horizon {
	if a == nil || b == nil || a == b {
		if a == nil {
			return b
		}
		return a
	}
	both := &horizon{slices.Clone(a.cores)}
	for core := range b.cores {
		both.add(core, &b.cores[core])
	}
	if slices.Equal(both.cores, b.cores) {
		return b
	}
	if slices.Equal(both.cores, a.cores) {
		return a
	}
	return both
}

// add is only for a horizon that is not shared yet.
func (h *horizon) add(core int, done *epochs) {
	if core >= len(h.cores) {
		h.cores = append(h.cores, make([]epochs, core+1-len(h.cores))...)
	}
	h.cores[core].join(done)
}

// clock is what is known to be done, on its own core and on the others.
type clock struct {
	own    epochs
	others *horizon
}

func (c *clock) join(other *clock) {
	c.own.join(&other.own)
	c.others = joined(c.others, other.others)
}

type core struct {
	index, block int
	cube         bool
	// now is the epoch of each lane's next instruction, and pipes what each pipe's next one comes after.
	now    epochs
	pipes  [trace.PipeCount]clock
	tokens map[uint32]*clock
}

// String gives the number that GetBlockIdx returns on the core.
func (c *core) String() string {
	if c.cube {
		return fmt.Sprintf("cube core %d", c.block)
	}
	return fmt.Sprintf("core %d", c.index)
}

// order keeps the happens-before relation of one launch, as vector clocks.
type order struct {
	cores   map[int]*core
	current *core
	shared  map[uint32]*horizon
}

func newOrder() *order {
	o := &order{cores: map[int]*core{}, shared: map[uint32]*horizon{}}
	o.switchTo(trace.Switch{})
	return o
}

func (o *order) switchTo(next trace.Switch) {
	index := next.Core
	if o.cores[index] == nil {
		fresh := &core{index: index, block: next.Block, cube: next.Cube, tokens: map[uint32]*clock{}}
		for lane := range fresh.now {
			fresh.now[lane] = 1
		}
		o.cores[index] = fresh
	}
	o.current = o.cores[index]
}

// publish returns all that is done once a pipe has drained.
func (c *core) publish(pipe trace.Pipe) clock {
	var done clock
	for lane := range trace.PipeCount {
		if pipe == trace.All || lane == pipe || lane == scalarLoads {
			done.join(&c.pipes[lane])
			done.own[lane] = c.now[lane]
			c.now[lane]++
		}
	}
	return done
}

// await makes a pipe wait. The scalar unit issues every instruction, so all pipes wait with it.
func (c *core) await(pipe trace.Pipe, done *clock) {
	if pipe != trace.S && pipe != trace.All {
		c.pipes[pipe].join(done)
		return
	}
	for lane := range c.pipes {
		c.pipes[lane].join(done)
	}
}

// pass is a flag that is set on one pipe and at once awaited on another.
func (c *core) pass(from, to trace.Pipe) {
	done := c.publish(from)
	c.await(to, &done)
}

func (o *order) release(event *trace.Release) {
	c := o.current
	done := c.publish(event.Pipe)
	if event.Shared {
		own := &horizon{}
		own.add(c.index, &done.own)
		o.shared[event.Token] = joined(o.shared[event.Token], joined(done.others, own))
	} else if token := c.tokens[event.Token]; token != nil {
		token.join(&done)
	} else {
		c.tokens[event.Token] = new(done)
	}
}

func (o *order) acquire(event *trace.Acquire) {
	c := o.current
	if !event.Shared {
		if token := c.tokens[event.Token]; token != nil {
			c.await(event.Pipe, token)
		}
		return
	}
	done := clock{others: o.shared[event.Token]}
	if done.others != nil && c.index < len(done.others.cores) {
		done.own = done.others.cores[c.index]
	}
	c.await(event.Pipe, &done)
}

// after reports whether the pipe's next instruction on the current core comes after an access.
func (o *order) after(pipe trace.Pipe, earlier *visit) bool {
	known := &o.current.pipes[pipe]
	if int(earlier.core) == o.current.index {
		return earlier.lane == scalarLoads || known.own[earlier.lane] >= earlier.epoch
	}
	return known.others != nil && int(earlier.core) < len(known.others.cores) &&
		known.others.cores[earlier.core][earlier.lane] >= earlier.epoch
}
