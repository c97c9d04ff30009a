package host

import (
	"github.com/owners/owners/finding"
	"github.com/owners/owners/sim/cuda/internal/memory"
	"github.com/owners/owners/sim/cuda/internal/stream"
)

// The values of cudaMemcpyKind.
const (
	hostToDevice   = 1
	deviceToHost   = 2
	deviceToDevice = 3
	anyDirection   = 4
)

// copyChunk bounds the memory that a copy within the host takes here.
const copyChunk = 1 << 20

// locate returns the region of a range in device memory, or nil for one in the host's.
func (s *session) locate(address uint64, size int, mustBeDevice bool) (*memory.Region, reply) {
	region := s.device.Find(address)
	if region != nil && region.Host && !region.Holds(address, 1) {
		region = nil // Ordinary memory may lie right beside it, or in its place.
	}
	switch {
	case address == 0:
		return nil, s.refuseWork(finding.OutOfBounds, invalidValue, "a copy or a fill is given a null pointer")
	case region == nil && mustBeDevice:
		return nil, s.refuseWork(finding.OutOfBounds, invalidValue, "a copy or a fill is given the host's memory in place of the device's")
	case region == nil:
		return nil, ok()
	case region.Freed:
		return nil, s.refuseWork(finding.OutOfBounds, invalidValue, "a copy or a fill uses %s, which has been freed", region.Name)
	case !region.Holds(address, size):
		return nil, s.refuseWork(finding.OutOfBounds, invalidValue, "a copy or a fill of %d bytes at offset %d overruns %s, which has %d bytes",
			uint64(size), int64(address-region.Base), region.Name, region.Size)
	case region.Host:
		return nil, ok()
	}
	return region, ok()
}

func (s *session) copyBytes(to, from uint64, size int, kind uint64) reply {
	if kind > anyDirection {
		return s.refuseWork(finding.Crash, invalidDirection, "a copy is given %d for its kind", int32(kind))
	}
	if size == 0 {
		return ok()
	}
	target, answer := s.locate(to, size, kind == hostToDevice || kind == deviceToDevice)
	if answer.code != success {
		return answer
	}
	source, answer := s.locate(from, size, kind == deviceToHost || kind == deviceToDevice)
	if answer.code != success {
		return answer
	}
	written := s.touch(stream.Write, to, size)
	s.issue("a copy", append(s.touch(stream.Read, from, size), written...))
	// As the runtime's manual has it, the host waits for a plain copy unless that stays on the device,
	// and for an asynchronous one into its ordinary memory.
	if s.call.Async == 0 && (target == nil || source == nil) || written == nil {
		s.timeline.SyncStream(s.call.Stream)
	}
	switch {
	case target != nil && source != nil:
		target.CopyFrom(to, source, from, size)
	case target != nil:
		target.Write(to, s.read(from, target.Read(to, size)))
	case source != nil:
		s.write(to, source.Read(from, size))
	default:
		for done := 0; done < size && s.err == nil; done += copyChunk {
			s.write(to+uint64(done), s.read(from+uint64(done), make([]byte, min(size-done, copyChunk))))
		}
	}
	return answer
}

func (s *session) fill(to uint64, value byte, size int) reply {
	if size == 0 {
		return ok()
	}
	target, answer := s.locate(to, size, true)
	if answer.code != success {
		return answer
	}
	if s.issue("a fill", s.touch(stream.Write, to, size)); s.call.Async == 0 && target == nil {
		s.timeline.SyncStream(s.call.Stream)
	}
	switch {
	case target != nil:
		memory.Fill(target.Read(to, size), value)
		target.Defined.SetRange(int(to-target.Base), size)
	default:
		data := make([]byte, size)
		memory.Fill(data, value)
		s.write(to, data)
	}
	return answer
}
