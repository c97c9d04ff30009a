package check

import "sort"

// Ledger lists what fences and atomics have published, within a block or across the grid.
//
// It puts all releases in one sequence, and a thread that acquires one learns all before it. That
// makes what a thread knows a single number. The price is that waiting on the wrong flag can pass
// for waiting on the right one; no correct program is ever accused.
type Ledger struct {
	length     uint32
	releasedAt map[uint64]uint32
	published  map[group][]entry
}

type groupKind uint8

const (
	oneThread groupKind = iota
	oneWarp
	wholeBlock
)

type group struct {
	block uint32
	kind  groupKind
	index int
}

// entry says that from this place in the ledger, a group's accesses before clock are visible.
type entry struct{ place, clock uint32 }

func (l *Ledger) publish(g group, clock uint32) {
	entries := l.published[g]
	if clock == 0 || len(entries) > 0 && entries[len(entries)-1].clock >= clock {
		return
	}
	if l.published == nil {
		l.published, l.releasedAt = map[group][]entry{}, map[uint64]uint32{}
	}
	l.length++
	l.published[g] = append(entries, entry{l.length, clock})
}

func (l *Ledger) releaseAt(address uint64) {
	if l.length > 0 {
		l.releasedAt[address] = l.length
	}
}

// covers reports whether an access is visible to a thread that knows the ledger up to a place.
func (l *Ledger) covers(prior stamp, known uint32) bool {
	if known == 0 {
		return false
	}
	for _, g := range []group{{prior.block, wholeBlock, 0}, {prior.block, oneWarp, prior.warp()}, {prior.block, oneThread, prior.thread()}} {
		entries := l.published[g]
		first := sort.Search(len(entries), func(i int) bool { return entries[i].clock > prior.clock })
		if first < len(entries) && entries[first].place <= known {
			return true
		}
	}
	return false
}
