// Package trace reads what a simulated program did, as a stream of events.
package trace

import (
	"iter"
	"strings"

	"github.com/owners/owners/finding"
)

// Pipe is one of a core's instruction queues.
type Pipe uint8

// The pipes, numbered as pipe_t. All stands for every pipe in a barrier.
const (
	S Pipe = iota
	V
	M
	MTE1
	MTE2
	MTE3
	All
	FIX
	PipeCount
)

func (p Pipe) String() string { return pipeNames[p] }

// Label is a name at a line of source. File is as the compiler saw it.
type Label struct {
	Name string
	File string
	Line int
}

// InCode is the File of a call through a function pointer. Its Line is an offset from [Anchor].
const InCode = "<code>"

// Space is a kind of memory. Each vector core has a UB, and the cores of a block share one of each later kind.
type Space uint8

// The spaces that the checks treat apart.
const (
	GM Space = iota
	UB
)

func (s Space) String() string { return strings.ReplaceAll(spaceNames[s], "-", " ") }

// Buffer is a range of a core's memory, or an allocation in global memory.
type Buffer struct {
	Space Space
	// Address is where the buffer starts, outside GM.
	Address, Size int64
	// Origin is nil for a memory as a whole.
	Origin *Label
}

// Mode says what an access does.
type Mode uint8

// The modes. A Store is a write that comes with a Change for each run of bytes that
// got new values. A Poll is a read by which a core waits for another.
const (
	Read Mode = iota
	Write
	Accumulate
	Store
	Change
	Poll
	modeCount
)

// Access is Repeats groups of Blocks runs of Size bytes. Offset counts from the buffer's start.
type Access struct {
	Buffer                    *Buffer
	Mode                      Mode
	Offset, Size              int64
	Blocks, Repeats           int64
	BlockStride, RepeatStride int64
	// SubBlock says whose UB it is, among the vector cores of the block. It is 0 in other spaces.
	SubBlock uint8
	// Loose is set for a read that may leave its buffer. The runtime reports it if what it finds there comes to matter.
	Loose bool
}

// Extent returns the smallest range that holds every run.
func (a *Access) Extent() (low, high int64) {
	blocks, repeats := (a.Blocks-1)*a.BlockStride, (a.Repeats-1)*a.RepeatStride
	return a.Offset + min(blocks, 0) + min(repeats, 0), a.Offset + max(blocks, 0) + max(repeats, 0) + a.Size
}

// Runs yields the part of each run that lies inside the buffer.
func (a *Access) Runs() iter.Seq2[int64, int64] {
	return func(yield func(low, high int64) bool) {
		for repeat := range a.Repeats {
			for block := range a.Blocks {
				start := a.Offset + repeat*a.RepeatStride + block*a.BlockStride
				low, high := max(start, 0), min(start+a.Size, a.Buffer.Size)
				if low < high && !yield(low, high) {
					return
				}
			}
		}
	}
}

// Event is one of the pointer types below. It is valid only until the next is read.
type Event interface{ event() }

// Launch begins a launch, and LaunchEnd ends it.
type Launch struct{ At *Label }

// LaunchEnd says whether every core ran to its end.
type LaunchEnd struct{ Finished bool }

// Switch says which core the events that follow belong to.
type Switch struct {
	// Core numbers all cores of the launch, and Block their groups of one cube core and its vector cores.
	Core, Block int
	Cube        bool
}

// Instruction is one operation with its accesses.
type Instruction struct {
	At   *Label
	Pipe Pipe
	// Raw is set where it reaches memory through pointers and not tensors.
	Raw      bool
	Accesses []Access
}

// Release publishes a pipe's work under a token, which is one core's unless it is Shared.
type Release struct {
	Pipe   Pipe
	Token  uint32
	Shared bool
}

// Acquire makes a pipe wait for what was published under a token.
type Acquire Release

// Barrier finishes a pipe's earlier work before its later work.
type Barrier struct{ Pipe Pipe }

// Fault is something wrong that the runtime saw itself. The name of At is its subject, if it has one.
// Only the first report at a line has a Message.
type Fault struct {
	Rule        finding.Rule
	Warning     bool
	At, Related *Label
	Message     string
}

// Unsupported names a call that is not simulated.
type Unsupported struct{ At *Label }

// Note limits the meaning of the result.
type Note struct{ Text string }

// Signal is a crash, a stray pointer or the time limit.
type Signal struct {
	Rule  finding.Rule
	Cause string
	// Stack holds return addresses, innermost first, as offsets from the symbol named Anchor.
	Stack []int64
}

// Anchor is a function in every simulated program.
const Anchor = "owners_anchor"

// Direction is that of a copy: "in" from GM, "out" to it, or "within" a block's memories.
type Direction string

// Copy counts one copy.
type Copy struct {
	Direction Direction
	Bytes     int64
}

// Undefined is a range of an allocation that holds no defined value when a launch ends.
type Undefined struct {
	Buffer     *Buffer
	Start, End int64
}

func (*Undefined) event()   {}
func (*Launch) event()      {}
func (*LaunchEnd) event()   {}
func (*Switch) event()      {}
func (*Instruction) event() {}
func (*Release) event()     {}
func (*Acquire) event()     {}
func (*Barrier) event()     {}
func (*Fault) event()       {}
func (*Unsupported) event() {}
func (*Note) event()        {}
func (*Signal) event()      {}
func (*Copy) event()        {}
