package host

import (
	"cmp"
	"debug/elf"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"syscall"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/sim/internal/coverage"
	"github.com/owners/owners/sim/internal/cxx"
	"github.com/owners/owners/sim/internal/linetable"
)

// place is a line of the repository.
type place struct {
	file string
	line int
}

// places is the line table of a host program, for the repository's files alone, sorted by address.
type places []linetable.Row

func readPlaces(executable string) (places, error) {
	file, err := elf.Open(executable)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	sequences, err := linetable.Sequences(file)
	var rows places
	for _, sequence := range sequences {
		for _, row := range sequence {
			if strings.HasPrefix(row.File, coverage.PortableRoot) && row.Line > 0 {
				rows = append(rows, row)
			}
		}
	}
	slices.SortFunc(rows, func(a, b linetable.Row) int { return cmp.Compare(a.Start, b.Start) })
	return rows, err
}

func (p places) at(address uint64) (place, bool) {
	i, _ := slices.BinarySearchFunc(p, address, func(row linetable.Row, address uint64) int { return cmp.Compare(row.End, address+1) })
	if i == len(p) || address < p[i].Start {
		return place{}, false
	}
	file, ok := cxx.Relative(coverage.PortableRoot, p[i].File)
	return place{file, p[i].Line}, ok
}

// interrupted is the index, in a stack from a signal's handler, of the instruction that was running.
// Before it come SendStack, the handler and the system's return from it.
const interrupted = 3

// along lists a stack's lines in the repository, the innermost first.
func (p places) along(s stack, fromSignal bool) []place {
	var lines []place
	for i, address := range s {
		if !fromSignal || i != interrupted {
			address-- // A return address follows its call.
		}
		if at, ok := p.at(address); ok {
			lines = append(lines, at)
		}
	}
	return lines
}

func (p places) innermost(s stack, otherwise place) place {
	return cmp.Or(append(p.along(s, false), otherwise)...)
}

// loop finds the function in which the samples of a hang part ways, and the first of its lines that they show.
func (p places) loop(samples []stack, otherwise place) place {
	var stacks [][]place
	for _, sample := range samples {
		if lines := p.along(sample, true); len(lines) > 0 {
			slices.Reverse(lines)
			stacks = append(stacks, lines)
		}
	}
	for depth := 0; len(stacks) > 0; depth++ {
		var lines []place
		for _, lineStack := range stacks {
			if depth >= len(lineStack) {
				return otherwise
			}
			lines = append(lines, lineStack[depth])
		}
		if otherwise = slices.MinFunc(lines, func(a, b place) int { return cmp.Compare(a.line, b.line) }); len(slices.Compact(lines)) > 1 {
			break
		}
	}
	return otherwise
}

// fault returns the finding for a run of what that crashed or hung.
func (p places) fault(e *ending, what string, otherwise place) finding.Finding {
	if len(e.hangs) > 0 {
		at := p.loop(e.hangs, otherwise)
		found := finding.Timeout.At(at.file, at.line, what+" does not end")
		found.Subject = what
		return found
	}
	lines := append(p.along(e.Crash, true), otherwise)
	found := finding.Crash.At(lines[0].file, lines[0].line, what+" "+e.death())
	found.Subject = what
	for _, caller := range lines[1:max(1, min(len(lines)-1, 5))] {
		found.Detail = strings.TrimSpace(fmt.Sprintf("%s\nCalled from %s:%d.", found.Detail, caller.file, caller.line))
	}
	return found
}

// death completes a sentence about a run that gave no answer.
func (e *ending) death() string {
	switch signal := e.signal(); {
	case len(e.hangs) > 0:
		return "does not end"
	case e.Exception != "":
		return "throws an exception: " + e.Exception
	case signal == syscall.SIGFPE:
		return "divides an integer by zero"
	case signal == syscall.SIGSEGV, signal == syscall.SIGBUS:
		return "reads or writes through an invalid pointer"
	case signal != 0:
		return "dies: " + signal.String()
	default:
		return "ends the process"
	}
}

// logPrefix is the file, line, module, function, thread and operator that a log's line starts with.
var logPrefix = regexp.MustCompile(`^(?:\s*(?:OpName:)?\[[^\]]*\])*\s*`)

func (e *ending) reason() string {
	return strings.TrimSpace(logPrefix.ReplaceAllString(e.firstLog, ""))
}
