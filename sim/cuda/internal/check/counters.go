package check

import (
	"math/bits"
	"slices"

	"github.com/owners/owners/sim/cuda/internal/alu"
	"github.com/owners/owners/sim/cuda/internal/program"
	"github.com/owners/owners/sim/cuda/internal/ptx"
)

const (
	sectorSize = 32
	banks      = 32
	bankWidth  = 4
)

// The counters. Those of one space are in the order of load, store and atomic.
const (
	globalLoads = iota
	globalStores
	globalAtomics
	sharedLoads
	sharedStores
	sharedAtomics
	sectors
	bankConflicts
	barriers
	counterCount
)

var counterNames = [counterCount]string{
	"global_loads", "global_stores", "global_atomics", "shared_loads", "shared_stores", "shared_atomics",
	"sectors", "bank_conflicts", "barriers",
}

// Counters counts the work of a block, or of many.
type Counters [counterCount]int64

// Add adds another's counts.
func (c *Counters) Add(other *Counters) {
	for i, n := range other {
		c[i] += n
	}
}

// ByName returns every counter, zeros included.
func (c *Counters) ByName() map[string]int64 {
	named := map[string]int64{}
	for i, name := range counterNames {
		named[name] = c[i]
	}
	return named
}

// Access implements [Listener].
func (c *Counters) Access(a *Access) {
	switch kind := int(a.Kind - program.Load); a.Region.Space {
	case ptx.Global:
		c[globalLoads+kind] += int64(len(a.Lanes))
		c[sectors] += countSectors(a)
	case ptx.Shared:
		c[sharedLoads+kind] += int64(len(a.Lanes))
		c[bankConflicts] += countConflicts(a)
	}
}

// Sync implements [Listener].
func (c *Counters) Sync(s Sync) {
	if s.Kind == BlockBarrier || s.Kind == NamedBarrier {
		c[barriers]++
	}
}

func countSectors(a *Access) int64 {
	var touched [PageSize / sectorSize / 64]uint64
	for _, lane := range a.Lanes {
		sector := a.Address[lane%alu.WarpSize] % PageSize / sectorSize
		touched[sector/64] |= 1 << (sector % 64)
	}
	return int64(bits.OnesCount64(touched[0]) + bits.OnesCount64(touched[1]))
}

// countConflicts counts the extra passes of a request. The banks serve 128 bytes a pass, so 8-byte
// accesses go a half-warp at a time and 16-byte ones a quarter.
func countConflicts(a *Access) int64 {
	unit := max(a.Size, bankWidth)
	if a.Span.End-a.Span.Start&^(bankWidth-1) <= banks*bankWidth {
		return 0 // No two of its words are in one bank.
	}
	perPass := banks * bankWidth / unit
	var extra int64
	for lanes := a.Lanes; len(lanes) > 0; {
		n := len(lanes)
		if perPass < alu.WarpSize {
			n, _ = slices.BinarySearch(lanes, uint8((int(lanes[0])/perPass+1)*perPass))
		}
		extra += extraPasses(a.Address, lanes[:n], uint(bits.TrailingZeros(uint(unit))), uint64(perPass-1))
		lanes = lanes[n:]
	}
	return extra
}

// extraPasses is one less than the most distinct units that any bank must serve.
func extraPasses(address *alu.Lanes, lanes []uint8, unitBits uint, bankMask uint64) int64 {
	var (
		serving [banks]uint32
		clashes bool
	)
	for _, lane := range lanes {
		unit := address[lane%alu.WarpSize] >> (unitBits & 63)
		bank := &serving[unit&bankMask%banks]
		if *bank != 0 && *bank != uint32(unit) {
			clashes = true
			break
		}
		*bank = uint32(unit)
	}
	if !clashes {
		return 0
	}
	var (
		load [banks]int64
		seen = make([]uint64, 0, alu.WarpSize)
	)
	for _, lane := range lanes {
		if unit := address[lane] >> unitBits; !slices.Contains(seen, unit) {
			seen = append(seen, unit)
			load[unit&bankMask]++
		}
	}
	return slices.Max(load[:]) - 1
}
