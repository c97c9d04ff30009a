package model

import (
	"iter"
	"math/bits"
	"slices"
)

// Coverage says what one run did with the lines of the repository's files, by their paths from its root.
// Runs of one build share their sets, so a Coverage is not changed once it is in an Outcome.
type Coverage map[string]FileCoverage

// FileCoverage is the coverage of one file.
type FileCoverage struct {
	// Built are the lines that the preprocessor passed on, Compiled those that became machine code,
	// and Executed those of which some code ran.
	Built, Compiled, Executed Lines
	// Partial are the executed lines that also hold code that did not run, like `if (rare) Fix();`.
	Partial Lines
	// Stopped are the executed lines after which the file's next compiled line did not run. Unlike the other
	// sets, it still tells after a merge that one of the runs returned there. Only native code has it.
	Stopped Lines
}

// Merge returns the coverage of both runs together.
func (c Coverage) Merge(other Coverage) Coverage {
	merged := make(Coverage, max(len(c), len(other)))
	for _, part := range []Coverage{c, other} {
		for name, file := range part {
			merged[name] = merged[name].Merge(file)
		}
	}
	return merged
}

// Merge returns the coverage of both runs together. A line stays partial unless one of them ran all of it.
func (f FileCoverage) Merge(other FileCoverage) FileCoverage {
	whole := f.Executed.Without(f.Partial).Union(other.Executed.Without(other.Partial))
	executed := f.Executed.Union(other.Executed)
	return FileCoverage{
		Built: f.Built.Union(other.Built), Compiled: f.Compiled.Union(other.Compiled), Executed: executed,
		Partial: executed.Without(whole), Stopped: f.Stopped.Union(other.Stopped),
	}
}

// Lines is a set of line numbers, one bit for each. It never ends in a zero byte, so equal sets have equal bytes.
type Lines []byte

// MaxLine keeps a #line directive with a huge number from taking memory. Later lines count as not run.
const MaxLine = 1 << 22

// LinesOf returns the set of the given lines.
func LinesOf(lines ...int) Lines {
	var set Lines
	for _, line := range lines {
		set.Add(line)
	}
	return set
}

// Add puts a line in the set. Line 0, which compilers give to code from no line, is left out.
func (l *Lines) Add(line int) {
	if line <= 0 || line > MaxLine {
		return
	}
	*l = append(*l, make(Lines, max(0, line/8+1-len(*l)))...)
	(*l)[line/8] |= 1 << (line % 8)
}

// Has reports whether the line is in the set.
func (l Lines) Has(line int) bool { return line > 0 && line/8 < len(l) && l[line/8]&(1<<(line%8)) != 0 }

// Len counts the lines.
func (l Lines) Len() (n int) {
	for _, eight := range l {
		n += bits.OnesCount8(eight)
	}
	return n
}

// All yields the lines in rising order.
func (l Lines) All() iter.Seq[int] {
	return func(yield func(int) bool) {
		for i, rest := range l {
			for ; rest != 0; rest &= rest - 1 {
				if !yield(8*i + bits.TrailingZeros8(rest)) {
					return
				}
			}
		}
	}
}

// Union returns a new set with the lines of both.
func (l Lines) Union(other Lines) Lines {
	if len(l) < len(other) {
		l, other = other, l
	}
	union := slices.Clone(l)
	for i, lines := range other {
		union[i] |= lines
	}
	return union
}

// Without returns a new set with the lines that other lacks.
func (l Lines) Without(other Lines) Lines {
	var rest Lines
	for line := range l.All() {
		if !other.Has(line) {
			rest.Add(line)
		}
	}
	return rest
}
