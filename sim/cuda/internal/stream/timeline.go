// Package stream finds races between the work in different streams, and between that and the host.
//
// The simulator does all work at once, in the order of issue. This package works out which order
// the program has asked for, and compares the bytes of any two pieces of work that have none.
package stream

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/owners/owners/sim/cuda/internal/program"
)

// The handles of the default streams. The null handle is the legacy stream too.
const (
	legacyHandle    = 1
	perThreadHandle = 2
)

// clock says how much of each stream's work has finished, by the stream's index.
type clock []int

func (c *clock) join(other clock) {
	*c = append(*c, make(clock, max(0, len(other)-len(*c)))...)
	for i, done := range other {
		(*c)[i] = max((*c)[i], done)
	}
}

func (c clock) includes(op *Operation) bool {
	return op.stream.index < len(c) && c[op.stream.index] >= op.number
}

type queue struct {
	index int
	name  string
	// blocking streams and the legacy stream wait for each other.
	blocking bool
	// after is what the stream's next piece of work comes after.
	after clock
}

// Operation is a kernel, a copy or other work in a stream.
type Operation struct {
	// What reads like "a copy", or is a kernel's name.
	What string
	// Place returns the line to report. It is called only for a race.
	Place func() program.Place

	stream *queue
	number int
}

// String reads like "a copy in stream 2".
func (op *Operation) String() string { return op.What + " in " + op.stream.name }

// Timeline follows one program. All its host threads count as one, which can only hide a race.
type Timeline struct {
	streams map[uint64]*queue
	created int
	events  map[uint64]clock
	// host is what the host has waited for.
	host clock
	// pending has, for each page, the accesses that the host has not waited for.
	pending map[uint64][]access
	// hostPages are those of them in the host's memory.
	hostPages map[uint64]bool
}

// NewTimeline returns a timeline with only the default streams.
func NewTimeline() *Timeline {
	t := &Timeline{streams: map[uint64]*queue{}, events: map[uint64]clock{}, pending: map[uint64][]access{}, hostPages: map[uint64]bool{}}
	t.add(legacyHandle, "the default stream", false)
	t.add(perThreadHandle, "the thread's default stream", true)
	return t
}

func (t *Timeline) add(handle uint64, name string, blocking bool) {
	index := len(t.streams)
	t.streams[handle] = &queue{index: index, name: name, blocking: blocking, after: make(clock, index+1)}
}

// Create adds a stream. Streams are numbered in the order of their creation, and handles are never reused.
func (t *Timeline) Create(handle uint64, blocking bool) {
	if t.streams[handle] == nil {
		t.created++
		t.add(handle, fmt.Sprint("stream ", t.created), blocking)
	}
}

// next returns a stream, once it has been put after all that its next piece of work waits for unasked.
func (t *Timeline) next(handle uint64) *queue {
	legacy := t.streams[legacyHandle]
	q := cmp.Or(t.streams[handle], legacy)
	if q.after.join(t.host); q.blocking {
		q.after.join(legacy.after)
	}
	if q == legacy {
		for _, other := range t.streams {
			if other.blocking {
				q.after.join(other.after)
			}
		}
	}
	return q
}

// Record makes an event stand for the work in a stream so far.
func (t *Timeline) Record(event, stream uint64) { t.events[event] = slices.Clone(t.next(stream).after) }

// Wait puts a stream's later work after an event.
func (t *Timeline) Wait(stream, event uint64) { t.next(stream).after.join(t.events[event]) }

// SyncStream notes that the host has waited for a stream.
func (t *Timeline) SyncStream(stream uint64) { t.sync(t.next(stream).after) }

// SyncEvent notes that the host has waited for an event.
func (t *Timeline) SyncEvent(event uint64) { t.sync(t.events[event]) }

// SyncDevice notes that the host has waited for every stream.
func (t *Timeline) SyncDevice() {
	var all clock
	for _, q := range t.streams {
		all.join(q.after)
	}
	t.sync(all)
}

func (t *Timeline) sync(done clock) {
	before := slices.Clone(t.host)
	if t.host.join(done); slices.Equal(before, t.host) {
		return
	}
	for page, accesses := range t.pending {
		t.keep(page, slices.DeleteFunc(accesses, func(a access) bool { return t.host.includes(a.op) }))
	}
}
