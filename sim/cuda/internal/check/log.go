package check

import (
	"fmt"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/sim/cuda/internal/program"
)

// Dim is the size of a grid or a block.
type Dim [3]int

// Count is the number of blocks or threads.
func (d Dim) Count() int { return d[0] * d[1] * d[2] }

// At returns the coordinates of the index'th block or thread.
func (d Dim) At(index int) Dim { return Dim{index % d[0], index / d[0] % d[1], index / d[0] / d[1]} }

func (d Dim) String() string { return fmt.Sprintf("(%d,%d,%d)", d[0], d[1], d[2]) }

// Log collects the findings of one block.
type Log struct {
	Findings
	Places      []program.Place
	Grid, Block Dim
	// Index is the block's place in the grid.
	Index int
}

// Fault identifies a finding before its message is worth writing.
type Fault struct {
	Rule    finding.Rule
	Site    program.Site
	Subject string
	// Other is the second place of a race.
	Other program.Site
	// Mild faults are warnings.
	Mild bool
}

// Report counts a fault, and has describe complete the finding if it is the first so grave at its line.
func (l *Log) Report(fault Fault, describe func(*finding.Finding)) {
	place := l.Places[fault.Site]
	if first := l.find(findingKey{fault.Rule, place}, fault.Subject, l.Places[fault.Other]); first != nil && (fault.Mild || first.Severity == fault.Rule.Severity()) {
		first.Count = max(first.Count, 1) + 1
		return
	}
	found := fault.Rule.At(place.File, place.Line, "")
	found.Subject = fault.Subject
	if describe(&found); fault.Mild {
		found.Severity = finding.Warning
	}
	l.Add(found)
}

// Related points at a second place.
func (l *Log) Related(site program.Site, message string) []finding.Location {
	return []finding.Location{{File: l.Places[site].File, Line: l.Places[site].Line, Message: message}}
}

// Thread names a thread of this block.
func (l *Log) Thread(thread int) string { return l.threadOf(l.Index, thread) }

func (l *Log) threadOf(block, thread int) string {
	return fmt.Sprintf("thread %s of block %s", l.Block.At(thread), l.Grid.At(block))
}
