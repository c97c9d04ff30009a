package check

import (
	"fmt"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/sim/cuda/internal/alu"
	"github.com/owners/owners/sim/cuda/internal/memory"
	"github.com/owners/owners/sim/cuda/internal/program"
	"github.com/owners/owners/sim/cuda/internal/ptx"
)

// Races finds two accesses to the same bytes, one of them a write, with no order between them.
type Races struct {
	Log *Log
	// Neighbour is called when an access meets one by another block, which wrote or only read. It
	// returns false if blocks that run side by side may have met in the wrong order.
	Neighbour func(block int, wrote bool) bool
	// InStep, if set, takes the place of a finding where volatile accesses count on a wavefront's order.
	InStep func(program.Site)
	// Found has the block's races. Follow, if set, has those of an earlier run, and Loaded is told who reads their bytes.
	Found  Contest
	Follow *Contest
	Loaded func(lane uint8, bytes uint32, from Origins)

	order order
}

// Begin starts on the block that the log is for. The ledger is the grid's.
func (r *Races) Begin(warps int, ledger *Ledger) {
	r.Found = Contest{}
	r.order = order{
		block: uint32(r.Log.Index + 1), warps: append(r.order.warps[:0], make([]warpOrder, warps)...),
		ledgers: [2]*Ledger{blockScope: {}, gridScope: ledger},
	}
}

// Sync implements [Listener].
func (r *Races) Sync(s Sync) { r.order.synchronize(s) }

// Access implements [Listener].
func (r *Races) Access(a *Access) {
	h := a.History
	if h == nil {
		return
	}
	h.fit(a.Size)
	now := stamp{r.order.block, r.order.clock, uint32(a.Line)<<siteShift | uint32(a.Warp*alu.WarpSize)}
	strong := a.Strong()
	if strong {
		now.packed |= strongFlag
	}
	if a.Mode == program.CompareAndSwap {
		now.packed |= swapFlag
	}
	if a.BlockWide {
		now.packed |= blockWideFlag
	}
	if a.PastL1 {
		now.packed |= pastL1Flag
	}
	if a.Kind == program.Load && r.Follow != nil {
		r.followContested(a, now)
	}
	plainLoad := a.Kind == program.Load && !strong
	if a.Region.Space == ptx.Shared && r.postpone(a, now, plainLoad) {
		return
	}
	if plainLoad {
		r.read(a, a.Lanes, now)
		return
	}
	for i, lane := range a.Lanes {
		if strong && a.Kind != program.Store {
			r.order.acquire(a, lane)
		}
		if a.Kind == program.Load {
			r.read(a, a.Lanes[i:i+1], now)
			continue
		}
		r.write(a, lane, now)
		if strong {
			r.order.release(a, lane)
		}
	}
}

func (r *Races) read(a *Access, lanes []uint8, warp stamp) {
	h, settled := a.History, r.order.settledFor(a.Warp)
	writes, hasStrong := h.slots[lastWrite], h.slots[lastStrongWrite] != nil
	origin, cellBits, cells := h.origin, h.cellBits&63, uint64(a.Size)>>h.cellBits
	for _, lane := range lanes {
		now, raced := warp, false
		now.packed |= uint32(lane)
		first := (a.Address[lane%alu.WarpSize] - origin) >> cellBits
		for cell := first; cell < first+cells; cell++ {
			if hasStrong || writes != nil && !settled.includes(writes[cell]) {
				raced = r.readAfterWrites(a, now, cell, raced)
			}
		}
	}
	h.addReaders(a.Address, lanes, a.Size, warp, settled)
}

// readAfterWrites checks a read against a cell's writes. A lane is reported once for all its cells.
func (r *Races) readAfterWrites(a *Access, now stamp, cell uint64, raced bool) bool {
	for _, stamps := range a.History.slots[:firstReader] {
		switch {
		case stamps == nil:
		// A plain read may take a first guess for a loop of compare-and-swap.
		case raced || stamps[cell].packed&swapFlag != 0:
			r.meets(stamps[cell], now, true)
		default:
			raced = r.conflict(a, now, stamps[cell], true)
		}
	}
	return raced
}

