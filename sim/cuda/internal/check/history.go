package check

import (
	"math/bits"

	"github.com/owners/owners/sim/cuda/internal/alu"
	"github.com/owners/owners/sim/cuda/internal/memory"
	"github.com/owners/owners/sim/cuda/internal/program"
)

// PageSize is the span of global memory that one History covers.
const PageSize = 4096

// stamp records one access. The zero stamp is no access.
type stamp struct {
	// block counts from 1.
	block, clock uint32
	// packed holds the thread, the flags and the site.
	packed uint32
}

const (
	stampSize     = 12
	threadBits    = 10
	strongFlag    = 1 << threadBits
	swapFlag      = strongFlag << 1
	blockWideFlag = strongFlag << 2
	pastL1Flag    = strongFlag << 3
	siteShift     = 32 - program.SiteBits
)

func (s stamp) thread() int        { return int(s.packed % (1 << threadBits)) }
func (s stamp) warp() int          { return s.thread() / alu.WarpSize }
func (s stamp) site() program.Site { return program.Site(s.packed >> siteShift) }

// distance is 0 for one thread, 1 within a warp, 2 within a block and 3 beyond.
func (s stamp) distance(other stamp) int {
	switch differing := (s.packed ^ other.packed) % (1 << threadBits); {
	case s.block != other.block:
		return 3
	case differing >= alu.WarpSize:
		return 2
	case differing != 0:
		return 1
	}
	return 0
}

// The accesses that a cell remembers. Of many readers it keeps the two furthest apart, since no
// later writer can be near to both.
const (
	lastWrite = iota
	lastStrongWrite
	firstReader
	secondReader
	slotCount
)

// History remembers the accesses to a shared variable or a page of global memory. Its cells are as
// wide as the narrowest access so far, and a slot takes memory only once it is used.
type History struct {
	origin   uint64
	size     int
	cellBits uint
	slots    [slotCount][]stamp
	backlog  backlog
	budget   *memory.Budget
}

// NewHistory covers size bytes from an address that is aligned for every access.
func NewHistory(origin uint64, size int, budget *memory.Budget) History {
	return History{origin: origin, size: size, cellBits: 4, budget: budget}
}

// Forget empties the history for another block.
func (h *History) Forget() {
	for _, stamps := range h.slots {
		clear(stamps)
	}
	h.backlog = backlog{reads: h.backlog.reads[:0]}
}

func (h *History) allocate() []stamp {
	cells := h.size>>h.cellBits + 1
	h.budget.Charge(cells * stampSize)
	return make([]stamp, cells)
}

func (h *History) slot(which int) []stamp {
	if h.slots[which] == nil {
		h.slots[which] = h.allocate()
	}
	return h.slots[which]
}

// fit splits the cells until none is wider than size.
func (h *History) fit(size int) {
	wanted := uint(bits.TrailingZeros(uint(size)))
	if wanted >= h.cellBits {
		return
	}
	split := h.cellBits - wanted
	h.cellBits = wanted
	for which, wide := range h.slots {
		if wide == nil {
			continue
		}
		narrow := h.allocate()
		for cell := range narrow {
			narrow[cell] = wide[cell>>split]
		}
		h.slots[which] = narrow
		h.budget.Charge(-len(wide) * stampSize)
	}
}

// addReaders records a warp's load.
func (h *History) addReaders(address *alu.Lanes, lanes []uint8, size int, warp stamp, settled horizon) {
	readers, origin, cellBits, cells := h.slot(firstReader), h.origin, h.cellBits&63, uint64(size)>>h.cellBits
	for _, lane := range lanes {
		now := warp
		now.packed |= uint32(lane)
		first := (address[lane%alu.WarpSize] - origin) >> cellBits
		for cell := first; cell < first+cells; cell++ {
			if reader := &readers[cell]; reader.block == 0 || settled.includes(*reader) || reader.distance(now) == 0 {
				*reader = now
			} else {
				h.addSecondReader(cell, now, settled)
			}
		}
	}
}

// addSecondReader records a read of a cell whose first reader is another thread, and is not settled.
func (h *History) addSecondReader(cell uint64, now stamp, settled horizon) {
	first, second := h.slots[firstReader][cell], &h.slot(secondReader)[cell]
	if second.block == 0 || settled.includes(*second) || first.distance(now) > first.distance(*second) {
		*second = now
	}
}
