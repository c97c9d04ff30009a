// Package check watches a block run. The machine announces accesses and synchronisation, and each
// check is a listener of its own.
package check

import (
	"github.com/owners/owners/sim/cuda/internal/alu"
	"github.com/owners/owners/sim/cuda/internal/memory"
	"github.com/owners/owners/sim/cuda/internal/program"
	"github.com/owners/owners/sim/cuda/internal/ptx"
)

// Listener follows one block.
type Listener interface {
	// Access comes after the bytes have moved.
	Access(*Access)
	Sync(Sync)
}

// Access is a warp's load, store or atomic, for those of its lanes that fall inside one region
// and, in global memory, one page.
type Access struct {
	*program.Instruction
	// Line is the instruction's site, or its caller's if it is not in the user's source.
	Line program.Site
	// Size is the number of bytes for each lane.
	Size    int
	Warp    int
	Lanes   []uint8
	Address *alu.Lanes
	// Span lies in the region, and holds every byte of the access.
	Span   Span
	Region *memory.Region
	// History is nil for memory that the launch does not write.
	History *History
	// Changed has the lanes whose store altered the memory.
	Changed uint32
}

// Span is the addresses from Start up to End. The zero Span has none.
type Span struct{ Start, End uint64 }

func (s Span) overlaps(other Span) bool { return s.Start < other.End && other.Start < s.End }

func (s Span) union(other Span) Span {
	if s.End == 0 {
		return other
	}
	return Span{min(s.Start, other.Start), max(s.End, other.End)}
}

// Strong reports whether the access is one that threads may make at the same time. A volatile
// access to shared memory is not: it is the mark of code that counts on lanes running in step.
func (a *Access) Strong() bool {
	return a.Mode != program.Plain && (a.Mode != program.Volatile || a.Region.Space != ptx.Shared)
}

func (a *Access) thread(lane uint8) int { return a.Warp*alu.WarpSize + int(lane) }

// Verb reads like "writes".
func (a *Access) Verb() string {
	switch a.Kind {
	case program.Load:
		return "reads"
	case program.Store:
		return "writes"
	}
	return "atomically updates"
}

// SyncKind is a way for threads to order their accesses.
type SyncKind uint8

// The kinds of synchronisation.
const (
	BlockBarrier SyncKind = iota // every thread has met
	NamedBarrier                 // the warps in To have waited for those in From
	WarpMeeting                  // the lanes of Warp in From have met
	BlockFence                   // by the lanes of Warp in From
	GridFence                    // likewise
)

// Sync is one act of synchronisation.
type Sync struct {
	Kind     SyncKind
	Warp     int
	From, To uint32
}
