package machine

import (
	"bytes"
	"fmt"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/sim/cuda/internal/check"
	"github.com/owners/owners/sim/cuda/internal/memory"
	"github.com/owners/owners/sim/cuda/internal/printf"
	"github.com/owners/owners/sim/cuda/internal/ptx"
)

// maxText bounds a string that printf or assert reads.
const maxText = 1 << 16

// bytesAt returns what a lane can read from an address to the end of its object.
func (w *warp) bytesAt(lane uint8, address uint64) []byte {
	b := w.block
	var region *memory.Region
	switch memory.SpaceOf(address) {
	case ptx.Local:
		object, offset := memory.LocalObject(address)
		if end := object.Start + object.Size; offset >= 0 && offset <= object.Size && end <= len(w.stacks[lane]) {
			return w.stacks[lane][object.Start+offset : end]
		}
	case ptx.Shared:
		if v := b.sharedAt(address); v != nil {
			region = &v.Region
		}
	default:
		region = b.grid.global.find(address)
	}
	if region == nil || !region.Holds(address, 0) {
		return nil
	}
	if region.Space == ptx.Global {
		// No history records this read, so it must not run beside a block that may write.
		if v := b.open(region, false); v == nil || v.pages != nil && !b.neighbour(b.index, false) {
			return nil
		}
	}
	return region.Data[address-region.Base:]
}

// textAt reads a C string, and reports one that does not end inside its object.
func (w *warp) textAt(s *step, lane uint8, address uint64) string {
	if address == 0 {
		return "(null)"
	}
	data := w.bytesAt(lane, address)
	text, _, ended := bytes.Cut(data[:min(len(data), maxText)], []byte{0})
	if !ended && len(text) < maxText {
		w.block.log.Report(check.Fault{Rule: finding.OutOfBounds, Site: s.site()}, func(f *finding.Finding) {
			f.Message = w.describe(1<<lane) + " prints a string that does not end inside device memory"
		})
	}
	return string(text)
}

func (w *warp) print(s *step) {
	out := &w.block.outcome.Stdout
	for _, lane := range s.list {
		arguments := printf.Arguments{
			Packed: w.bytesAt(lane, s.at(s.Src[1])[lane]),
			Text: func(address uint64, most int) string {
				if data := w.bytesAt(lane, address); most >= 0 && most <= len(data) {
					text, _, _ := bytes.Cut(data[:most], []byte{0})
					return string(text)
				}
				return w.textAt(s, lane, address)
			},
		}
		var used int
		if len(*out) < maxOutput {
			*out, used = printf.Append(*out, w.textAt(s, lane, s.at(s.Src[0])[lane]), arguments)
		}
		s.at(s.Dst[0])[lane] = uint64(used)
	}
}

func (w *warp) failAssertion(s *step) {
	b := w.block
	b.outcome.Ending = Asserted
	for _, lane := range s.list {
		condition, thread := w.textAt(s, lane, s.at(s.Src[0])[lane]), w.describe(1<<lane)
		place := b.log.Places[s.site()]
		b.outcome.Stderr = fmt.Appendf(b.outcome.Stderr, "%s:%d: %s: Assertion `%s` failed.\n", place.File, place.Line, thread, condition)
		b.log.Report(check.Fault{Rule: finding.Crash, Site: s.site(), Subject: condition}, func(f *finding.Finding) {
			f.Message = fmt.Sprintf("%s fails the assertion %s", thread, condition)
		})
	}
}
