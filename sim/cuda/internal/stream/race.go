package stream

import (
	"fmt"
	"slices"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/sim/cuda/internal/memory"
	"github.com/owners/owners/sim/cuda/internal/program"
)

// access is a touch by an operation.
type access struct {
	Touch
	op *Operation
}

func (a access) verb() string {
	if a.kind.writes() {
		return "writes"
	}
	return "reads"
}

// conflicts follows the rules within a kernel: two strong accesses are no race, nor are two stores of one value.
func conflicts(earlier, later Kind) bool {
	bothStrong, sameValue := earlier.strong() && later.strong(), later == Rewrite && (earlier == Write || earlier == Rewrite)
	return (earlier.writes() || later.writes()) && !bothStrong && !sameValue
}

// Issue adds work to a stream, and returns a finding for its first race with earlier work, if it has one.
func (t *Timeline) Issue(stream uint64, op *Operation, touches []Touch) []finding.Finding {
	q := t.next(stream)
	q.after[q.index]++
	op.stream, op.number = q, q.after[q.index]
	t.acquire(q, touches)
	var found []finding.Finding
	for _, touch := range touches {
		now, earlier := access{touch, op}, t.pending[touch.page]
		for i, prior := range earlier {
			switch {
			case !q.after.includes(prior.op):
				if offset, shared := prior.bytes.firstShared(now.bytes); shared && found == nil && conflicts(prior.kind, now.kind) {
					found = append(found, race(op.Place(), op.String()+" "+now.verb(), prior, offset, "and nothing orders the two streams"))
				}
			case prior.kind == now.kind || now.kind == Write:
				// Whatever races with these bytes of the earlier access races with this one too.
				earlier[i].bytes = prior.bytes.without(now.bytes)
			}
		}
		t.keep(touch.page, append(slices.DeleteFunc(earlier, func(a access) bool { return a.bytes == nil }), now))
	}
	// A flag in the host's memory is how a kernel tells a host that polls it to go on.
	if slices.ContainsFunc(touches, func(touch Touch) bool { return touch.region.Host && touch.kind == StrongWrite }) {
		t.sync(q.after)
	}
	return found
}

// acquire puts a kernel after any other whose flag it reads, since it may have waited for that.
func (t *Timeline) acquire(q *queue, touches []Touch) {
	for _, touch := range touches {
		for _, prior := range t.pending[touch.page] {
			if touch.kind != StrongRead || prior.kind != StrongWrite {
				continue
			}
			if _, shared := prior.bytes.firstShared(touch.bytes); shared {
				released := make(clock, prior.op.stream.index+1)
				released[prior.op.stream.index] = prior.op.number
				q.after.join(released)
			}
		}
	}
}

func (t *Timeline) keep(page uint64, accesses []access) {
	if len(accesses) == 0 {
		delete(t.pending, page)
		delete(t.hostPages, page)
		return
	}
	if t.pending[page] = accesses; accesses[0].region.Host {
		t.hostPages[page] = true
	}
}

func race(at program.Place, who string, prior access, offsetInPage uint64, why string) finding.Finding {
	offset := prior.page*PageSize + offsetInPage - prior.region.Base
	found := finding.Race.At(at.File, at.Line, fmt.Sprintf("%s offset %d of %s, which %s %s, %s", who, offset, prior.region.Name, prior.op, prior.verb(), why))
	other := prior.op.Place()
	found.Subject = prior.region.Name
	found.Related = []finding.Location{{File: other.File, Line: other.Line, Message: fmt.Sprintf("%s %s it here", prior.op, prior.verb())}}
	return found
}

// Protection says which accesses of the host to a page would be races.
type Protection uint8

// The protections, as in runtime/watch.cpp.
const (
	Open Protection = iota
	NoWrites
	NoAccess
)

// Protections returns the pages of the host's memory that are not Open. A page counts only if all
// that a region has in it is in use, so that correct programs never meet a protected one.
func (t *Timeline) Protections(watched func(*memory.Region) bool) map[uint64]Protection {
	protections := map[uint64]Protection{}
	for page := range t.hostPages {
		accesses := t.pending[page]
		region, origin := accesses[0].region, page*PageSize
		if !watched(region) {
			continue
		}
		untouched := bytesBetween(max(region.Base, origin)-origin, min(region.Base+uint64(region.Size)-origin, PageSize))
		unwritten := untouched
		for _, a := range accesses {
			if untouched = untouched.without(a.bytes); a.kind.writes() {
				unwritten = unwritten.without(a.bytes)
			}
		}
		if unwritten == nil {
			protections[page] = NoAccess
		} else if untouched == nil {
			protections[page] = NoWrites
		}
	}
	return protections
}

// HostRace returns the finding for the host's access to a protected page. The host then counts as
// having waited, so that it can go on.
func (t *Timeline) HostRace(address uint64, protection Protection, at program.Place) []finding.Finding {
	who, offset := "the host accesses", address%PageSize
	if protection == NoWrites {
		who = "the host writes"
	}
	var (
		found []finding.Finding
		done  clock
	)
	for _, prior := range t.pending[address/PageSize] {
		_, shared := prior.bytes.firstShared(bytesBetween(offset, offset+1))
		if shared && found == nil && (protection == NoWrites || prior.kind.writes()) {
			found = append(found, race(at, who, prior, offset, "and the host has not waited for that"))
		}
		done.join(prior.op.stream.after)
	}
	t.sync(done)
	return found
}
