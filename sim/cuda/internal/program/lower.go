package program

import (
	"cmp"

	"github.com/owners/owners/sim/cuda/internal/alu"
	"github.com/owners/owners/sim/cuda/internal/memory"
	"github.com/owners/owners/sim/cuda/internal/ptx"
)

// lowering turns one function's statements into code.
type lowering struct {
	*loader
	function  *Function
	registers map[scopedName]Reg
	// words holds the parameters of calls, which live in registers; stack what lives in the frame.
	words map[*ptx.Variable][]Reg
	stack map[*ptx.Variable]memory.Object
	carry Reg

	// in is the statement at hand, and template has its guard and site.
	in       *ptx.Instruction
	template Instruction
	// lacking names what makes the statement unsupported; err is a mistake in it.
	lacking string
	err     error
}

type scopedName struct {
	scope *ptx.Scope
	name  string
}

// statements lowers the instructions that are more than a function of registers. Each takes the
// modifiers that it knows.
var statements = map[string]func(*lowering, *ptx.Opcode){
	"ld": (*lowering).load, "ldu": (*lowering).load, "st": (*lowering).store,
	"atom": (*lowering).atomic, "red": (*lowering).atomic,
	"membar": (*lowering).fence, "fence": (*lowering).fence,
	"cvta": (*lowering).convertAddress, "isspacep": (*lowering).testSpace, "owners": (*lowering).added,
	"prefetch": (*lowering).hint, "prefetchu": (*lowering).hint, "nanosleep": (*lowering).hint, "pmevent": (*lowering).hint,

	"bra": (*lowering).branch, "call": (*lowering).call, "ret": (*lowering).leave, "exit": (*lowering).leave,
	"trap": (*lowering).trap, "brkpt": (*lowering).trap,

	"bar": (*lowering).barrier, "barrier": (*lowering).barrier, "activemask": (*lowering).activeMask,
	"shfl": (*lowering).shuffle, "vote": (*lowering).vote, "match": (*lowering).match, "redux": (*lowering).reduce,

	"mma": (*lowering).multiplyMatrices, "ldmatrix": (*lowering).loadMatrix, "movmatrix": (*lowering).moveMatrix, "cp": (*lowering).copyAsync,
}

func (l *loader) lower(f *Function) error {
	w := &lowering{
		loader: l, function: f, registers: map[scopedName]Reg{},
		words: map[*ptx.Variable][]Reg{}, stack: map[*ptx.Variable]memory.Object{},
		in: &ptx.Instruction{Position: f.source.Position, Scope: f.source.Scope}, template: Instruction{Site: f.Site},
	}
	f.Registers = int(Sink) + 1
	w.carry = w.temporary()
	w.receiveParameters()

	starts := make([]int, len(f.source.Body)+1)
	for i := 0; i < len(f.source.Body) && w.err == nil; i++ {
		starts[i] = len(f.Code)
		w.statement(&f.source.Body[i])
	}
	if w.err != nil {
		return w.err
	}
	starts[len(f.source.Body)] = len(f.Code)
	w.template = Instruction{Site: w.template.Site}
	w.emitReturn()
	f.retarget(starts)
	w.optimize()
	return nil
}

// retarget maps every branch's target through a table.
func (f *Function) retarget(moved []int) {
	for i := range f.Code {
		if in := &f.Code[i]; in.Kind == Branch {
			in.Target = moved[in.Target]
		}
	}
}

func (w *lowering) statement(in *ptx.Instruction) {
	// Code inlined from a library's header keeps the user's last line.
	w.in, w.lacking = in, ""
	w.template = Instruction{Site: cmp.Or(w.site(in.Position), w.template.Site)}
	if in.Guard != nil {
		w.template.Guard, w.template.Negated = w.destination(ptx.Operand{Name: in.Guard.Name}), in.Guard.Negated
	}
	code := ptx.SplitOpcode(in.Opcode)
	if w.module.MarkLines {
		w.markLine(code)
	}
	start := len(w.function.Code)
	if lower, ok := statements[code.Name]; ok {
		lower(w, code)
		w.require(code.Understood())
	} else {
		w.compute(code)
	}
	if w.lacking != "" {
		w.function.Code = w.function.Code[:start]
		w.emit(Instruction{Kind: Unsupported, Name: w.lacking})
	}
}

// require makes the statement unsupported unless it has the form that we know.
func (w *lowering) require(known bool) bool {
	if !known {
		w.lack(w.in.Opcode)
	}
	return known
}

func (w *lowering) lack(name string) { w.lacking = cmp.Or(w.lacking, name) }

func (w *lowering) fail(format string, args ...any) {
	if w.err == nil {
		w.err = mistake(w.in.Position, format, args...)
	}
}

// takes requires that the opcode has this many types and the statement this many operands.
func (w *lowering) takes(code *ptx.Opcode, types, operands int) bool {
	return w.require(len(code.Types) == types && len(w.in.Operands) == operands)
}

func (w *lowering) emit(in Instruction) {
	in.Guard, in.Negated, in.Site = w.template.Guard, w.template.Negated, w.template.Site
	w.function.Code = append(w.function.Code, in)
}

func (w *lowering) temporary() Reg {
	w.function.Registers++
	return Reg(w.function.Registers - 1)
}

func (w *lowering) emitRun(op alu.Op, dst Reg, src ...Reg) Reg {
	w.emit(Instruction{Kind: Compute, Run: op.Run, Flow: op.Flow, Dst: []Reg{dst}, Src: src})
	return dst
}

// emitOp emits an instruction that the lowering itself spells.
func (w *lowering) emitOp(opcode string, dst Reg, src ...Reg) Reg {
	op, ok := alu.Lookup(opcode)
	w.require(ok)
	return w.emitRun(op, dst, src...)
}

func (w *lowering) emitMove(dst, src Reg) {
	w.emit(Instruction{Kind: Compute, Run: alu.Move, Flow: alu.MoveFlow, Dst: []Reg{dst}, Src: []Reg{src}, isMove: true})
}

func (w *lowering) emitChecked(fault Mode, t ptx.Type, dst, value, mustNotBeZero Reg) Reg {
	w.emit(Instruction{Kind: Checked, Mode: fault, Type: t, Dst: []Reg{dst}, Src: []Reg{value, mustNotBeZero}})
	return dst
}

// hint drops an instruction that changes only timing.
func (w *lowering) hint(code *ptx.Opcode) { code.Ignore("") }
