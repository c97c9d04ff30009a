package machine

import (
	"encoding/binary"
	"errors"

	"github.com/owners/owners/sim/cuda/internal/alu"
	"github.com/owners/owners/sim/cuda/internal/check"
	"github.com/owners/owners/sim/cuda/internal/memory"
	"github.com/owners/owners/sim/cuda/internal/program"
	"github.com/owners/owners/sim/cuda/internal/ptx"
)

// access executes a load, a store or an atomic. A lane's faulty access is reported and left out,
// so that the kernel goes on to show its other faults.
func (w *warp) access(s *step) {
	b := w.block
	a := &b.access
	b.accessFrame, b.spread = s.frame, s.locate(&b.addresses)
	count := len(s.Dst)
	if s.Kind == program.Store {
		count = len(s.Src) - 1
	}
	*a = check.Access{Instruction: s.Instruction, Line: s.site(), Size: count * s.Type.Size(), Warp: w.index, Address: &b.addresses}
	var changed uint32
	for rest := s.list; len(rest) > 0 && !b.stopped; changed |= a.Changed {
		a.Changed = 0
		switch memory.SpaceOf(b.addresses[rest[0]]) {
		case ptx.Local:
			rest = w.accessLocal(s, rest)
		case ptx.Shared:
			rest = w.accessShared(s, rest)
		default:
			rest = w.accessGlobal(s, rest)
		}
	}
	if s.Mode != program.Plain && s.Mode != program.Accumulate && s.Kind != program.Store && changed == 0 {
		w.polls++
		b.polledGlobal = b.polledGlobal || w.polls >= maxPolls && a.Region != nil && a.Region.Space == ptx.Global
	}
}

// spread sums up the addresses of a warp's access.
type spread struct {
	lowest, highest uint64
	// bits has those that are set in any address.
	bits uint64
}

// locate computes each lane's address.
func (s *step) locate(addresses *alu.Lanes) spread {
	base, into, offset, width := s.at(s.Src[0])[:], addresses[:], s.Offset, uint64(1)<<s.addressWidth()-1
	lowest, highest, bits := ^uint64(0), uint64(0), uint64(0)
	for _, lane := range s.list {
		address := (base[lane%alu.WarpSize] + offset) & width
		into[lane%alu.WarpSize] = address
		lowest, highest, bits = min(lowest, address), max(highest, address), bits|address
	}
	return spread{lowest, highest, bits}
}

// addressWidth allows for a 32-bit register in an access to shared memory.
func (s *step) addressWidth() uint {
	if s.Space == ptx.Shared {
		return 32
	}
	return 64
}

// gather makes the access that of the lanes which fall, aligned, between two addresses of its
// region, and returns the others. If the first lane is not among them, it is refused.
func (w *warp) gather(s *step, lanes []uint8, low, high uint64) (rest []uint8) {
	b := w.block
	a, size := &b.access, uint64(b.access.Size)
	fits := func(lane uint8) bool {
		address := b.addresses[lane%alu.WarpSize]
		return address-low <= high-low-size && address&(size-1) == 0
	}
	if a.Lanes = nil; a.Region == nil || high < low+size || !check.Permitted(a) || !fits(lanes[0]) {
		w.refuse(s, lanes[0])
		return lanes[1:]
	}
	if all := b.spread; all.lowest >= low && all.highest <= high-size && all.bits&(size-1) == 0 {
		a.Lanes, a.Span = lanes, check.Span{Start: all.lowest, End: all.highest + size}
		return nil
	}
	a.Lanes, a.Span, rest = b.inside[:0], check.Span{Start: low, End: high}, b.outside[:0]
	for _, lane := range lanes {
		if fits(lane) {
			a.Lanes = append(a.Lanes, lane)
		} else {
			rest = append(rest, lane)
		}
	}
	return rest
}

func (w *warp) refuse(s *step, lane uint8) {
	w.block.log.Refuse(&w.block.access, lane)
	for _, dst := range s.Dst {
		s.at(dst)[lane] = 0
	}
	if s.Kind != program.Store {
		w.block.loaded(lane, ^uint32(0), w.block.undefined.Obtain(0, check.RefusedLoad, "", false, func() string { return "" }))
	}
}

func (w *warp) accessShared(s *step, lanes []uint8) (rest []uint8) {
	b := w.block
	a, v := &b.access, b.sharedAt(b.addresses[lanes[0]])
	if v == nil {
		a.Region = nil
		return w.gather(s, lanes, 0, 0)
	}
	a.Region, a.History = &v.Region, &v.history
	if rest = w.gather(s, lanes, v.Base, v.Base+uint64(v.Size)); a.Lanes != nil {
		b.complete(s)
		w.checkCopies(s, v)
	}
	return rest
}

