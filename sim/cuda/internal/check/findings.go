package check

import (
	"fmt"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/sim/cuda/internal/program"
)

// Findings keeps the first of the gravest findings of each rule at each line, and counts the others.
type Findings struct {
	list  []finding.Finding
	index map[findingKey]int
}

type findingKey struct {
	rule  finding.Rule
	place program.Place
}

// find returns the finding that a new one would repeat. A race is the same from either side.
func (f *Findings) find(key findingKey, other program.Place) *finding.Finding {
	if i, ok := f.index[key]; ok {
		return &f.list[i]
	}
	i, ok := f.index[findingKey{finding.Race, other}]
	if ok && key.rule == finding.Race && relatedPlace(&f.list[i]) == key.place {
		return &f.list[i]
	}
	return nil
}

func relatedPlace(found *finding.Finding) program.Place {
	if len(found.Related) == 0 {
		return program.Place{}
	}
	return program.Place{File: found.Related[0].File, Line: found.Related[0].Line}
}

// Add takes in findings, each of which may stand for several occurrences.
func (f *Findings) Add(findings ...finding.Finding) {
	for _, found := range findings {
		key := findingKey{found.Rule, program.Place{File: found.File, Line: found.Line}}
		if first := f.find(key, relatedPlace(&found)); first != nil {
			count := max(first.Count, 1) + max(found.Count, 1)
			if found.Severity == finding.Error && first.Severity != finding.Error {
				*first = found
			}
			first.Count = count
			continue
		}
		if f.index == nil {
			f.index = map[findingKey]int{}
		}
		f.index[key], f.list = len(f.list), append(f.list, found)
	}
}

// List returns the findings in the order in which they first occurred.
func (f *Findings) List() []finding.Finding { return f.list }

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
	Rule finding.Rule
	Site program.Site
	// Other is the second place of a race.
	Other program.Site
}

// Report counts a fault, and has describe complete the finding if it is the first at its line.
func (l *Log) Report(fault Fault, describe func(*finding.Finding)) {
	place := l.Places[fault.Site]
	if first := l.find(findingKey{fault.Rule, place}, l.Places[fault.Other]); first != nil {
		first.Count = max(first.Count, 1) + 1
		return
	}
	found := fault.Rule.At(place.File, place.Line, "")
	describe(&found)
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
