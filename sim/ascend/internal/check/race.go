package check

import (
	"fmt"
	"iter"
	"slices"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/sim/ascend/internal/chip"
	"github.com/owners/owners/sim/ascend/internal/trace"
)

// An access with more runs than this is far out of bounds, and is left to that check.
const maxRuns = 1 << 24

// races finds accesses to the same bytes, one a write, that nothing orders.
type races struct {
	log    *log
	order  *order
	global map[*trace.Buffer]*history
	// conflicts are those of the current instruction.
	conflicts []conflict
}

type conflict struct {
	earlier visit
	access  *trace.Access
	// offset is the first byte in common, within the access's buffer.
	offset int64
}

func (r *races) listen(event trace.Event) {
	switch event := event.(type) {
	case *trace.Launch:
		r.order, r.global = newOrder(), nil
	case *trace.Switch:
		r.order.switchTo(event.Core)
	case *trace.Release:
		r.order.release(event)
	case *trace.Acquire:
		r.order.acquire(event)
	case *trace.Barrier:
		r.order.current.pass(event.Pipe, event.Pipe)
	case *trace.Instruction:
		r.findConflicts(event)
		r.judge(event)
		r.remember(event)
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

func (r *races) historyOf(buffer *trace.Buffer) *history {
	if !buffer.Global {
		return &r.order.current.ub
	}
	if r.global == nil {
		r.global = map[*trace.Buffer]*history{}
	}
	if r.global[buffer] == nil {
		r.global[buffer] = &history{}
	}
	return r.global[buffer]
}

func (r *races) findConflicts(instruction *trace.Instruction) {
	r.conflicts = r.conflicts[:0]
	for i := range instruction.Accesses {
		access := &instruction.Accesses[i]
		// A store that leaves every byte as it was cannot change a result. Its changes follow it.
		if access.Mode == trace.Store || access.Mode == trace.Poll {
			continue
		}
		past := r.historyOf(access.Buffer)
		for low, high := range runs(access) {
			for earlier, address := range past.overlaps(low, high) {
				commutes := earlier.mode == access.Mode && (access.Mode == trace.Read || access.Mode == trace.Accumulate)
				if !commutes && !r.ordered(instruction.Pipe, earlier) && !r.hasConflictLike(earlier) {
					r.conflicts = append(r.conflicts, conflict{*earlier, access, address - access.Buffer.Address})
				}
			}
		}
	}
}

// hasConflictLike keeps the list short: one wait would mend all conflicts with the same pipe.
func (r *races) hasConflictLike(earlier *visit) bool {
	return slices.ContainsFunc(r.conflicts, func(c conflict) bool {
		return r.local(&c.earlier) == r.local(earlier) && c.earlier.lane == earlier.lane && c.earlier.raw == earlier.raw
	})
}

func (r *races) local(earlier *visit) bool { return int(earlier.core) == r.order.current.index }

func (r *races) ordered(pipe trace.Pipe, earlier *visit) bool {
	inOrder := pipe == trace.S || pipe == trace.V && r.log.config.Chip == chip.Ascend950
	return inOrder && earlier.lane == pipe && r.local(earlier) || r.order.after(pipe, earlier)
}

func (r *races) judge(instruction *trace.Instruction) {
	// The waits that the compiler would add come first, since they may order more than they are for.
	for _, c := range r.conflicts {
		from, to := c.earlier.pipe(), instruction.Pipe
		if r.log.config.AutoSync && r.local(&c.earlier) && !c.earlier.raw && !instruction.Raw &&
			(from == trace.S || to == trace.S || from == trace.V && to == trace.V) {
			r.order.current.pass(from, to)
		}
	}
	r.conflicts = slices.DeleteFunc(r.conflicts, func(c conflict) bool { return r.ordered(instruction.Pipe, &c.earlier) })
	if len(r.conflicts) == 0 {
		return
	}
	worst := slices.IndexFunc(r.conflicts, func(c conflict) bool { return !r.startsInOrder(&c.earlier, instruction.Pipe) })
	r.report(instruction, r.conflicts[max(worst, 0)])
}

// startsInOrder reports whether an access at least begins before the pipe's next instruction: it is
// on the same pipe, or on the scalar unit, which issues that instruction. The manual asks for a wait
// here too, but shipped kernels often go without.
func (r *races) startsInOrder(earlier *visit, pipe trace.Pipe) bool {
	return r.local(earlier) && (earlier.pipe() == pipe || earlier.pipe() == trace.S)
}

func (r *races) report(instruction *trace.Instruction, c conflict) {
	from, to := c.earlier.pipe(), instruction.Pipe
	severity := finding.Error
	if r.startsInOrder(&c.earlier, to) {
		severity = finding.Warning
	}
	r.log.report(finding.Race, severity, instruction.At, func(f *finding.Finding) {
		here, there := "pipe "+to.String(), "pipe "+from.String()
		wait := fmt.Sprintf("%s_%s wait", from, to)
		f.Hint = fmt.Sprintf("Put SetFlag<HardEvent::%[1]s_%[2]s> and WaitFlag<HardEvent::%[1]s_%[2]s> between the two.", from, to)
		if !r.local(&c.earlier) {
			here, there = fmt.Sprintf("core %d", r.order.current.index), fmt.Sprintf("core %d", c.earlier.core)
			wait, f.Hint = "SyncAll", "Give each core its own bytes, or put SyncAll between the two."
		} else if from == to {
			wait = fmt.Sprintf("PipeBarrier<PIPE_%s>", to)
			f.Hint = "Put " + wait + "() between the two."
		}
		earlier := c.earlier.at
		where := ""
		if file, ok := r.log.userFile(earlier); ok && file == f.File {
			where = fmt.Sprintf(" at line %d", earlier.Line)
		} else if ok {
			where = fmt.Sprintf(" at %s:%d", file, earlier.Line)
		}
		f.Subject = wait
		f.Message = fmt.Sprintf("%s on %s %s byte %d of %s, which %s%s %s on %s, with no %s between them",
			instruction.At.Name, here, verb(c.access.Mode), c.offset, bufferName(c.access.Buffer),
			earlier.Name, where, verb(c.earlier.mode), there, wait)
		r.log.relate(f, earlier, fmt.Sprintf("%s %s the same bytes here", earlier.Name, verb(c.earlier.mode)))
	})
}

func (r *races) remember(instruction *trace.Instruction) {
	c := r.order.current
	for i := range instruction.Accesses {
		access := &instruction.Accesses[i]
		if access.Mode == trace.Change || access.Mode == trace.Poll {
			continue
		}
		lane := instruction.Pipe
		if lane == trace.S && access.Mode == trace.Read {
			lane = scalarLoads
		}
		past := r.historyOf(access.Buffer)
		for low, high := range runs(access) {
			past.add(visit{instruction.At, int32(c.index), c.now[lane], lane, access.Mode, instruction.Raw}, low, high)
		}
	}
}
