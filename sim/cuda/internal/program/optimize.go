package program

import "iter"

// optimize removes the copies that unoptimised code is full of, and shrinks the frame. It touches
// no access to memory, so every fault stays.
func (w *lowering) optimize() {
	f := w.function
	f.forwardCopies()
	f.dropUnread()
	w.fuseIndexing()
	f.writeInPlace()
	f.shareRegisters()
}

// reads calls visit for every register of the frame that the instruction reads.
func (in *Instruction) reads(visit func(*Reg)) {
	if in.Guard > Sink {
		visit(&in.Guard)
	}
	for i := range in.Src {
		if in.Src[i] > Sink {
			visit(&in.Src[i])
		}
	}
}

// leaders marks the instructions that start a run of code which is entered only at its top.
func (f *Function) leaders() []bool {
	leads := make([]bool, len(f.Code)+1)
	for i, in := range f.Code {
		if in.Kind == Branch {
			leads[in.Target], leads[i+1] = true, true
		}
	}
	return leads
}

// pairs yields the instructions that always run one right after the other, marks aside.
func (f *Function) pairs() iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		leads, before := f.leaders(), -1
		for i := range f.Code {
			if leads[i] {
				before = -1
			}
			if f.Code[i].Kind == Mark {
				continue
			}
			if before >= 0 && !yield(before, i) {
				return
			}
			before = i
		}
	}
}

func (f *Function) readCounts() []int {
	counts := make([]int, f.Registers)
	for i := range f.Code {
		f.Code[i].reads(func(r *Reg) { counts[*r]++ })
	}
	return counts
}

// forwardCopies makes the readers of a copy read its original, while neither has changed.
func (f *Function) forwardCopies() {
	type copied struct {
		original Reg
		at       int
	}
	copies, written := map[Reg]copied{}, make([]int, f.Registers)
	leads := f.leaders()
	for i := range f.Code {
		if leads[i] {
			copies = map[Reg]copied{}
		}
		in := &f.Code[i]
		in.reads(func(r *Reg) {
			if c, ok := copies[*r]; ok && (c.original < Sink || written[c.original] < c.at) {
				*r = c.original
			}
		})
		for _, dst := range in.Dst {
			written[dst] = i
			delete(copies, dst)
		}
		if in.isMove && in.Guard == Sink && in.Src[0] != Sink {
			copies[in.Dst[0]] = copied{in.Src[0], i}
		}
	}
}

// dropUnread removes computations whose result nobody reads.
func (f *Function) dropUnread() {
	counts, dropped := f.readCounts(), make([]bool, len(f.Code))
	for i := len(f.Code) - 1; i >= 0; i-- {
		if in := &f.Code[i]; in.Kind <= StackAddress && counts[in.Dst[0]] == 0 {
			dropped[i] = true
			in.reads(func(r *Reg) { counts[*r]-- })
		}
	}
	f.remove(dropped)
}

// writeInPlace turns `t = a+b; v = t` into `v = a+b`, and drops a branch to the next instruction.
func (f *Function) writeInPlace() {
	counts, dropped := f.readCounts(), make([]bool, len(f.Code))
	for i, in := range f.Code {
		dropped[i] = in.Kind == Branch && in.Target == i+1
	}
	for i, j := range f.pairs() {
		switch before, in := &f.Code[i], &f.Code[j]; {
		case !in.isMove || dropped[i] || in.Guard != Sink || before.Guard != Sink:
		case before.Kind <= Load && len(before.Dst) == 1 && before.Dst[0] == in.Src[0] && counts[in.Src[0]] == 1:
			before.Dst[0], dropped[j] = in.Dst[0], true
		}
	}
	f.remove(dropped)
}

func (f *Function) remove(dropped []bool) {
	moved, kept := make([]int, len(f.Code)), f.Code[:0]
	for i, in := range f.Code {
		if moved[i] = len(kept); !dropped[i] {
			kept = append(kept, in)
		}
	}
	f.Code = kept
	f.retarget(moved)
}
