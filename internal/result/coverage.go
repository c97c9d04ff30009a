package result

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/owners/owners/internal/model"
)

// FileCoverage says which statements of a file of kernel or tiling code ran, by their lines.
type FileCoverage struct {
	File  string   `json:"file"`
	Teams []string `json:"teams,omitempty"`
	// Version identifies the file's contents, without which the lines of two runs cannot be joined.
	Version string  `json:"version"`
	Ran     LineSet `json:"ran,omitempty"`
	NotRun  LineSet `json:"not_run,omitempty"`
}

// Join adds what a later run says of the file. A line ran if it did in either, unless the file has changed.
func (c FileCoverage) Join(later FileCoverage) FileCoverage {
	if c.Version == later.Version {
		ran := model.Lines(c.Ran).Union(model.Lines(later.Ran))
		later.Ran, later.NotRun = LineSet(ran), LineSet(model.Lines(c.NotRun).Union(model.Lines(later.NotRun)).Without(ran))
	}
	return later
}

// Stretches writes the lines that did not run as ranges, such as "7-12", between which some line ran.
func (c FileCoverage) Stretches() []string {
	return ranges(c.NotRun, func(from, to int) bool {
		for line := from; line < to; line++ {
			if model.Lines(c.Ran).Has(line) {
				return false
			}
		}
		return true
	})
}

// LineSet is saved as text, such as "3-5,9", since a repository has a million lines.
type LineSet model.Lines

// Len counts the lines.
func (s LineSet) Len() int { return model.Lines(s).Len() }

func ranges(s LineSet, joined func(from, to int) bool) []string {
	var texts []string
	for lines := slices.Collect(model.Lines(s).All()); len(lines) > 0; {
		n := 1
		for n < len(lines) && joined(lines[n-1], lines[n]) {
			n++
		}
		text := strconv.Itoa(lines[0])
		if n > 1 {
			text += "-" + strconv.Itoa(lines[n-1])
		}
		texts, lines = append(texts, text), lines[n:]
	}
	return texts
}

// MarshalText implements [encoding.TextMarshaler].
func (s LineSet) MarshalText() ([]byte, error) {
	return []byte(strings.Join(ranges(s, func(from, to int) bool { return to == from+1 }), ",")), nil
}

// UnmarshalText implements [encoding.TextUnmarshaler].
func (s *LineSet) UnmarshalText(text []byte) error {
	var lines model.Lines
	previous := 0
	for part := range strings.FieldsFuncSeq(string(text), func(r rune) bool { return r == ',' }) {
		from, to, isRange := strings.Cut(part, "-")
		if !isRange {
			to = from
		}
		first, _ := strconv.Atoi(from) // What is no number gives 0, which is refused below.
		last, _ := strconv.Atoi(to)
		if first <= previous || last < first || last > model.MaxLine {
			return fmt.Errorf("%q is not the next range of lines", part)
		}
		for previous = first - 1; previous < last; {
			previous++
			lines.Add(previous)
		}
	}
	*s = LineSet(lines)
	return nil
}
