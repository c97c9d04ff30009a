package machine

import (
	"github.com/owners/owners/sim/cuda/internal/alu"
	"github.com/owners/owners/sim/cuda/internal/check"
	"github.com/owners/owners/sim/cuda/internal/memory"
	"github.com/owners/owners/sim/cuda/internal/program"
	"github.com/owners/owners/sim/cuda/internal/ptx"
)

// This file follows undefined values from where a block got them to where they matter. None of it
// runs until the block has got one.

// taint says which bits of a value are undefined, and where they came from.
type taint struct {
	bits uint64
	from check.Origins
}

// shadow is the taint of a register.
type shadow struct {
	bits alu.Lanes
	from [alu.WarpSize]check.Origins
}

func (s *shadow) get(lane uint8) taint { return taint{s.bits[lane], s.from[lane]} }

func (s *shadow) set(lane uint8, t taint) {
	if s.bits[lane], s.from[lane] = t.bits, t.from; t.bits == 0 {
		s.from[lane] = 0
	}
}

// untainted is the shadow of every constant, and is never written.
var untainted shadow

// word is eight aligned bytes of shared memory, or of one thread's stack.
type word struct {
	address uint64
	// owner is the thread plus one, or 0 for shared memory.
	owner int
}

func (w *warp) shadowOf(f *frame, r program.Reg) *shadow {
	if r < 0 {
		return &untainted
	}
	if len(w.shadows) < len(w.registers) {
		w.shadows = extend(w.shadows, len(w.registers), shadow{}, registerBytes*3/2, w.block.grid.budget)
	}
	return &w.shadows[f.registers+int(r)]
}

// use reports the lanes in which a register, read as type t, is undefined.
func (w *warp) use(s *step, r program.Reg, t ptx.Type, how string) {
	var from check.Origins
	register := w.shadowOf(s.frame, r)
	for _, lane := range s.list {
		if t.Significant(register.bits[lane]) != 0 {
			from |= register.from[lane]
		}
	}
	if from != 0 {
		w.block.undefined.Use(from, s.site(), how)
	}
}

const decides = "the value decides what happens here"

// follow comes before an instruction executes. Calls and shuffles finish the work when they do.
func (w *warp) follow(s *step) {
	switch s.Kind {
	case program.Compute:
		w.followCompute(s)
		return
	case program.Load, program.Store, program.Atomic:
		w.followAccess(s)
		return
	case program.Checked:
		for _, lane := range s.list {
			w.shadowOf(s.frame, s.Dst[0]).set(lane, w.shadowOf(s.frame, s.Src[0]).get(lane))
		}
		return
	case program.Call:
		w.use(s, s.Src[0], ptx.U64, decides)
	case program.Barrier:
		w.use(s, s.Src[2], ptx.Pred, decides)
	case program.Collective:
		if s.Mode == program.WholeMatrix {
			return // Its results may be its sources too, which it reads when the warp has met.
		}
		w.followCollective(s)
	case program.Print:
		w.followPrint(s)
	}
	w.define(s)
}

// checked moves a value, and makes it undefined in the lanes that fail the instruction's check.
func (w *warp) checked(s *step) {
	cause := check.UnwrittenLocal
	if s.Mode == program.DivisionByZero {
		cause = check.DivisionByZero
	}
	tested := s.at(s.Src[1])
	for _, lane := range s.list {
		if s.Type.Significant(tested[lane%alu.WarpSize]) == 0 {
			w.block.following = true
			w.shadowOf(s.frame, s.Dst[0]).set(lane, taint{^uint64(0), w.obtain(s, cause, lane)})
		}
	}
	w.block.move(s.at(s.Dst[0]), s.at(s.Src[0]), s.list)
}

// obtain counts an unwritten local variable or a division by zero. A variable that is only copied
// about is common in correct code, so it earns no warning.
func (w *warp) obtain(s *step, cause check.Cause, lane uint8) check.Origins {
	subject, deed := "a local variable", " reads a local variable that nothing has written"
	if cause == check.DivisionByZero {
		subject, deed = "division by zero", " divides an integer by zero"
	}
	return w.block.undefined.Obtain(s.site(), cause, subject, cause == check.DivisionByZero, func() string { return w.describe(1<<lane) + deed })
}

// define marks the instruction's results as defined.
func (w *warp) define(s *step) {
	for _, dst := range s.Dst {
		result := w.shadowOf(s.frame, dst)
		for _, lane := range s.list {
			result.set(lane, taint{})
		}
	}
}

func (w *warp) followCompute(s *step) {
	var from [alu.WarpSize]check.Origins
	values, undefined := &w.block.operands, &w.block.undefinedOperands
	undefined.Dst, undefined.Active = &w.block.addresses, s.list
	for i := range undefined.Src {
		undefined.Src[i] = &untainted.bits
	}
	for i, src := range s.Src {
		source := w.shadowOf(s.frame, src)
		values.Src[i], undefined.Src[i] = s.at(src), &source.bits
		for _, lane := range s.list {
			from[lane] |= source.from[lane]
		}
	}
	if from == untainted.from {
		w.define(s)
		return
	}
	s.Flow(values, undefined)
	result := w.shadowOf(s.frame, s.Dst[0])
	for _, lane := range s.list {
		result.set(lane, taint{undefined.Dst[lane], from[lane]})
	}
}

