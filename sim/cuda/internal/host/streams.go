package host

import (
	"maps"
	"os"
	"slices"

	"github.com/owners/owners/sim/cuda/internal/alu"
	"github.com/owners/owners/sim/cuda/internal/memory"
	"github.com/owners/owners/sim/cuda/internal/program"
	"github.com/owners/owners/sim/cuda/internal/stream"
)

// serveOrder serves the calls that put work in order.
func (s *session) serveOrder(c call) {
	switch a := c.Args; c.Request {
	case createStream:
		s.timeline.Create(a[0], a[1] == 0)
	case recordEvent:
		s.timeline.Record(a[0], c.Stream)
	case waitForEvent:
		s.timeline.Wait(c.Stream, a[0])
	case syncStream:
		s.timeline.SyncStream(c.Stream)
	case syncEvent:
		s.timeline.SyncEvent(a[0])
	default:
		s.timeline.SyncDevice()
	}
}

// issue puts the work of the call at hand in its stream.
func (s *session) issue(what string, touches []stream.Touch) {
	stack := s.call.Stack
	op := &stream.Operation{What: what, Place: func() program.Place { return s.built.Locate(stack[:]) }}
	s.Findings.Add(s.timeline.Issue(s.call.Stream, op, touches)...)
}

// touch returns nothing for the host's ordinary memory, which a call is done with when it returns.
func (s *session) touch(kind stream.Kind, address uint64, size int) []stream.Touch {
	if region := s.device.Find(address); region != nil && region.Holds(address, size) {
		return stream.Range(region, kind, address, size)
	}
	return nil
}

// isWatched is for memory that the runtime allocated, whose pages hold nothing else.
func (s *session) isWatched(region *memory.Region) bool {
	from := s.origins[region]
	return (from == managed || from == pinned) && os.Getpagesize() == stream.PageSize
}

// watch has the program protect the pages that it must not touch before it waits.
func (s *session) watch() { s.setProtections(s.timeline.Protections(s.isWatched)) }

func (s *session) setProtections(wanted map[uint64]stream.Protection) {
	if maps.Equal(s.protections, wanted) {
		return
	}
	pages := slices.AppendSeq(slices.Collect(maps.Keys(wanted)), maps.Keys(s.protections))
	slices.Sort(pages)
	pages = slices.DeleteFunc(slices.Compact(pages), func(page uint64) bool { return s.protections[page] == wanted[page] })
	for len(pages) > 0 {
		first, count := pages[0], 1
		for count < len(pages) && pages[count] == first+uint64(count) && wanted[pages[count]] == wanted[first] {
			count++
		}
		s.protect(first, uint64(count), wanted[first])
		pages = pages[count:]
	}
	s.protections = wanted
}

// reach lifts the protections, until the reply, if the simulator itself needs a protected page.
func (s *session) reach(address uint64, size int) {
	for page := address / stream.PageSize; len(s.protections) > 0 && page*stream.PageSize < address+uint64(size); page++ {
		if s.protections[page] != stream.Open {
			s.setProtections(nil)
		}
	}
}

func (s *session) read(address uint64, data []byte) []byte {
	s.reach(address, len(data))
	return s.channel.read(address, data)
}

func (s *session) write(address uint64, data []byte) {
	s.reach(address, len(data))
	s.channel.write(address, data)
}

// hostFault tells the runtime whether a segmentation fault came from a page of ours.
func (s *session) hostFault(address uint64) reply {
	if protection := s.protections[address/stream.PageSize]; protection != stream.Open {
		s.Findings.Add(s.timeline.HostRace(address, protection, s.built.Locate(s.call.Stack[:]))...)
		return ok(1)
	}
	// Another thread may have had the page opened meanwhile.
	region := s.device.Find(address)
	return ok(alu.Bit(region != nil && s.isWatched(region) && region.Holds(address, 1)))
}
