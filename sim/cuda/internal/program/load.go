package program

import (
	"fmt"
	"strings"

	"github.com/owners/owners/sim/cuda/internal/alu"
	"github.com/owners/owners/sim/cuda/internal/memory"
	"github.com/owners/owners/sim/cuda/internal/ptx"
)

// Source is a parsed module with what the PTX does not say.
type Source struct {
	*ptx.Module
	// Locate returns the user's line for a position, or the zero Place for anyone else's.
	Locate func(ptx.Position) Place
	// HostAddresses places managed variables in the host's memory.
	HostAddresses map[string]uint64
	// Marks is above the number of every `owners.mark`. With MarkLines the text has none, and each
	// statement gets a mark with the number of its line.
	Marks     int
	MarkLines bool
}

type loader struct {
	*Program
	module    Source
	globals   map[string]*ptx.Variable
	declared  map[string]bool
	addresses map[*ptx.Variable]uint64
	constants map[uint64]Reg
	sites     map[Place]Site
}

// New lowers a module and puts its variables on the device. The error is a [*ptx.Error] or
// [memory.ErrFull]. An instruction that we lack is no error until a thread reaches it.
func New(source Source, device *memory.Device) (*Program, error) {
	l := &loader{
		Program: &Program{
			Device: device, Places: []Place{{}}, Shared: []SharedVariable{{Name: "dynamic shared memory"}},
			Variables: map[string]*memory.Region{}, byName: map[string]*Function{}, Marks: source.Marks,
		},
		module: source, globals: map[string]*ptx.Variable{}, declared: map[string]bool{},
		addresses: map[*ptx.Variable]uint64{}, constants: map[uint64]Reg{}, sites: map[Place]Site{{}: 0},
	}
	l.declareFunctions()
	for _, v := range source.Variables {
		l.globals[v.Name] = v
		if err := l.place(v); err != nil {
			return nil, err
		}
	}
	for _, v := range source.Variables {
		if err := l.initialize(v); err != nil {
			return nil, err
		}
	}
	for _, f := range l.Functions {
		if err := l.lower(f); err != nil {
			return nil, err
		}
	}
	return l.Program, nil
}

func mistake(at ptx.Position, format string, args ...any) error {
	return &ptx.Error{Position: at, Message: fmt.Sprintf(format, args...)}
}

func (l *loader) declareFunctions() {
	for _, source := range l.module.Functions {
		l.declared[source.Name] = true
		if source.Scope == nil {
			continue
		}
		f := &Function{
			Name: SourceName(source.Name), Site: l.site(source.Position), Entry: source.Entry, MaxThreads: source.MaxThreads,
			address: uint64(len(l.Functions)+1) * functionStride, source: source,
			shared: map[int]bool{}, callees: map[*Function]bool{},
		}
		l.Functions, l.byName[source.Name] = append(l.Functions, f), f
	}
	for _, alias := range l.module.Aliases {
		if target := l.byName[alias.Target]; target != nil {
			l.byName[alias.Name] = target
		}
	}
}

// place gives a variable outside any frame its address. One that another module defines gets none.
func (l *loader) place(v *ptx.Variable) error {
	// A function's static variable is named after the function too, which the line already tells.
	name := SourceName(v.Name)
	name = name[strings.LastIndex(name, ":")+1:]
	switch {
	case v.Space == ptx.Shared && v.Extern:
		l.addresses[v] = memory.SharedAddress(0)
	case v.Space == ptx.Shared:
		if len(l.Shared) == memory.MaxSharedVariables {
			return nil
		}
		l.addresses[v] = memory.SharedAddress(len(l.Shared))
		l.Shared = append(l.Shared, SharedVariable{"shared " + name, v.Size})
	case v.Space != ptx.Global && v.Space != ptx.Const:
		return mistake(v.Position, "%s is in %s memory, which only a function can declare", v.Name, v.Space)
	case v.Extern:
	case l.module.HostAddresses[v.Name] != 0:
		region := l.Device.Map("managed "+name, l.module.HostAddresses[v.Name], v.Size)
		region.Data = make([]byte, v.Size)
		l.addresses[v], l.Variables[v.Name] = region.Base, region
	default:
		region, err := l.Device.Allocate(v.Space.String()+" "+name, v.Space, v.Size)
		if err != nil {
			return err
		}
		region.Defined = nil
		l.addresses[v], l.Variables[v.Name] = region.Base, region
	}
	return nil
}

func (l *loader) initialize(v *ptx.Variable) error {
	address, placed := l.addresses[v]
	if !placed || len(v.Init) == 0 {
		return nil
	}
	if v.Space == ptx.Shared {
		return mistake(v.Position, "%s is shared, so it can have no initial value", v.Name)
	}
	region, size := l.Device.Find(address), v.Type.Size()
	for i, initial := range v.Init {
		value := alu.Literal(initial, v.Type)
		if initial.Kind == ptx.Named {
			// A function that is only declared, such as a pure virtual one, stays null.
			symbol, ok := l.symbol(initial.Name)
			if !ok && !l.declared[initial.Name] && l.globals[initial.Name] == nil {
				return mistake(v.Position, "%s is not declared", initial.Name)
			}
			value += symbol
		}
		memory.Store(region.Data[i*size:], size, value)
	}
	return nil
}

// symbol returns the address of a function or a variable of the module.
func (l *loader) symbol(name string) (uint64, bool) {
	if f := l.byName[name]; f != nil {
		return f.address, true
	}
	address, ok := l.addresses[l.globals[name]]
	return address, ok
}

func (l *loader) constant(value uint64) Reg {
	reg, ok := l.constants[value]
	if !ok {
		var lanes alu.Lanes
		memory.Fill(lanes[:], value)
		reg = ^Reg(len(l.Constants))
		l.Constants, l.constants[value] = append(l.Constants, lanes), reg
	}
	return reg
}

func (l *loader) site(at ptx.Position) Site {
	place := l.module.Locate(at)
	site, ok := l.sites[place]
	if !ok && len(l.Places) < 1<<SiteBits {
		site = Site(len(l.Places))
		l.Places, l.sites[place] = append(l.Places, place), site
	}
	return site
}
