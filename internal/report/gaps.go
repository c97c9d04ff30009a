package report

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/result"
)

// What a terminal or a comment shows of the lines that did not run. HTML and JSON have all.
const (
	mostFilesWithGaps = 20
	mostGapsOfAFile   = 5
	mostLinesOfAGap   = 4
)

// change adds the words for one file's changed lines.
type change struct{ result.Change }

// gap is changed lines of a file that did not run.
type gap struct {
	result.Gap
	file string
}

func changesWithGaps(r *result.Result) []change {
	var changes []change
	for _, c := range r.Changes {
		if len(c.Gaps) > 0 {
			changes = append(changes, change{c})
		}
	}
	return changes
}

// linesTally writes "3 of 5 changed lines ran", or nothing if no line changed.
func linesTally(changes ...result.Change) string {
	switch ran, all := result.Tally(changes); {
	case all == 0:
		return ""
	case all == 1 && ran == 1:
		return "the changed line ran"
	case all == 1:
		return "the changed line did not run"
	case ran == all:
		return fmt.Sprintf("all %d changed lines ran", all)
	case ran == 0:
		return fmt.Sprintf("none of the %d changed lines ran", all)
	default:
		return fmt.Sprintf("%d of %d changed lines ran", ran, all)
	}
}

// Tally says how many of the file's changed lines ran.
func (c change) Tally() string { return linesTally(c.Change) }

// State is the word for a file of which not every changed line ran.
func (c change) State() result.Status {
	return result.Kernel{Status: result.Pass, Checked: result.CheckedOf([]result.Change{c.Change})}.Shown()
}

// AllGaps lists the gaps in the order of their lines.
func (c change) AllGaps() []gap {
	gaps := make([]gap, len(c.Gaps))
	for i, g := range c.Gaps {
		gaps[i] = gap{g, c.File}
	}
	return gaps
}

// firstGaps also returns a line that stands for the others, if there are any.
func (c change) firstGaps() ([]gap, string) {
	gaps, lines := c.AllGaps(), 0
	if len(gaps) <= mostGapsOfAFile+1 {
		return gaps, ""
	}
	for _, g := range gaps[mostGapsOfAFile:] {
		lines += len(g.Lines)
	}
	return gaps[:mostGapsOfAFile], andMore(lines, "line")
}

// Span writes "line 7", "lines 7-9" or "3 lines in 7-40".
func (g gap) Span() string {
	first, last := g.Lines[0], g.Lines[len(g.Lines)-1]
	switch len(g.Lines) {
	case 1:
		return fmt.Sprintf("line %d", first)
	case last - first + 1:
		return fmt.Sprintf("lines %d-%d", first, last)
	}
	return fmt.Sprintf("%d lines in %d-%d", len(g.Lines), first, last)
}

func (g gap) message() string { return g.Span() + " did not run: " + g.Why }

// quoted gives the first lines with their numbers.
func (g gap) quoted(most int) []string {
	width := len(strconv.Itoa(g.Lines[len(g.Lines)-1]))
	var lines []string
	for i, source := range g.Source[:min(len(g.Source), most)] {
		lines = append(lines, fmt.Sprintf("%*d | %s", width, g.Lines[i], strings.ReplaceAll(source, "\t", "    ")))
	}
	if len(lines) > 0 && len(lines) < len(g.Lines) {
		lines = append(lines, fmt.Sprintf("%*s | and %s", width, "", plural(len(g.Lines)-len(lines), "more line")))
	}
	return lines
}

// Listing is all of the gap's source that the result holds.
func (g gap) Listing() string { return strings.Join(g.quoted(len(g.Source)), "\n") }

// gapsBehind returns the change that a finding stands for, if the result has it.
func gapsBehind(r *result.Result, f finding.Finding) (change, bool) {
	if !result.IsAboutChange(f) {
		return change{}, false
	}
	i := slices.IndexFunc(r.Changes, func(c result.Change) bool { return c.File == f.File })
	if i < 0 {
		return change{}, false
	}
	return change{r.Changes[i]}, true
}

// locatedFaults is for hosts that show each fault beside its source. There each gap is a fault of its own,
// after the others of its urgency.
func locatedFaults(r *result.Result) []fault {
	var others []finding.Finding
	var gaps []fault
	for _, f := range r.Findings {
		c, isChange := gapsBehind(r, f)
		if !isChange {
			others = append(others, f)
		}
		for _, g := range c.AllGaps() {
			f.Line, f.Message, f.Subject, f.Source = g.Lines[0], g.message(), "", ""
			if len(g.Source) > 0 {
				f.Source = g.Source[0]
			}
			gaps = append(gaps, fault{Fault: result.Fault{Finding: f}, lastLine: g.Lines[len(g.Lines)-1]})
		}
	}
	faults := append(faultsOf(others, false), gaps...)
	slices.SortStableFunc(faults, moreUrgent)
	return faults
}

func (t *terminal) gaps(changes []change) {
	for i, c := range changes {
		if t.gap(); i == mostFilesWithGaps {
			t.lines(0, faint, andMore(len(changes)-i, "file"))
			return
		}
		t.line(0, span{bold, c.File + ": "}, span{yellow, c.Tally()})
		gaps, rest := c.firstGaps()
		for _, g := range gaps {
			t.line(2, span{plain, g.Span() + ": " + g.Why})
			t.lines(4, faint, g.quoted(mostLinesOfAGap)...)
		}
		t.lines(2, faint, rest)
	}
}

func (doc *document) gaps(changes []change) {
	for _, c := range changes {
		var text strings.Builder
		text.WriteString(code(c.File) + ": " + c.Tally() + "\n\n")
		gaps, rest := c.firstGaps()
		for _, g := range gaps {
			text.WriteString("* **not run** " + g.Span() + ": " + prose(g.Why) + "\n" + fenced(g.quoted(mostLinesOfAGap)))
		}
		if rest != "" {
			text.WriteString("* " + prose(rest) + "\n")
		}
		doc.add(current, text.String())
	}
}
