package check

import (
	"slices"

	"github.com/owners/owners/sim/cuda/internal/alu"
	"github.com/owners/owners/sim/cuda/internal/memory"
	"github.com/owners/owners/sim/cuda/internal/program"
)

// backlog puts off recording the reads of a shared variable. A tile is written, and after a barrier
// only read until the next one. Such reads race with nothing, and that barrier makes their record
// worthless. So they reach the history only if another access comes near them first.
type backlog struct {
	// barrier is the clock of the block barrier that everything else here follows.
	barrier       uint32
	written, read Span
	reads         []warpRead
}

// warpRead is a warp's load, with the order that held when it was made.
type warpRead struct {
	stamp   stamp
	settled horizon
	size    int
	count   int
	lanes   [alu.WarpSize]uint8
	address alu.Lanes
}

const (
	warpReadSize = 340
	maxBacklog   = 4096
)

// since forgets what came before a barrier.
func (b *backlog) since(barrier uint32) {
	if b.barrier != barrier {
		*b = backlog{barrier: barrier, reads: b.reads[:0]}
	}
}

func (b *backlog) add(a *Access, now stamp, settled horizon, budget *memory.Budget) {
	n := len(b.reads)
	if n == cap(b.reads) {
		b.reads = slices.Grow(b.reads, 1)
		budget.Charge((cap(b.reads) - n) * warpReadSize)
	}
	b.reads, b.read = b.reads[:n+1], b.read.union(a.Span)
	read := &b.reads[n]
	read.stamp, read.settled, read.size, read.address = now, settled, a.Size, *a.Address
	read.count = copy(read.lanes[:], a.Lanes)
}

// postpone puts a plain load of shared memory in the backlog, if no write can race with it. For any
// other access it returns false, with the history up to date where the access falls.
func (r *Races) postpone(a *Access, now stamp, plainLoad bool) bool {
	b := &a.History.backlog
	b.since(r.order.barrier)
	waits := plainLoad && !b.written.overlaps(a.Span)
	if !waits && b.read.overlaps(a.Span) || len(b.reads) == maxBacklog {
		for i := range b.reads {
			read := &b.reads[i]
			a.History.addReaders(&read.address, read.lanes[:read.count], read.size, read.stamp, read.settled)
		}
		b.reads, b.read = b.reads[:0], Span{}
	}
	if waits {
		b.add(a, now, r.order.settledFor(a.Warp), a.History.budget)
	} else if a.Kind != program.Load {
		b.written = b.written.union(a.Span)
	}
	return waits
}
