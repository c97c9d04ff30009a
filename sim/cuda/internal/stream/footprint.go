package stream

import (
	"math/bits"
	"sync/atomic"

	"github.com/owners/owners/sim/cuda/internal/alu"
	"github.com/owners/owners/sim/cuda/internal/check"
	"github.com/owners/owners/sim/cuda/internal/memory"
	"github.com/owners/owners/sim/cuda/internal/program"
)

// PageSize is the span of memory that one [Touch] covers.
const PageSize = check.PageSize

// Kind is a way to access memory.
type Kind uint8

// The kinds. A Rewrite stores what was there already, and strong accesses are atomic or volatile.
const (
	Read Kind = iota
	StrongRead
	Write
	Rewrite
	StrongWrite
	kindCount
)

func (k Kind) writes() bool { return k >= Write }
func (k Kind) strong() bool { return k == StrongRead || k == StrongWrite }

// byteSet has a bit for each byte of a page. It is not changed once it is in a Touch.
type byteSet [PageSize / 64]uint64

func bytesBetween(start, end uint64) *byteSet {
	var set byteSet
	for start < end {
		n := min(end-start, 64-start%64)
		set[start/64] |= (1<<n - 1) << (start % 64)
		start += n
	}
	return &set
}

var wholePage = bytesBetween(0, PageSize)

// firstShared returns the first byte that is in both sets.
func (s *byteSet) firstShared(other *byteSet) (offset uint64, ok bool) {
	for i := range s {
		if both := s[i] & other[i]; both != 0 {
			return uint64(64*i + bits.TrailingZeros64(both)), true
		}
	}
	return 0, false
}

// without returns nil for the empty set. It takes nil for that too.
func (s *byteSet) without(other *byteSet) *byteSet {
	if s == nil || other == wholePage {
		return nil
	}
	var rest byteSet
	for i := range s {
		rest[i] = s[i] &^ other[i]
	}
	if rest == (byteSet{}) {
		return nil
	}
	return &rest
}

// Touch is the bytes of one page of a region that an operation accesses in one way.
type Touch struct {
	region *memory.Region
	page   uint64
	kind   Kind
	bytes  *byteSet
}

// Range returns the touches of a copy or a fill.
func Range(region *memory.Region, kind Kind, address uint64, size int) []Touch {
	var touches []Touch
	for end := address + uint64(size); address < end; {
		page, bytes := address/PageSize, wholePage
		stop := min(end, (page+1)*PageSize)
		if stop-address < PageSize {
			bytes = bytesBetween(address%PageSize, stop-page*PageSize)
		}
		touches, address = append(touches, Touch{region, page, kind, bytes}), stop
	}
	return touches
}

// Footprint collects a kernel's accesses to one region. Add is safe for concurrent use.
type Footprint struct {
	region *memory.Region
	pages  [][kindCount]atomic.Pointer[byteSet]
}

// NewFootprint returns one with no accesses.
func NewFootprint(region *memory.Region) *Footprint {
	return &Footprint{region, make([][kindCount]atomic.Pointer[byteSet], region.Size/PageSize+2)}
}

// Add takes in an access that has been made.
func (f *Footprint) Add(a *check.Access) {
	const everyLane = ^uint32(0)
	switch strong := a.Strong(); {
	case a.Kind == program.Load && !strong:
		f.add(a, Read, everyLane)
	case a.Kind == program.Load:
		f.add(a, StrongRead, everyLane)
	case !strong:
		f.add(a, Write, a.Changed)
		f.add(a, Rewrite, ^a.Changed)
	default:
		f.add(a, StrongWrite, everyLane)
		if a.Kind == program.Atomic && a.Mode != program.Accumulate {
			f.add(a, StrongRead, everyLane)
		}
	}
}

func (f *Footprint) add(a *check.Access, kind Kind, lanes uint32) {
	// Neighbouring lanes mostly fall in one word of the set, which is then written once.
	var index, word uint64
	for _, lane := range a.Lanes {
		if lanes>>lane&1 == 0 {
			continue
		}
		address := a.Address[lane%alu.WarpSize]
		if address/64 != index {
			f.addWord(kind, index, word)
			index, word = address/64, 0
		}
		word |= (1<<a.Size - 1) << (address % 64)
	}
	f.addWord(kind, index, word)
}

// AddElement takes in an aligned access of up to 16 bytes.
func (f *Footprint) AddElement(kind Kind, address uint64, size int) {
	f.addWord(kind, address/64, (1<<size-1)<<(address%64))
}

// addWord takes in some of the 64 bytes at the address 64*index.
func (f *Footprint) addWord(kind Kind, index, bytes uint64) {
	if bytes == 0 {
		return
	}
	slot := &f.pages[index*64/PageSize-f.region.Base/PageSize][kind]
	if slot.Load() == nil {
		slot.CompareAndSwap(nil, new(byteSet))
	}
	if stored := &slot.Load()[index%(PageSize/64)]; atomic.LoadUint64(stored)&bytes != bytes {
		atomic.OrUint64(stored, bytes)
	}
}

// Touches returns the accesses, in the order of their addresses.
func (f *Footprint) Touches() []Touch {
	var touches []Touch
	for i := range f.pages {
		for kind := range kindCount {
			if bytes := f.pages[i][kind].Load(); bytes != nil {
				touches = append(touches, Touch{f.region, f.region.Base/PageSize + uint64(i), kind, bytes})
			}
		}
	}
	return touches
}
