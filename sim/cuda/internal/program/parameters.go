package program

import (
	"strings"

	"github.com/owners/owners/sim/cuda/internal/memory"
	"github.com/owners/owners/sim/cuda/internal/ptx"
)

const (
	wordSize = 8
	// maxParamBytes is the most that a kernel's parameters can take on any GPU.
	maxParamBytes = 32764
)

func (w *lowering) receiveParameters() {
	f := w.function
	if f.Entry {
		for _, v := range f.source.Params {
			if v.Space != ptx.Param {
				w.fail("%s is a kernel's parameter, so it must be declared .param", v.Name)
			}
			offset := alignUp(f.ParamBytes, v.Align)
			f.Params, f.ParamBytes = append(f.Params, Param{v, offset}), offset+v.Size
			w.addresses[v] = memory.ParamAddress + uint64(offset)
		}
		if f.ParamBytes > maxParamBytes {
			w.fail("the parameters of %s take %d bytes; the most is %d", f.Name, f.ParamBytes, maxParamBytes)
		}
		return
	}
	addressed := addressedNames(f.source)
	for _, v := range f.source.Params {
		words := w.wordsOfName(ptx.Operand{Name: v.Name})
		f.Arguments = append(f.Arguments, words...)
		if v.Space != ptx.Param || !addressed[v.Name] {
			continue
		}
		w.stack[v] = w.stackObject(&ptx.Variable{Size: len(words) * wordSize, Align: max(v.Align, wordSize)})
		base := w.addressOf(v)
		for i, word := range words {
			w.emit(Instruction{Kind: Store, Type: ptx.U64, Src: []Reg{base, word}, Offset: uint64(i * wordSize)})
		}
	}
}

// addressedNames finds the names whose address a function takes.
func addressedNames(f *ptx.Function) map[string]bool {
	names := map[string]bool{}
	for _, in := range f.Body {
		if len(in.Operands) == 2 && in.Operands[1].Kind == ptx.Named && !strings.HasPrefix(in.Operands[1].Name, "%") {
			names[in.Operands[1].Name] = true
		}
	}
	return names
}

// parameterWords returns the registers of the call parameter that an address names, or nil.
func (w *lowering) parameterWords(o ptx.Operand) []Reg {
	if o.Kind != ptx.Address && o.Kind != ptx.Named {
		return nil
	}
	_, v := w.resolve(o.Name)
	_, spilled := w.stack[v]
	if _, ofKernel := w.addresses[v]; v == nil || v.Space != ptx.Param || ofKernel || spilled {
		return nil
	}
	if v.Size > maxParamBytes {
		w.lack("parameters over 32 KiB")
		return nil
	}
	for len(w.words[v])*wordSize < max(v.Size, 1) {
		w.words[v] = append(w.words[v], w.temporary())
	}
	return w.words[v]
}

// wordsOfName returns the registers of a call's argument or result, which is a parameter or a register.
func (w *lowering) wordsOfName(o ptx.Operand) []Reg {
	if words := w.parameterWords(o); words != nil {
		return words
	}
	return []Reg{w.destination(o)}
}

// field finds the word that holds an element of a parameter, and the element's bits in it.
func (w *lowering) field(words []Reg, offset uint64, t ptx.Type) (word, start, length Reg) {
	size := uint64(t.Size())
	if !w.require(offset/wordSize < uint64(len(words)) && offset%wordSize+size <= wordSize) {
		return Sink, Sink, Sink
	}
	return words[offset/wordSize], w.constant(offset % wordSize * 8), w.constant(size * 8)
}

func (w *lowering) loadParameter(dst Reg, words []Reg, offset uint64, t ptx.Type) {
	switch word, start, length := w.field(words, offset, t); {
	case t.Size() == wordSize || t.IsFloat() && offset%wordSize == 0:
		w.emitMove(dst, word)
	case t.Class == ptx.Signed:
		w.emitOp("bfe.s64", dst, word, start, length)
	default:
		w.emitOp("bfe.u64", dst, word, start, length)
	}
}

func (w *lowering) storeParameter(value Reg, words []Reg, offset uint64, t ptx.Type) {
	word, start, length := w.field(words, offset, t)
	if t.Size() == wordSize {
		w.emitMove(word, value)
		return
	}
	w.emitOp("bfi.b64", word, value, word, start, length)
}