func (r *Races) write(a *Access, lane uint8, now stamp) {
	h, strong := a.History, now.packed&strongFlag != 0
	now.packed |= uint32(lane)
	target := lastWrite
	if strong {
		target = lastStrongWrite
	}
	h.slot(target)
	settled := r.order.settledFor(a.Warp)
	sameValue, raced := a.Kind == program.Store && a.Changed>>lane&1 == 0, false
	first := (a.Address[lane%alu.WarpSize] - h.origin) >> h.cellBits
	for cell := first; cell < first+uint64(a.Size)>>h.cellBits; cell++ {
		for which, stamps := range &h.slots {
			if stamps == nil || stamps[cell].block == 0 {
				continue
			}
			prior, wrote := stamps[cell], which < firstReader
			switch {
			case settled.includes(prior):
			case which == lastWrite && sameValue, !wrote && now.packed&swapFlag != 0:
				r.meets(prior, now, wrote)
			case !raced:
				raced = r.conflict(a, now, prior, wrote)
			case r.meets(prior, now, wrote) && wrote && !r.order.precedes(prior, now.thread()):
				r.Found.Harmful = true
			}
			if !strong {
				stamps[cell] = stamp{}
			}
		}
		h.slots[target][cell] = now
	}
}

// FinishWrite dates an asynchronous write to shared memory, which was checked when it began, to the present.
func (r *Races) FinishWrite(h *History, offset, size, thread int, site program.Site) {
	now := stamp{r.order.block, r.order.clock, uint32(site)<<siteShift | uint32(thread)}
	memory.Fill(h.slot(lastWrite)[offset>>h.cellBits:][:size>>h.cellBits], now)
	h.backlog.since(r.order.barrier)
	h.backlog.written = h.backlog.written.union(Span{h.origin + uint64(offset), h.origin + uint64(offset+size)})
}

// meets reports whether there was an earlier access that needs an order with this one and that
// can be judged. Two strong accesses need none, if each is in the scope of the other.
func (r *Races) meets(prior, now stamp, wrote bool) bool {
	inScope := prior.block == now.block || (prior.packed|now.packed)&blockWideFlag == 0
	if prior.block == 0 || inScope && prior.packed&now.packed&strongFlag != 0 {
		return false
	}
	return prior.block == now.block || r.Neighbour(int(prior.block-1), wrote)
}

// conflict reports a race with an earlier access, if there is one.
func (r *Races) conflict(a *Access, now, prior stamp, wrote bool) bool {
	if !r.meets(prior, now, wrote) || r.order.precedes(prior, now.thread()) {
		return false
	}
	// Before PTX had relaxed accesses, this was how one block polled another. CUB's scans still do it.
	if prior.block != now.block && prior.packed&now.packed&pastL1Flag != 0 && (!wrote || a.Kind == program.Load) {
		return false
	}
	const wavefront = 64
	if r.InStep != nil && a.Mode == program.Volatile && prior.block == now.block && prior.thread()/wavefront == now.thread()/wavefront {
		r.InStep(a.Line)
	} else {
		r.report(a, now, prior, wrote)
		r.contest(a, now, prior, wrote)
	}
	return true
}

var missingOrders = [...]string{
	1: "with no __syncwarp or barrier between them",
	2: "with no barrier between them",
	3: "and nothing orders the two blocks",
}

func (r *Races) report(a *Access, now, prior stamp, wrote bool) {
	log := r.Log
	log.Report(Fault{Rule: finding.Race, Site: a.Line, Other: prior.site(), Subject: a.Region.Name}, func(f *finding.Finding) {
		other, verb := log.threadOf(int(prior.block-1), prior.thread()), "reads"
		if wrote {
			verb = "writes"
		}
		offset := a.Address[now.thread()%alu.WarpSize] - a.Region.Base
		f.Message = fmt.Sprintf("%s %s offset %d of %s, which %s %s, %s",
			log.Thread(now.thread()), a.Verb(), offset, a.Region.Name, other, verb, missingOrders[prior.distance(now)])
		f.Related = log.Related(prior.site(), fmt.Sprintf("%s %s it here", other, verb))
	})
}