func (w *warp) accessGlobal(s *step, lanes []uint8) (rest []uint8) {
	b := w.block
	a, first := &b.access, b.addresses[lanes[0]]
	region := b.grid.global.find(first)
	if a.Region, a.History = region, nil; region == nil {
		return w.gather(s, lanes, 0, 0)
	}
	origin := first / check.PageSize * check.PageSize
	rest = w.gather(s, lanes, max(region.Base, origin), min(region.Base+uint64(region.Size), origin+check.PageSize))
	switch {
	case a.Lanes == nil:
	case region.Space == ptx.Param:
		b.complete(s)
	default:
		b.completeGlobal(s, first)
	}
	return rest
}

func (b *block) completeGlobal(s *step, address uint64) {
	a, writes := &b.access, s.Kind != program.Load
	if a.Strong() && !b.hasTurn {
		if b.hasTurn = b.grid.awaitTurn(b.index); !b.hasTurn {
			b.stopped = true
			return
		}
	}
	v := b.open(a.Region, writes || a.Strong())
	if v == nil {
		return
	}
	if v.pages == nil {
		b.complete(s)
	} else {
		p := b.grid.global.lock(v, address, writes)
		defer p.Unlock()
		a.History = &p.history
		b.complete(s)
		b.withinMemory()
	}
	if v.footprint != nil {
		v.footprint.Add(a)
	}
}

// open returns a region's view, or nil after it has stopped the attempt.
func (b *block) open(region *memory.Region, mutates bool) *view {
	if v := b.views[region]; v != nil && (v.pages != nil || !mutates) {
		return v
	}
	v, err := b.grid.global.open(region, mutates)
	switch {
	case err == nil:
		b.views[region] = v
		return v
	case errors.Is(err, errInputWritten):
		b.grid.repeat(false)
	default:
		b.grid.halt(func() { b.grid.failure = err })
	}
	b.stopped = true
	return nil
}

// complete moves the bytes of the gathered access, and announces it.
func (b *block) complete(s *step) {
	a := &b.access
	a.Changed = s.transfer(a.Region.Data, a.Region.Base, a.Address, a.Lanes)
	for _, listener := range b.listeners {
		listener.Access(a)
	}
}

// transfer moves bytes between registers and a region's data. It returns the lanes that changed it.
func (s *step) transfer(data []byte, base uint64, address *alu.Lanes, lanes []uint8) (changed uint32) {
	size := s.Type.Size()
	if s.Kind == program.Load && s.Type.Class != ptx.Signed {
		for i, dst := range s.Dst {
			loadEach(s.at(dst), data[i*size:], base, address, lanes, size)
		}
		return 0
	}
	for _, lane := range lanes {
		if s.transferLane(data[address[lane%alu.WarpSize]-base:], lane%alu.WarpSize, size) {
			changed |= 1 << lane
		}
	}
	return changed
}

// loadEach has a loop of its own for words, which most loads are.
func loadEach(register *alu.Lanes, data []byte, base uint64, addresses *alu.Lanes, lanes []uint8, size int) {
	dst, address := register[:], addresses[:]
	if size != wordSize {
		for _, lane := range lanes {
			dst[lane%alu.WarpSize] = memory.Load(data[address[lane%alu.WarpSize]-base:], size)
		}
		return
	}
	for _, lane := range lanes {
		at := address[lane%alu.WarpSize] - base
		dst[lane%alu.WarpSize] = uint64(binary.LittleEndian.Uint32(data[at : at+wordSize : at+wordSize]))
	}
}

func (s *step) transferLane(data []byte, lane uint8, size int) (changed bool) {
	switch s.Kind {
	case program.Load:
		for i, dst := range s.Dst {
			value := memory.Load(data[i*size:], size)
			if s.Type.Class == ptx.Signed && !s.Type.Paired {
				value = s.Type.Extend(value)
			}
			s.own[dst][lane] = value
		}
	case program.Store:
		for i, src := range s.Src[1:] {
			changed = replace(data[i*size:], size, s.at(src)[lane]) || changed
		}
	default:
		old := memory.Load(data, size)
		changed = replace(data, size, s.Update(old, s.at(s.Src[1])[lane], s.at(s.Src[2])[lane]))
		s.own[s.Dst[0]][lane] = old
	}
	return changed
}

func replace(data []byte, size int, value uint64) (changed bool) {
	old := memory.Load(data, size)
	memory.Store(data, size, value)
	return (old^value)<<(uint(64-8*size)&63) != 0
}