func (w *warp) followCollective(s *step) {
	switch {
	case s.Mode >= program.ShuffleUp && s.Mode <= program.ShuffleIndex:
		w.use(s, s.Src[2], ptx.U32, decides)
		for _, lane := range s.list {
			w.offeredTaints[lane] = w.shadowOf(s.frame, s.Src[1]).get(lane)
		}
	case s.Mode != program.Plain:
		w.use(s, s.Src[1], s.Type, "the value is combined with those of other threads here")
	}
}

// wordAt returns the word that holds a lane's shared or local address, and the bit at which it starts.
func (w *warp) wordAt(lane uint8, address uint64) (word, uint64) {
	owner := 0
	if memory.SpaceOf(address) == ptx.Local {
		object, offset := memory.LocalObject(address)
		address, owner = uint64(object.Start+offset), w.thread(int(lane))+1
	}
	return word{address &^ 7, owner}, address % 8 * 8
}

func (w *warp) followAccess(s *step) {
	w.use(s, s.Src[0], ptx.Type{Width: s.addressWidth()}, "the value is used as an address here")
	if s.Kind == program.Atomic {
		for _, operand := range s.Src[1:] {
			w.use(s, operand, s.Type, "an atomic takes in the value here")
		}
	}
	stored, base, size := w.block.tainted, s.at(s.Src[0]), uint64(s.Type.Size())
	for _, lane := range s.list {
		address := ptx.Type{Width: s.addressWidth()}.Extend(base[lane] + s.Offset)
		if s.Kind == program.Store {
			w.followStore(s, lane, address)
			continue
		}
		for i, dst := range s.Dst {
			var found taint
			if len(stored) > 0 && memory.SpaceOf(address) != ptx.Global {
				key, start := w.wordAt(lane, address+uint64(i)*size)
				found = stored[key]
				found.bits = s.Type.Significant(found.bits >> start)
			}
			if s.Kind == program.Atomic && found.bits != 0 {
				w.block.undefined.Use(found.from, s.site(), "an atomic builds on the value here")
			}
			w.shadowOf(s.frame, dst).set(lane, found)
		}
	}
}

// followStore counts global memory as an output, since other blocks and the host can see it.
func (w *warp) followStore(s *step, lane uint8, address uint64) {
	var (
		stored, size = w.block.tainted, s.Type.Size()
		bytes        uint32
		from         check.Origins
	)
	for i, src := range s.Src[1:] {
		value := w.shadowOf(s.frame, src).get(lane)
		if value.bits = s.Type.Significant(value.bits); value.bits != 0 {
			bytes, from = bytes|bytesOf(value.bits)<<(i*size), from|value.from
		}
		if memory.SpaceOf(address) == ptx.Global || value.bits == 0 && len(stored) == 0 {
			continue
		}
		key, start := w.wordAt(lane, address+uint64(i*size))
		old := stored[key]
		if bits := old.bits&^(s.Type.Significant(^uint64(0))<<start) | value.bits<<start; bits == 0 {
			delete(stored, key)
		} else {
			stored[key] = taint{bits, old.from | value.from}
		}
	}
	if bytes == 0 || memory.SpaceOf(address) != ptx.Global {
		return
	}
	w.block.outcome.Spoiled.add(address/memory.DefinedGroup, uint16(bytes<<(address%memory.DefinedGroup)))
	if check.IsPadding(s.Instruction, bytes, size*len(s.Src[1:])) {
		from &= check.Contested
	}
	w.block.undefined.Use(from, s.site(), "the value reaches global memory here")
}

func (w *warp) followPrint(s *step) {
	for _, lane := range s.list {
		packed := s.at(s.Src[1])[lane]
		for offset := 0; memory.SpaceOf(packed) == ptx.Local && offset < len(w.bytesAt(lane, packed)); offset += 8 {
			key, _ := w.wordAt(lane, packed+uint64(offset))
			w.block.undefined.Use(w.block.tainted[key].from, s.site(), "the value is printed here")
		}
	}
}

// loaded taints the results of the load at hand.
func (b *block) loaded(lane uint8, bytes uint32, from check.Origins) {
	b.following = true
	w, size := &b.warps[b.access.Warp], b.access.Type.Size()
	for i, dst := range b.access.Dst {
		register := w.shadowOf(b.accessFrame, dst)
		old := register.get(lane)
		register.set(lane, taint{old.bits | b.access.Type.Significant(bitsOf(bytes>>(i*size))), old.from | from})
	}
}

var byteMasks = []uint64{0xff, 0xff << 8, 0xff << 16, 0xff << 24, 0xff << 32, 0xff << 40, 0xff << 48, 0xff << 56}

// bitsOf and bytesOf convert between a bit for each byte and a bit for each bit.
func bitsOf(bytes uint32) (bits uint64) {
	for i, mask := range byteMasks {
		bits |= mask * uint64(bytes>>i&1)
	}
	return bits
}

func bytesOf(bits uint64) (bytes uint32) {
	for i, mask := range byteMasks {
		bytes |= uint32(alu.Bit(bits&mask != 0)) << i
	}
	return bytes
}
