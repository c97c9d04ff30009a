package host

import (
	"fmt"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/sim/cuda/internal/ptx"
	"github.com/owners/owners/sim/cuda/internal/stream"
)

// origin is the call that made a region, as in runtime/memory.cpp.
type origin uint64

const (
	fromDevice origin = iota
	managed
	pinned
	registered
)

// The values of cudaMemoryType.
const (
	typeUnregistered = 0
	typeHost         = 1
	typeDevice       = 2
	typeManaged      = 3
)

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
		return s.refuse(invalidValue, "the host memory to register is null or empty")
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
		return s.refuseWork(finding.OutOfBounds, failure, "%s is freed twice", region.Name)
	case !allocated || region.Base != address:
		return s.refuse(failure, "a pointer is freed that is not the start of an allocation")
	case from != expected && (from != managed || expected != fromDevice):
		return s.refuse(failure, "%s is freed with the call for another kind of memory", region.Name)
	}
	if s.call.Async == 0 {
		s.timeline.SyncDevice()
	} else {
		s.issue("a free", s.touch(stream.Write, address, region.Size))
	}
	delete(s.origins, region)
	s.device.Free(region)
	return ok(uint64(from))
}

func (s *session) reset() {
	s.timeline.SyncDevice()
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
