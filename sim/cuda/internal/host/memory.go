package host

import (
	"fmt"

	"github.com/owners/owners/sim/cuda/internal/memory"
	"github.com/owners/owners/sim/cuda/internal/ptx"
)

// origin is the call that made a region, as in runtime/memory.cpp.
type origin uint64

const (
	fromDevice origin = iota
	managed
	pinned
	registered
)

// The values of cudaMemcpyKind and cudaMemoryType.
const (
	hostToDevice   = 1
	deviceToHost   = 2
	deviceToDevice = 3
	anyDirection   = 4

	typeUnregistered = 0
	typeHost         = 1
	typeDevice       = 2
	typeManaged      = 3
)

// copyChunk bounds the memory that a copy within the host takes here.
const copyChunk = 1 << 20

// nextName numbers allocations in the order in which the program makes them.
func (s *session) nextName(kind string) string {
	s.allocations++
	return fmt.Sprintf("%sallocation %d", kind, s.allocations)
}

func (s *session) allocate(size int) reply {
	region, err := s.device.Allocate(s.nextName(""), ptx.Global, size)
	if err != nil {
		return s.refuse(outOfMemory, "an allocation of %d bytes does not fit the memory limit of %d MB", uint64(size), s.device.Budget.Limit()>>20)
	}
	s.origins[region] = fromDevice
	return ok(region.Base)
}

func (s *session) mapHost(address uint64, size int, from origin) reply {
	switch {
	case address == 0 || size <= 0 || from < managed || from > registered:
		return reply{code: invalidValue}
	case int64(size) > s.device.Budget.Limit():
		return s.refuse(outOfMemory, "%d bytes of host memory do not fit the memory limit of %d MB", size, s.device.Budget.Limit()>>20)
	case s.memoryType(address) != typeUnregistered || s.memoryType(address+uint64(size)-1) != typeUnregistered:
		return s.refuse(alreadyRegistered, "host memory is registered twice")
	}
	kind := map[origin]string{managed: "managed ", pinned: "pinned ", registered: "registered "}[from]
	s.origins[s.device.Map(s.nextName(kind), address, size)] = from
	return ok()
}

// free tells the runtime the region's origin, so that it can release the host's part.
func (s *session) free(address uint64, expected origin) reply {
	region := s.device.Find(address)
	from, allocated := s.origins[region]
	failure := invalidValue
	if expected == registered {
		failure = notRegistered
	}
	switch {
	case region != nil && region.Freed && region.Base == address:
		return s.refuse(failure, "%s is freed twice", region.Name)
	case !allocated || region.Base != address:
		return s.refuse(failure, "a pointer is freed that is not the start of an allocation")
	case from != expected && (from != managed || expected != fromDevice):
		return s.refuse(failure, "%s is freed with the call for another kind of memory", region.Name)
	}
	delete(s.origins, region)
	s.device.Free(region)
	return ok(uint64(from))
}

func (s *session) reset() {
	for region := range s.origins {
		s.device.Free(region)
	}
	clear(s.origins)
	s.sticky = success
}

func (s *session) memoryType(address uint64) uint64 {
	switch region := s.device.Find(address); {
	case region == nil || !region.Holds(address, 1):
		return typeUnregistered
	case !region.Host:
		return typeDevice
	case s.origins[region] >= pinned:
		return typeHost
	}
	return typeManaged
}

// locate returns the region of a range in device memory, or nil for one in the host's.
func (s *session) locate(address uint64, size int, mustBeDevice bool) (*memory.Region, reply) {
	region := s.device.Find(address)
	if region != nil && region.Host && !region.Holds(address, 1) {
		region = nil // Ordinary memory may lie right beside it, or in its place.
	}
	switch {
	case address == 0:
		return nil, s.refuse(invalidValue, "a copy or a fill is given a null pointer")
	case region == nil && mustBeDevice:
		return nil, s.refuse(invalidValue, "a copy or a fill is given the host's memory in place of the device's")
	case region == nil:
		return nil, ok()
	case region.Freed:
		return nil, s.refuse(invalidValue, "a copy or a fill uses %s, which has been freed", region.Name)
	case !region.Holds(address, size):
		return nil, s.refuse(invalidValue, "a copy or a fill of %d bytes at offset %d overruns %s, which has %d bytes",
			uint64(size), int64(address-region.Base), region.Name, region.Size)
	case region.Host:
		return nil, ok()
	}
	return region, ok()
}

func (s *session) copyBytes(to, from uint64, size int, kind uint64) reply {
	if kind > anyDirection {
		return reply{code: invalidDirection}
	}
	if size == 0 {
		return ok()
	}
	target, answer := s.locate(to, size, kind == hostToDevice || kind == deviceToDevice)
	if answer.code != success {
		return answer
	}
	source, answer := s.locate(from, size, kind == deviceToHost || kind == deviceToDevice)
	switch {
	case answer.code != success:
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
	switch {
	case answer.code != success:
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
