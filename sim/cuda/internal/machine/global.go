package machine

import (
	"cmp"
	"errors"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/owners/owners/sim/cuda/internal/check"
	"github.com/owners/owners/sim/cuda/internal/memory"
	"github.com/owners/owners/sim/cuda/internal/ptx"
	"github.com/owners/owners/sim/cuda/internal/stream"
)

// globalMemory is one attempt's view of the memory that blocks share.
//
// A region that is read before it is written is taken for an input, and costs neither a lock nor a
// history. If a write comes after all, the launch starts again, knowing the region to be mutable.
type globalMemory struct {
	device *memory.Device
	params *memory.Region
	budget *memory.Budget
	traced bool

	mu      sync.Mutex
	mutable map[*memory.Region]bool
	views   map[*memory.Region]*view
	// used has the views in the order of their first use.
	used    []*view
	fetched []*memory.Region
}

// view is a region during one attempt. An input has no pages.
type view struct {
	*memory.Region
	pages []atomic.Pointer[page]
	// footprint is nil unless the launch asks for its touches.
	footprint *stream.Footprint
}

type page struct {
	sync.Mutex
	history check.History
	// start and end are offsets in the region. The saved contents are from before the first write.
	start, end   int
	saved        []byte
	savedDefined memory.Defined
}

var errInputWritten = errors.New("a region that was taken for an input is written")

func newGlobalMemory(launch *Launch, budget *memory.Budget, mutable map[*memory.Region]bool) *globalMemory {
	params := &memory.Region{
		Name: "the kernel's parameters", Space: ptx.Param, Base: memory.ParamAddress, Size: len(launch.Params), Data: launch.Params,
	}
	return &globalMemory{device: launch.Program.Device, params: params, budget: budget, traced: launch.Traced, mutable: mutable, views: map[*memory.Region]*view{}}
}

func (m *globalMemory) find(address uint64) *memory.Region {
	if m.params.Holds(address, 0) {
		return m.params
	}
	return m.device.Find(address)
}

// open returns the view of a live region, for an access that may need it to be mutable.
func (m *globalMemory) open(region *memory.Region, mutates bool) (*view, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.mutable[region] = m.mutable[region] || mutates
	if v := m.views[region]; v != nil {
		if mutates && v.pages == nil {
			return nil, errInputWritten
		}
		return v, nil
	}
	if region.Host && region.Data == nil {
		data, err := m.device.Fetch(region)
		if err != nil {
			return nil, err
		}
		region.Data, m.fetched = data, append(m.fetched, region)
	}
	if region.Host {
		m.budget.Charge(region.Size)
	}
	v := &view{Region: region}
	if m.traced {
		v.footprint = stream.NewFootprint(region)
	}
	if m.mutable[region] {
		v.pages = make([]atomic.Pointer[page], region.Size/check.PageSize+2)
	}
	m.views[region], m.used = v, append(m.used, v)
	return v, nil
}

// lock returns the page that holds an address, ready for a write if need be.
func (m *globalMemory) lock(v *view, address uint64, writes bool) *page {
	slot := &v.pages[address/check.PageSize-v.Base/check.PageSize]
	if slot.Load() == nil {
		origin := address / check.PageSize * check.PageSize
		start := int(int64(origin - v.Base))
		end := min(start+check.PageSize, v.Size)
		slot.CompareAndSwap(nil, &page{history: check.NewHistory(origin, end-start, m.budget), start: max(start, 0), end: end})
	}
	p := slot.Load()
	p.Lock()
	if writes && p.saved == nil {
		p.saved, p.savedDefined = slices.Clone(v.Data[p.start:p.end]), slices.Clone(p.definedIn(v))
		m.budget.Charge(len(p.saved))
	}
	return p
}

func (p *page) definedIn(v *view) memory.Defined {
	if v.Defined == nil {
		return nil
	}
	return v.Defined[p.start/memory.DefinedGroup : (p.end+memory.DefinedGroup-1)/memory.DefinedGroup]
}

// undo restores all that the attempt wrote.
func (m *globalMemory) undo() {
	for _, v := range m.used {
		for i := range v.pages {
			if p := v.pages[i].Load(); p != nil {
				copy(v.Data[p.start:], p.saved)
				copy(p.definedIn(v), p.savedDefined)
			}
		}
	}
}

func (m *globalMemory) writtenHostRegions() []*memory.Region {
	var written []*memory.Region
	for _, v := range m.used {
		if v.Host && v.pages != nil {
			written = append(written, v.Region)
		}
	}
	return written
}

// touches are in the order of their addresses, which does not depend on the number of cores.
func (m *globalMemory) touches() []stream.Touch {
	var touches []stream.Touch
	for _, v := range slices.SortedFunc(slices.Values(m.used), func(a, b *view) int { return cmp.Compare(a.Base, b.Base) }) {
		if v.footprint != nil {
			touches = append(touches, v.footprint.Touches()...)
		}
	}
	return touches
}
