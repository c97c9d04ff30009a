package check

import (
	"fmt"
	"iter"
	"slices"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/cann"
	"github.com/owners/owners/sim/ascend/internal/trace"
)

// An access with more runs than this is far out of bounds, and is left to that check.
const maxRuns = 1 << 24

// races finds accesses to the same bytes, one a write, that nothing orders. It covers one launch.
type races struct {
	log    *log
	order  *order
	global map[*trace.Buffer]*history
	local  map[localMemory]*history
	// suspects are the current instruction's races, unless the compiler adds a wait.
	suspects []race
	// clashed lists the keys of clashes in a fixed order.
	clashes map[*trace.Buffer][]clash
	clashed []*trace.Buffer
}

func newRaces(l *log) races {
	return races{
		log: l, order: newOrder(),
		global: map[*trace.Buffer]*history{}, local: map[localMemory]*history{}, clashes: map[*trace.Buffer][]clash{},
	}
}

// localMemory is one of a block's memories.
type localMemory struct {
	block    int32
	space    trace.Space
	subBlock uint8
}

type race struct {
	earlier, later visit
	// offset is the first byte in common, within the later access's buffer.
	buffer *trace.Buffer
	offset int64
}

func (r *race) oneCore() bool { return r.earlier.core == r.later.core }

// startsInOrder reports whether the earlier access at least begins first: it is on the same pipe, or
// on the scalar unit, which issues the later one. The manual asks for a wait here too, but shipped
// kernels often go without.
func (r *race) startsInOrder() bool {
	return r.oneCore() && (r.earlier.pipe() == r.later.pipe() || r.earlier.pipe() == trace.S)
}

// compilerMends reports whether automatic synchronisation covers the race.
func (r *race) compilerMends() bool {
	from, to := r.earlier.pipe(), r.later.pipe()
	return r.oneCore() && !r.earlier.raw && !r.later.raw && (from == trace.S || to == trace.S || from == trace.V && to == trace.V)
}

func (r *races) listen(event trace.Event) {
	switch event := event.(type) {
	case *trace.LaunchEnd:
		if event.Finished {
			r.reportClashes()
		}
		*r = newRaces(r.log)
	case *trace.Switch:
		r.order.switchTo(*event)
	case *trace.Release:
		r.order.release(event)
	case *trace.Acquire:
		r.order.acquire(event)
	case *trace.Barrier:
		r.order.current.pass(event.Pipe, event.Pipe)
	case *trace.Instruction:
		// An instruction's own accesses never race, so all are judged before any is remembered.
		r.suspects = r.suspects[:0]
		for i := range event.Accesses {
			r.settle(event.Pipe, &event.Accesses[i])
			r.suspect(event, &event.Accesses[i])
		}
		r.judge()
		changes := slices.ContainsFunc(event.Accesses, func(a trace.Access) bool { return a.Mode == trace.Change })
		for i := range event.Accesses {
			r.remember(event, &event.Accesses[i], changes)
		}
	}
}

// runs yields the ranges of an access as addresses in its history.
func runs(access *trace.Access) iter.Seq2[int64, int64] {
	return func(yield func(low, high int64) bool) {
		if access.Blocks > maxRuns/max(access.Repeats, 1) {
			return
		}
		for low, high := range access.Runs() {
			if !yield(low+access.Buffer.Address, high+access.Buffer.Address) {
				return
			}
		}
	}
}

func (r *races) historyOf(access *trace.Access) *history {
	if space := access.Buffer.Space; space != trace.GM {
		return historyIn(r.local, localMemory{int32(r.order.current.block), space, access.SubBlock})
	}
	return historyIn(r.global, access.Buffer)
}

func historyIn[Key comparable](histories map[Key]*history, key Key) *history {
	found := histories[key]
	if found == nil {
		found = &history{}
		histories[key] = found
	}
	return found
}

func (r *races) visitOf(instruction *trace.Instruction, access *trace.Access) visit {
	c, lane := r.order.current, instruction.Pipe
	if lane == trace.S && access.Mode == trace.Read {
		lane = scalarLoads
	}
	return visit{instruction.At, int32(c.index), c.now[lane], lane, access.Mode, instruction.Raw}
}

