package program

import (
	"regexp"
	"strings"

	"github.com/owners/owners/sim/cuda/internal/alu"
	"github.com/owners/owners/sim/cuda/internal/memory"
	"github.com/owners/owners/sim/cuda/internal/ptx"
)

// Processors is the number of multiprocessors that the device claims to have.
const Processors = 4

var (
	specials = map[string]Special{
		"%tid.x": ThreadIndex, "%tid.y": ThreadIndex + 1, "%tid.z": ThreadIndex + 2,
		"%ntid.x": BlockSize, "%ntid.y": BlockSize + 1, "%ntid.z": BlockSize + 2,
		"%ctaid.x": BlockIndex, "%ctaid.y": BlockIndex + 1, "%ctaid.z": BlockIndex + 2,
		"%nctaid.x": GridSize, "%nctaid.y": GridSize + 1, "%nctaid.z": GridSize + 2,
		"%laneid": LaneIndex, "%warpid": WarpIndex, "%smid": Processor,
		"%lanemask_lt": LanesBelow, "%lanemask_le": LanesUpTo, "%lanemask_eq": ThisLane,
		"%lanemask_gt": LanesAbove, "%lanemask_ge": LanesFrom,
		"%clock": Clock, "%clock64": Clock, "%globaltimer": Clock, "%globaltimer_lo": Clock,
		"%dynamic_smem_size": DynamicSharedSize,
		// Only our own headers read this one.
		"%owners_cooperative": Cooperative,
	}
	fixedSpecials = map[string]uint64{"WARP_SZ": alu.WarpSize, "%nsmid": Processors, "%nwarpid": 64}
	// otherSpecials are valid PTX that we do not model.
	otherSpecials = regexp.MustCompile(`^%(n?tid|n?ctaid|n?cluster|envreg|pm\d|gridid|clock|globaltimer|\w*smem|is_explicit|current_graph)`)
)

// resolve finds the register or the variable that a name stands for in the statement's scope.
func (w *lowering) resolve(name string) (Reg, *ptx.Variable) {
	for scope := w.in.Scope; scope != nil; scope = scope.Parent {
		v := scope.Variables[name]
		if v != nil && v.Space != ptx.Generic {
			return Sink, v
		}
		if v != nil || scope.HasRegister(name) {
			key := scopedName{scope, name}
			if w.registers[key] == Sink {
				w.registers[key] = w.temporary()
			}
			return w.registers[key], nil
		}
	}
	return Sink, w.globals[name]
}

// unknown judges a name that is neither a register nor a variable.
func (w *lowering) unknown(name string) {
	switch {
	case otherSpecials.MatchString(name), w.declared[name]:
		w.lack(SourceName(name))
	case strings.Contains(name, "."):
		w.lack("vector registers")
	default:
		w.fail("%s is not declared", name)
	}
}

func (w *lowering) destination(o ptx.Operand) Reg {
	if !w.require(o.Kind == ptx.Named && o.Value == 0 && !o.Negated) || o.Name == "_" {
		return Sink
	}
	reg, v := w.resolve(o.Name)
	if w.require(v == nil) && reg == Sink {
		w.unknown(o.Name)
	}
	return reg
}

// destinationPair reads `d` or `d|p`.
func (w *lowering) destinationPair(o ptx.Operand) []Reg {
	if o.Kind == ptx.Pair {
		return []Reg{w.destination(o.Elements[0]), w.destination(o.Elements[1])}
	}
	return []Reg{w.destination(o), Sink}
}

func (w *lowering) source(o ptx.Operand, t ptx.Type) Reg {
	switch o.Kind {
	case ptx.Integer, ptx.Single, ptx.Double:
		return w.constant(alu.Literal(o, t))
	case ptx.Named:
		reg := w.named(o.Name)
		if o.Value != 0 {
			reg = w.emitOp("add.u64", w.temporary(), reg, w.constant(o.Value))
		}
		if o.Negated {
			reg = w.emitOp("not.pred", w.temporary(), reg)
		}
		return reg
	}
	w.require(false)
	return Sink
}

// named returns a register that holds the value of a register, or the address of a symbol.
func (w *lowering) named(name string) Reg {
	reg, v := w.resolve(name)
	if reg != Sink {
		return reg
	}
	if v != nil {
		return w.addressOf(v)
	}
	if special, ok := specials[name]; ok {
		reg = w.temporary()
		w.emit(Instruction{Kind: ReadSpecial, Special: special, Dst: []Reg{reg}})
		return reg
	}
	if value, ok := fixedSpecials[name]; ok {
		return w.constant(value)
	}
	if address, ok := w.symbol(name); ok {
		return w.constant(address)
	}
	w.unknown(name)
	return Sink
}

func (w *lowering) addressOf(v *ptx.Variable) Reg {
	if _, spilled := w.stack[v]; spilled || v.Space == ptx.Local {
		object, reg := w.stackObject(v), w.temporary()
		w.emit(Instruction{Kind: StackAddress, Dst: []Reg{reg}, Offset: uint64(object.Start), Target: object.Size})
		return reg
	}
	if _, placed := w.addresses[v]; !placed && v.Space != ptx.Param && w.globals[v.Name] != v {
		w.placeStatic(v)
	}
	address, ok := w.addresses[v]
	switch {
	case !ok:
		w.lack(SourceName(v.Name))
	case v.Space == ptx.Shared:
		w.function.shared[memory.SharedIndex(address)] = true
	}
	return w.constant(address)
}

// placeStatic places a shared, global or constant variable that a function declares.
func (w *lowering) placeStatic(v *ptx.Variable) {
	if w.err == nil {
		w.err = w.place(v)
	}
	if w.err == nil {
		w.err = w.initialize(v)
	}
}

// stackObject gives a variable its place in the frame, at its first use.
func (w *lowering) stackObject(v *ptx.Variable) memory.Object {
	object, ok := w.stack[v]
	if !ok {
		object = memory.Object{Start: alignUp(w.function.Stack, v.Align), Size: v.Size}
		w.stack[v], w.function.Stack = object, alignUp(object.Start+object.Size, stackAlignment)
	}
	return object
}

// stackAlignment suits the widest access.
const stackAlignment = 16

func alignUp(n, alignment int) int { return (n + alignment - 1) / alignment * alignment }
