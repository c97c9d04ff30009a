package machine

import (
	"fmt"
	"slices"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/sim/cuda/internal/check"
	"github.com/owners/owners/sim/cuda/internal/memory"
	"github.com/owners/owners/sim/cuda/internal/program"
)

// An asynchronous copy moves its bytes at once, but nothing may touch them until its thread has waited.

// copyUnit is the size of the smallest copy.
const copyUnit = 4

// copyInFlight is one lane's copy.
type copyInFlight struct {
	target       *sharedVariable
	offset, size int
	site         program.Site
	// group counts the thread's commits before the copy.
	group int
}

// copier is the line and the thread of the copy that is in flight to a word. The zero value is none.
type copier struct {
	site   program.Site
	thread uint16
	active bool
}

// checkCopies comes after an access to a shared variable.
func (w *warp) checkCopies(s *step, v *sharedVariable) {
	b, a := w.block, &w.block.access
	if s.Async && v.copiers == nil {
		v.copiers = make([]copier, v.Size/copyUnit+1)
	}
	if v.copiers == nil {
		return
	}
	for _, lane := range a.Lanes {
		offset := int(a.Address[lane] - v.Base)
		words := v.copiers[offset/copyUnit:][:(a.Size+copyUnit-1)/copyUnit]
		// Two copies of the same value are no race, like two stores.
		if i := slices.IndexFunc(words, func(c copier) bool { return c.active }); i >= 0 && (!s.Async || a.Changed>>lane&1 != 0) {
			b.races.Found.Harmful = true
			b.log.Report(check.Fault{Rule: finding.Race, Site: a.Line, Other: words[i].site, Subject: v.Name}, func(f *finding.Finding) {
				other := b.log.Thread(int(words[i].thread))
				f.Related = b.log.Related(words[i].site, other+" starts the copy here")
				f.Message = fmt.Sprintf("%s %s offset %d of %s, but %s has not waited for its asynchronous copy to there",
					w.describe(1<<lane), a.Verb(), offset, v.Name, other)
			})
		}
		if s.Async {
			memory.Fill(words, copier{a.Line, uint16(w.thread(int(lane))), true})
			w.copies[lane] = append(w.copies[lane], copyInFlight{v, offset, a.Size, a.Line, w.commits[lane]})
		}
	}
}

// waitForCopies finishes the lanes' older groups. Other threads see the bytes as written at this moment.
func (w *warp) waitForCopies(s *step) {
	for _, lane := range s.list {
		w.copies[lane] = slices.DeleteFunc(w.copies[lane], func(c copyInFlight) bool {
			if c.group >= w.commits[lane]-s.Target {
				return false
			}
			clear(c.target.copiers[c.offset/copyUnit:][:c.size/copyUnit])
			w.block.races.FinishWrite(&c.target.history, c.offset, c.size, w.thread(int(lane)), c.site)
			return true
		})
	}
}
