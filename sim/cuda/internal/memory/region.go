package memory

import (
	"encoding/binary"

	"github.com/owners/owners/sim/cuda/internal/ptx"
)

// Poison fills shared and local memory and registers at first. It is a NaN in every format, so
// that no result is right by luck.
const Poison = 0xff

// Region is one allocation or variable.
type Region struct {
	// Name reads like "buffer x" or "shared tile".
	Name  string
	Space ptx.Space
	Base  uint64
	Size  int
	// Data is nil after a free, and for host memory that the launch has not touched.
	Data    []byte
	Defined Defined
	Freed   bool
	// Host is set for memory that lives in the host program.
	Host bool
}

// Holds reports whether size bytes at the address lie inside the region.
func (r *Region) Holds(address uint64, size int) bool {
	offset := address - r.Base
	return !r.Freed && size >= 0 && offset <= uint64(r.Size) && uint64(size) <= uint64(r.Size)-offset
}

// Write copies data to an address that the region holds, and marks it as defined.
func (r *Region) Write(address uint64, data []byte) {
	offset := int(address - r.Base)
	copy(r.Data[offset:], data)
	r.Defined.SetRange(offset, len(data))
}

// Read returns the bytes at an address that the region holds.
func (r *Region) Read(address uint64, size int) []byte { return r.Data[address-r.Base:][:size] }

// CopyFrom copies bytes between two regions that hold them. Undefined bytes stay undefined.
func (r *Region) CopyFrom(address uint64, source *Region, from uint64, size int) {
	r.Write(address, source.Read(from, size))
	start, target := int(from-source.Base), int(address-r.Base)
	if r.Defined == nil || source.Defined.Missing(start, size).Count == 0 {
		return
	}
	for i := range size {
		if source.Defined.Get(start+i, 1) == 0 {
			r.Defined.ClearRange(target+i, 1)
		}
	}
}

// DefinedGroup is the number of bytes that one element of Defined covers. No aligned access
// reaches across two groups.
const DefinedGroup = 16

// Defined has a bit for each byte of a region that has been written. Nil means all of them.
type Defined []uint16

// NoneDefined returns the bits for a fresh region.
func NoneDefined(size int) Defined { return make(Defined, size/DefinedGroup+1) }

// Get returns the bits of an aligned access.
func (d Defined) Get(offset, size int) uint32 {
	return uint32(d[uint(offset)/DefinedGroup]) >> (uint(offset) % DefinedGroup) & (1<<(uint(size)&31) - 1)
}

// SurelyHas is a quick test that the bytes from start up to end are written. It may be false even so.
func (d Defined) SurelyHas(start, end int) bool {
	const longest = 64 * DefinedGroup
	if end-start > longest {
		return false
	}
	all := ^uint16(0)
	for _, group := range d[uint(start)/DefinedGroup : uint(end+DefinedGroup-1)/DefinedGroup] {
		all &= group
	}
	return all == ^uint16(0)
}

// Set marks an aligned access.
func (d Defined) Set(offset, size int) {
	d[uint(offset)/DefinedGroup] |= uint16((1<<(uint(size)&31) - 1) << (uint(offset) % DefinedGroup))
}

// SetRange marks any range.
func (d Defined) SetRange(offset, size int) {
	for end := offset + size; d != nil && offset < end; {
		n := min(end-offset, DefinedGroup-offset%DefinedGroup)
		d.Set(offset, n)
		offset += n
	}
}

// ClearRange marks any range as unwritten.
func (d Defined) ClearRange(offset, size int) {
	for end := offset + size; offset < end; {
		n := min(end-offset, DefinedGroup-offset%DefinedGroup)
		d[offset/DefinedGroup] &^= uint16((1<<n - 1) << (offset % DefinedGroup))
		offset += n
	}
}

// Gap describes the undefined bytes of a range.
type Gap struct{ First, Count int }

// Missing finds the undefined bytes of any range.
func (d Defined) Missing(offset, size int) Gap {
	var gap Gap
	for i := offset; d != nil && i < offset+size; i++ {
		switch {
		case i%DefinedGroup == 0 && d[i/DefinedGroup] == 1<<DefinedGroup-1:
			i += DefinedGroup - 1
		case d.Get(i, 1) == 0:
			if gap.Count++; gap.Count == 1 {
				gap.First = i
			}
		}
	}
	return gap
}

// Load reads a little-endian number of 1, 2, 4 or 8 bytes.
func Load(data []byte, size int) uint64 {
	switch size {
	case 4:
		return uint64(binary.LittleEndian.Uint32(data))
	case 8:
		return binary.LittleEndian.Uint64(data)
	case 2:
		return uint64(binary.LittleEndian.Uint16(data))
	}
	return uint64(data[0])
}

// Store writes a little-endian number of 1, 2, 4 or 8 bytes.
func Store(data []byte, size int, value uint64) {
	switch size {
	case 4:
		binary.LittleEndian.PutUint32(data, uint32(value))
	case 8:
		binary.LittleEndian.PutUint64(data, value)
	case 2:
		binary.LittleEndian.PutUint16(data, uint16(value))
	default:
		data[0] = byte(value)
	}
}

// Fill sets every element, at the speed of a copy.
func Fill[T any](elements []T, value T) {
	if len(elements) == 0 {
		return
	}
	elements[0] = value
	for done := 1; done < len(elements); done *= 2 {
		copy(elements[done:], elements[:done])
	}
}
