package memory

import (
	"cmp"
	"errors"
	"slices"
	"sync/atomic"

	"github.com/owners/owners/sim/cuda/internal/ptx"
)

// defaultLimit applies when the settings give none.
const defaultLimit = 16 << 30

// ErrFull is the error for an allocation beyond the memory limit.
var ErrFull = errors.New("the memory limit is reached")

// Budget counts the bytes that a simulation holds against a limit. It is safe for concurrent use.
type Budget struct {
	limit int64
	used  atomic.Int64
}

// Charge adds bytes, or with a negative number gives them back.
func (b *Budget) Charge(bytes int) { b.used.Add(int64(bytes)) }

// Limit is the most that may be held.
func (b *Budget) Limit() int64 { return b.limit }

// Left is negative once the limit is exceeded.
func (b *Budget) Left() int64 { return b.limit - b.used.Load() }

// Remainder returns a budget of what is left, for memory that is dropped all at once.
func (b *Budget) Remainder() *Budget { return &Budget{limit: b.Left()} }

// Device is the global and constant memory of one simulated GPU. Look-ups may be concurrent.
type Device struct {
	Budget Budget
	// Fetch returns the present contents of a host region.
	Fetch func(*Region) ([]byte, error)

	// windows is never reused, so that a pointer to freed memory is known for what it is.
	windows []*Region
	// host is sorted by address.
	host []*Region
}

// NewDevice returns an empty device. A limit of 0 selects the default.
func NewDevice(limit int64) *Device {
	return &Device{Budget: Budget{limit: cmp.Or(limit, defaultLimit)}, windows: []*Region{nil}}
}

// Allocate returns zeros that count as undefined.
func (d *Device) Allocate(name string, space ptx.Space, size int) (*Region, error) {
	base := ParamAddress + uint64(len(d.windows))<<deviceWindowBits
	if size < 0 || int64(size) > min(d.Budget.Left(), 1<<(deviceWindowBits-2)) || base >= firstLocal {
		return nil, ErrFull
	}
	d.Budget.Charge(size)
	region := &Region{Name: name, Space: space, Base: base, Size: size, Data: make([]byte, size), Defined: NoneDefined(size)}
	d.windows = append(d.windows, region)
	return region, nil
}

// Map lets kernels reach a range of the host's memory, in place of any that it overlaps.
func (d *Device) Map(name string, address uint64, size int) *Region {
	region := &Region{Name: name, Space: ptx.Global, Base: address, Size: size, Host: true}
	d.host = slices.DeleteFunc(d.host, func(old *Region) bool {
		return old.Base < address+uint64(size) && address < old.Base+uint64(old.Size)
	})
	d.host = slices.Insert(d.host, d.hostAfter(address), region)
	return region
}

// Free ends a region's life.
func (d *Device) Free(region *Region) {
	if !region.Host {
		d.Budget.Charge(-region.Size)
	}
	region.Freed, region.Data, region.Defined = true, nil, nil
}

// hostGuard is the unused space that the host leaves on both sides of its pinned allocations.
const hostGuard = 4096

// Find returns the region that an address belongs to, even from outside it, or nil.
func (d *Device) Find(address uint64) *Region {
	if address >= firstDevice {
		if window := (address - firstDevice) >> deviceWindowBits; window < uint64(len(d.windows)) {
			return d.windows[window]
		}
		return nil
	}
	after := d.hostAfter(address)
	if after > 0 {
		if before := d.host[after-1]; address-before.Base < uint64(before.Size)+hostGuard {
			return before
		}
	}
	if after < len(d.host) && d.host[after].Base-address <= hostGuard {
		return d.host[after]
	}
	return nil
}

// hostAfter returns the index of the first host region that starts above the address.
func (d *Device) hostAfter(address uint64) int {
	index, _ := slices.BinarySearchFunc(d.host, address+1, func(r *Region, a uint64) int { return cmp.Compare(r.Base, a) })
	return index
}
