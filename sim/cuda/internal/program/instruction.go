package program

import (
	"github.com/owners/owners/sim/cuda/internal/alu"
	"github.com/owners/owners/sim/cuda/internal/matrix"
	"github.com/owners/owners/sim/cuda/internal/ptx"
)

// Reg is a register of the current frame or, below zero, one of the program's constants.
type Reg int32

// Sink takes results that nobody reads. As a guard, it means that there is none.
const Sink Reg = 0

// Kind says what an instruction does, and so which of its fields are set.
type Kind uint8

// The kinds of instruction.
const (
	Compute       Kind = iota // Dst[0] = Run(Src...), for the opcode Name
	ReadSpecial               // Dst[0] = Special
	Checked                   // Dst[0] = Src[0], which Mode makes undefined where Src[1] is zero as a Type
	StackAddress              // Dst[0] = the object of Target bytes at Offset in the frame
	Load                      // Dst... = [Src[0]+Offset]
	Store                     // [Src[0]+Offset] = Src[1:]...
	Atomic                    // Dst[0] = [Src[0]+Offset], which becomes Update(it, Src[1], Src[2])
	Unwrite                   // the Src[1] bytes of a local variable at Src[0] count as unwritten
	Branch                    // to Target
	Call                      // Dst... = Src[0](Src[1:]...)
	Return                    // with Src...
	Exit                      // the thread ends
	Barrier                   // number Src[0], for Src[1] threads or all; Dst[0] reduces predicate Src[2]
	Collective                // among the lanes in Src[0]: Dst... = Mode(Src[1:]...)
	Fence                     // for the grid, unless BlockWide
	CommitCopies              // the asynchronous copies so far become a group
	WaitForCopies             // all groups but the newest Target finish
	Print                     // Dst[0] = vprintf(Src...)
	AssertFailed              // __assertfail(Src...)
	Trap                      // the launch ends
	Unsupported               // Name is not simulated
	Mark                      // the code that mark number Target stands for runs; it is no step
)

// Mode is the variant of a memory access, a barrier, a collective or a checked value.
type Mode uint8

// The modes.
const (
	Plain Mode = iota
	// Volatile accesses are atomic in global memory only; Relaxed ones are everywhere.
	Volatile
	Relaxed
	// Accumulate is an atomic that cannot be a wait for another thread, such as a maximum.
	Accumulate
	CompareAndSwap

	Arrive
	CountTrue
	AllTrue
	AnyTrue

	Uniform
	Ballot
	ShuffleUp
	ShuffleDown
	ShuffleXor
	ShuffleIndex
	MatchAny
	MatchAll
	Reduce
	// WholeMatrix computes Dst... = Matrix(Src[1:]...) from the registers of all lanes.
	WholeMatrix

	Unwritten
	DivisionByZero
)

// Special is a register that the machine provides.
type Special uint8

// The special registers. The first four have the axes x, y and z, at consecutive values.
const (
	ThreadIndex Special = 3 * iota
	BlockSize
	BlockIndex
	GridSize
	LaneIndex
	WarpIndex
	ActiveMask
	LanesBelow
	LanesUpTo
	LanesAbove
	LanesFrom
	ThisLane
	Processor
	Clock
	DynamicSharedSize
	Cooperative
)

// Instruction is one step of a warp.
type Instruction struct {
	Kind Kind
	Mode Mode
	// Lanes execute where Guard differs from Negated.
	Negated bool
	Guard   Reg
	Dst     []Reg
	Src     []Reg
	Run     alu.Func
	Target  int
	Site    Site

	Special Special
	Space   ptx.Space
	// Aligned barriers must be the same instruction for every thread.
	Aligned bool
	// BlockWide fences and atomics promise nothing to the threads of other blocks.
	BlockWide bool
	// PastL1 accesses go to the cache that all blocks share.
	PastL1 bool
	// Async stores are in flight until their thread waits for them.
	Async bool

	Type   ptx.Type
	Offset uint64
	Update alu.Update
	Flow   alu.Flow
	Matrix *matrix.Op
	Name   string

	isMove bool
}
