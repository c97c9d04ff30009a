// Package memory holds a simulated device's memory, and gives addresses their meaning.
//
// Every object sits in the middle of a window of addresses that is far larger than itself. A
// pointer that has run off its object therefore still names it, and never reaches a neighbour.
//
//	below 2^28   null and function addresses
//	below 2^32   shared variables, so that 32-bit shared addresses are generic ones too
//	below 2^48   the host's own addresses, for pinned and managed memory
//	below 2^62   allocations and the variables of modules
//	above        local objects
package memory

import "github.com/owners/owners/sim/cuda/internal/ptx"

const (
	sharedWindowBits = 21
	firstShared      = 1 << 28
	firstHost        = 1 << 32
	deviceWindowBits = 40
	firstDevice      = 1 << 48
	firstLocal       = 1 << 62

	// MaxSharedVariables is the number of shared windows.
	MaxSharedVariables = (firstHost - firstShared) >> sharedWindowBits
	// ParamAddress is where a launch's parameters lie: the first device window.
	ParamAddress = firstDevice + 1<<(deviceWindowBits-1)
)

// SpaceOf says whether an address is in shared memory, local memory, or anywhere else.
func SpaceOf(address uint64) ptx.Space {
	switch {
	case address >= firstLocal:
		return ptx.Local
	case address >= firstShared && address < firstHost:
		return ptx.Shared
	}
	return ptx.Global
}

// IsNull reports whether an address is a null pointer plus a plausible offset.
func IsNull(address uint64) bool { return address < firstShared }

// SharedAddress is the address of a module's shared variable.
func SharedAddress(index int) uint64 {
	return firstShared + uint64(index)<<sharedWindowBits + 1<<(sharedWindowBits-1)
}

// SharedIndex says which shared variable an address in shared memory belongs to.
func SharedIndex(address uint64) int { return int((address - firstShared) >> sharedWindowBits) }

// A local pointer carries its object's bounds above the position that it points at.
const (
	stackBits    = 19
	positionBits = 24
	positionBias = 1 << (positionBits - 1)

	// MaxStack is the most local memory that one thread can have.
	MaxStack = 1<<stackBits - 1
)

// Object is a range of a thread's stack.
type Object struct{ Start, Size int }

// Address is a pointer to the object's first byte.
func (o Object) Address() uint64 {
	bounds := uint64(o.Start&MaxStack)<<stackBits | uint64(o.Size&MaxStack)
	return firstLocal | bounds<<positionBits | uint64(positionBias+o.Start&MaxStack)
}

// LocalObject returns the object that a local address came from, and the offset from its start.
func LocalObject(address uint64) (object Object, offset int) {
	object = Object{Start: int(address>>(positionBits+stackBits)) & MaxStack, Size: int(address>>positionBits) & MaxStack}
	return object, int(address&(1<<positionBits-1)) - positionBias - object.Start
}