func (r *races) suspect(instruction *trace.Instruction, access *trace.Access) {
	// A store that leaves every byte as it was cannot change a result. Its changes follow it.
	if access.Mode == trace.Store || access.Mode == trace.Poll {
		return
	}
	past, later := r.historyOf(access), r.visitOf(instruction, access)
	for low, high := range runs(access) {
		for earlier, common := range past.overlaps(low, high) {
			commutes := earlier.mode == later.mode && (later.mode == trace.Read || later.mode == trace.Accumulate)
			if commutes || r.ordered(earlier, &later) {
				continue
			}
			found := race{*earlier, later, access.Buffer, common.low - access.Buffer.Address}
			if !found.oneCore() && access.Buffer.Space == trace.GM && earlier.mode == trace.Store && later.mode == trace.Change && r.postpone(found, common.high) {
				continue
			}
			if !slices.ContainsFunc(r.suspects, found.hasSameCure) {
				r.suspects = append(r.suspects, found)
			}
		}
	}
}

func (r *race) hasSameCure(other race) bool {
	return r.oneCore() == other.oneCore() && r.earlier.lane == other.earlier.lane && r.earlier.raw == other.earlier.raw
}

// ordered takes a later access of the current instruction.
func (r *races) ordered(earlier, later *visit) bool {
	pipe := later.pipe()
	// A vector instruction has its operands before the next one writes, on any chip.
	inOrder := pipe == trace.S || pipe == trace.V && (r.log.config.Chip == cann.Ascend950 || earlier.mode == trace.Read)
	return inOrder && earlier.lane == pipe && earlier.core == later.core || r.order.after(pipe, earlier)
}

func (r *races) judge() {
	// The waits that the compiler would add come first, since they may order more than they are for.
	for _, suspect := range r.suspects {
		if r.log.config.AutoSync && suspect.compilerMends() {
			r.order.current.pass(suspect.earlier.pipe(), suspect.later.pipe())
		}
	}
	r.suspects = slices.DeleteFunc(r.suspects, func(s race) bool { return r.ordered(&s.earlier, &s.later) })
	if len(r.suspects) == 0 {
		return
	}
	worst := r.suspects[max(0, slices.IndexFunc(r.suspects, func(s race) bool { return !s.startsInOrder() }))]
	r.report(worst)
	// One warning is enough for a scalar store: it has landed long before whatever follows.
	if worst.startsInOrder() && worst.earlier.lane == trace.S {
		r.order.current.pass(trace.S, trace.S)
	}
}

func (r *races) remember(instruction *trace.Instruction, access *trace.Access, changes bool) {
	if access.Mode == trace.Change || access.Mode == trace.Poll {
		return
	}
	past, v := r.historyOf(access), r.visitOf(instruction, access)
	for low, high := range runs(access) {
		past.add(v, low, high, access.Mode == trace.Store && !changes)
	}
}

func (r *races) report(found race) {
	earlier, later := found.earlier, found.later
	severity := finding.Error
	if found.startsInOrder() {
		severity = finding.Warning
	}
	from, to := earlier.pipe(), later.pipe()
	missing := from.String() + "_" + to.String() + " wait"
	first, second := r.order.cores[int(earlier.core)], r.order.cores[int(later.core)]
	partners := first.block == second.block && first.cube != second.cube
	if !found.oneCore() {
		if missing, r.log.orderDependent = "SyncAll", true; partners {
			missing = "cross-core flag"
		}
	} else if from == to {
		missing = "PipeBarrier<PIPE_" + to.String() + ">"
	}
	r.log.report(finding.Race, severity, later.at, missing, func(f *finding.Finding) {
		here, there := "pipe "+to.String(), "pipe "+from.String()
		f.Hint = fmt.Sprintf("Put SetFlag<HardEvent::%[1]s_%[2]s> and WaitFlag<HardEvent::%[1]s_%[2]s> between the two.", from, to)
		switch {
		case partners:
			here, there = here+" of "+second.String(), there+" of "+first.String()
			f.Hint = fmt.Sprintf("Put CrossCoreSetFlag on PIPE_%s after the first, and CrossCoreWaitFlag on PIPE_%s before the second.", from, to)
		case !found.oneCore():
			here, there = second.String(), first.String()
			f.Hint = "Give each core its own bytes, or put SyncAll between the two."
		case from == to:
			f.Hint = "Put " + f.Subject + "() between the two."
		}
		where := ""
		if file, ok := r.log.userFile(earlier.at); ok && file == f.File {
			where = fmt.Sprintf(" at line %d", earlier.at.Line)
		} else if ok {
			where = fmt.Sprintf(" at %s:%d", file, earlier.at.Line)
		}
		f.Message = fmt.Sprintf("%s on %s %s byte %d of %s, which %s%s %s on %s, with no %s between them",
			later.at.Name, here, verb(later.mode), found.offset, bufferName(found.buffer),
			earlier.at.Name, where, verb(earlier.mode), there, f.Subject)
		r.log.relate(f, earlier.at, fmt.Sprintf("%s %s the same bytes here", earlier.at.Name, verb(earlier.mode)))
	})
}
