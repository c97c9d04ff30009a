package trace

import (
	"bufio"
	"encoding/binary"
	"errors"
	"io"
	"strings"
)

// ErrCorrupt is the error for bytes that the runtime cannot have meant, as after a kernel has
// overwritten the runtime's memory.
var ErrCorrupt = errors.New("the trace is corrupt")

const (
	maxCore = 1 << 18
	// An instruction with more accesses than this is handed over in parts.
	maxAccesses = 1 << 18
)

type record struct {
	kind, a, b, c             uint8
	id, blocks, repeats       uint32
	offset, size              int64
	blockStride, repeatStride int64
	text                      string
}

type reader struct {
	in      *bufio.Reader
	listen  func(Event)
	labels  map[uint32]*Label
	buffers map[uint32]*Buffer
	// These events are frequent, so each is made once.
	instruction Instruction
	release     Release
	acquire     Acquire
	barrier     Barrier
	copied      Copy
}

// Stream hands each event to listen until the input ends. A last record that is cut short, as when
// the program was killed, is dropped.
func Stream(in io.Reader, listen func(Event)) error {
	r := reader{in: bufio.NewReaderSize(in, 1<<16), listen: listen, labels: map[uint32]*Label{}, buffers: map[uint32]*Buffer{}}
	var rec record
	for {
		err := r.next(&rec)
		if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
			r.endInstruction()
			return nil
		}
		if err != nil {
			return err
		}
		if !r.handle(&rec) {
			return ErrCorrupt
		}
	}
}

func (r *reader) next(rec *record) error {
	raw, err := r.in.Peek(recordSize)
	if err != nil {
		return err
	}
	order := binary.NativeEndian
	*rec = record{
		kind: raw[0], a: raw[1], b: raw[2], c: raw[3], id: order.Uint32(raw[4:]),
		offset: int64(order.Uint64(raw[8:])), size: int64(order.Uint64(raw[16:])),
		blocks: order.Uint32(raw[24:]), repeats: order.Uint32(raw[28:]),
		blockStride: int64(order.Uint64(raw[32:])), repeatStride: int64(order.Uint64(raw[40:])),
	}
	if _, err := r.in.Discard(recordSize); err != nil {
		return err
	}
	if rec.kind != kindLabel && rec.kind != kindFault && rec.kind != kindNote && rec.kind != kindSignal {
		return nil
	}
	if rec.size < 0 || rec.size > maxText {
		return ErrCorrupt
	}
	text := make([]byte, rec.size)
	_, err = io.ReadFull(r.in, text)
	rec.text = string(text)
	return err
}

func (r *reader) endInstruction() {
	if len(r.instruction.Accesses) > 0 {
		r.listen(&r.instruction)
		r.instruction.Accesses = r.instruction.Accesses[:0]
	}
}

// handle returns false for a record that makes no sense.
func (r *reader) handle(rec *record) bool {
	switch rec.kind {
	case kindLabel:
		name, file, _ := strings.Cut(rec.text, "\x00")
		r.labels[rec.id] = &Label{name, file, int(rec.offset)}
		return true
	case kindBuffer:
		r.buffers[rec.id] = &Buffer{Space(rec.a), rec.offset, rec.size, r.labels[rec.blocks]}
		return rec.size >= 0 && rec.offset >= 0 && int(rec.a) < len(spaceNames)
	case kindAccess:
		if len(r.instruction.Accesses) == maxAccesses {
			r.endInstruction()
		}
		buffer := r.buffers[rec.id]
		r.instruction.Accesses = append(r.instruction.Accesses, Access{
			buffer, Mode(rec.a), rec.offset, rec.size, int64(rec.blocks), int64(rec.repeats), rec.blockStride, rec.repeatStride, rec.b, rec.c != 0,
		})
		return buffer != nil && r.instruction.At != nil && Mode(rec.a) < modeCount
	case kindInstruction:
		r.endInstruction()
		r.instruction.At, r.instruction.Pipe, r.instruction.Raw = r.labels[rec.id], Pipe(rec.a), rec.b != 0
		return r.instruction.At != nil && Pipe(rec.a) < PipeCount
	}
	// These may come in the middle of an instruction.
	if rec.kind != kindFault && rec.kind != kindNote && rec.kind != kindCopy {
		r.endInstruction()
	}
	event, ok := r.event(rec)
	if ok {
		r.listen(event)
	}
	return ok
}

func (r *reader) event(rec *record) (Event, bool) {
	pipe := Pipe(rec.a)
	switch rec.kind {
	case kindRelease:
		r.release = Release{pipe, rec.id, rec.b != 0}
		return &r.release, pipe < PipeCount
	case kindAcquire:
		r.acquire = Acquire{pipe, rec.id, rec.b != 0}
		return &r.acquire, pipe < PipeCount
	case kindBarrier:
		r.barrier = Barrier{pipe}
		return &r.barrier, pipe < PipeCount
	case kindCopy:
		direction, ok := pick(directions, rec.a)
		r.copied = Copy{direction, rec.size}
		return &r.copied, ok
	case kindLaunch:
		return &Launch{r.labels[rec.id]}, r.labels[rec.id] != nil
	case kindLaunchEnd:
		return &LaunchEnd{rec.a != 0}, true
	case kindCore:
		return &Switch{int(rec.id), int(rec.blocks), rec.a != 0}, rec.id < maxCore
	case kindFault:
		rule, ok := pick(faultRules, rec.a)
		return &Fault{rule, rec.b != 0, r.labels[rec.id], r.labels[rec.blocks], rec.text}, ok && r.labels[rec.id] != nil
	case kindUnsupported:
		return &Unsupported{r.labels[rec.id]}, r.labels[rec.id] != nil
	case kindUndefined:
		buffer := r.buffers[rec.id]
		return &Undefined{buffer, rec.offset, rec.offset + rec.size}, buffer != nil && buffer.Origin != nil
	case kindNote:
		return &Note{rec.text}, true
	case kindSignal:
		rule, ok := pick(signalRules, rec.a)
		cause, frames, _ := strings.Cut(rec.text, "\x00")
		signal := &Signal{Rule: rule, Cause: cause}
		for ; len(frames) >= 8; frames = frames[8:] {
			signal.Stack = append(signal.Stack, int64(binary.NativeEndian.Uint64([]byte(frames[:8]))))
		}
		return signal, ok
	}
	return nil, false
}

func pick[T any](table []T, index uint8) (value T, ok bool) {
	if int(index) >= len(table) {
		return value, false
	}
	return table[index], true
}
