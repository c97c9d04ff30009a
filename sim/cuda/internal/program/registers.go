package program

// lifetime says where a register is in use.
type lifetime struct {
	seen bool
	// brief registers are written and then read within one run of code.
	brief     bool
	run, last int
}

func (f *Function) lifetimes() []lifetime {
	lives, leads, run := make([]lifetime, f.Registers), f.leaders(), 0
	for i := range f.Code {
		if leads[i] {
			run++
		}
		use := func(r Reg, defines bool) {
			life := &lives[r]
			if !life.seen {
				*life = lifetime{seen: true, brief: defines, run: run}
			}
			life.brief, life.last = life.brief && life.run == run, i
		}
		in := &f.Code[i]
		in.reads(func(r *Reg) { use(*r, false) })
		for _, dst := range in.Dst {
			use(dst, in.Guard == Sink)
		}
	}
	return lives
}

// shareRegisters numbers the registers afresh, with brief ones taking turns. A frame that fits the
// processor's cache is what makes a block of many warps fast.
func (f *Function) shareRegisters() {
	lives, renamed := f.lifetimes(), make([]Reg, f.Registers)
	f.Registers = int(Sink) + 1
	var free []Reg
	for i := range f.Code {
		var ending []Reg
		rename := func(r *Reg) {
			life := &lives[*r]
			switch {
			case *r == Sink || renamed[*r] != Sink:
			case life.brief && len(free) > 0:
				renamed[*r], free = free[len(free)-1], free[:len(free)-1]
			default:
				renamed[*r] = Reg(f.Registers)
				f.Registers++
			}
			if *r != Sink && life.brief && life.last == i {
				life.brief, ending = false, append(ending, renamed[*r])
			}
			*r = renamed[*r]
		}
		in := &f.Code[i]
		in.reads(rename)
		for j := range in.Dst {
			rename(&in.Dst[j])
		}
		free = append(free, ending...)
	}
	for i, argument := range f.Arguments {
		f.Arguments[i] = renamed[argument]
	}
}
