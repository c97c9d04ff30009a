package result

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/owners/owners/finding"
)

// Checked says how many of the changed lines of kernel and tiling code ran. It is empty if there are none.
type Checked string

// The values of Checked.
const (
	Full    Checked = "full"
	Partial Checked = "partial"
	None    Checked = "none"
)

// Incomplete reports whether some changed line did not run.
func (c Checked) Incomplete() bool { return c == Partial || c == None }

// Change is what became of the changed lines of one file, by their numbers at head.
type Change struct {
	File   string `json:"file"`
	Team   string `json:"team,omitempty"`
	Ran    []int  `json:"ran"`
	NotRun []int  `json:"not_run"`
	// Why sums up the Gaps, which hold the lines of NotRun.
	Why  string `json:"why,omitempty"`
	Gaps []Gap  `json:"gaps,omitempty"`
	// Pending is set in a shard's result if other shards run the file too. It is the finding to give
	// if the lines have run in none of them.
	Pending *finding.Finding `json:"pending,omitempty"`
}

// Gap is changed lines that follow each other and did not run, for one cause.
type Gap struct {
	Lines []int  `json:"lines"`
	Cause Cause  `json:"cause"`
	Why   string `json:"why"`
	// Source has the text of the lines. In a very large change it has only the first, or none.
	Source []string `json:"source,omitempty"`
}

// Cause is the kind of reason for which a line did not run.
type Cause string

// The causes.
const (
	NotBuilt   Cause = "not-built"
	CannotRun  Cause = "cannot-run"
	SkippedIf  Cause = "skipped-if"
	Unused     Cause = "unused"
	NoCode     Cause = "no-code"
	NotReached Cause = "not-reached"
	NoRecord   Cause = "no-record"
	NotJudged  Cause = "not-judged"
)

// causes ends with those that come nearest to having run.
var causes = []Cause{NotBuilt, SkippedIf, CannotRun, Unused, NoCode, NotReached, NoRecord, NotJudged}

// changedLinesSubject marks the finding that a Change gives.
const changedLinesSubject = "changed lines"

// IsAboutChange reports whether the finding stands for the Gaps of its file.
func IsAboutChange(f finding.Finding) bool {
	return f.Rule == finding.Untested && f.Subject == changedLinesSubject
}

// Finding completes an `untested` finding for a change that has gaps.
func (c Change) Finding(f finding.Finding) finding.Finding {
	f.File, f.Line, f.Subject, f.New = c.File, c.NotRun[0], changedLinesSubject, true
	f.Message = fmt.Sprintf("%d of %d changed lines did not run: %s", len(c.NotRun), len(c.NotRun)+len(c.Ran), c.Why)
	if len(c.Ran) == 0 && len(c.NotRun) == 1 {
		f.Message = "the changed line did not run: " + c.Why
	}
	return f
}

// Tally counts the changed lines that ran, and all of them.
func Tally(changes []Change) (ran, all int) {
	for _, c := range changes {
		ran, all = ran+len(c.Ran), all+len(c.Ran)+len(c.NotRun)
	}
	return ran, all
}

// CheckedOf rates some changes together.
func CheckedOf(changes []Change) Checked {
	switch ran, all := Tally(changes); {
	case all == 0:
		return ""
	case ran == all:
		return Full
	case ran == 0:
		return None
	}
	return Partial
}

// SetChanges takes what kernels or shards say of the changed files, and rates each kernel by the files
// that it lists. A line ran if it did in any of them.
func (r *Result) SetChanges(parts []Change) {
	byFile := map[string][]Change{}
	for _, part := range parts {
		byFile[part.File] = append(byFile[part.File], part)
	}
	r.Changes = nil
	joined := map[string]Change{}
	for _, file := range slices.Sorted(maps.Keys(byFile)) {
		joined[file] = joinChanges(byFile[file])
		r.Changes = append(r.Changes, joined[file])
	}
	for i, k := range r.Kernels {
		var own []Change
		for _, file := range k.Changed {
			own = append(own, joined[file])
		}
		r.Kernels[i].Checked = CheckedOf(own)
	}
}

// joinChanges gives the same whatever the order and grouping of the parts, so shards merge to the whole run.
func joinChanges(parts []Change) Change {
	whole := Change{File: parts[0].File, Team: parts[0].Team, Pending: parts[0].Pending, Ran: []int{}, NotRun: []int{}}
	ran, missed := map[int]bool{}, map[int]Gap{}
	for _, part := range parts {
		for _, line := range part.Ran {
			ran[line] = true
		}
		for _, gap := range part.Gaps {
			for i, line := range gap.Lines {
				if earlier, seen := missed[line]; !seen || gap.nearerThan(earlier) {
					missed[line] = Gap{[]int{line}, gap.Cause, gap.Why, gap.Source[min(i, len(gap.Source)):min(i+1, len(gap.Source))]}
				}
			}
		}
	}
	lines := slices.AppendSeq(slices.Collect(maps.Keys(ran)), maps.Keys(missed))
	slices.Sort(lines)
	var open *Gap
	for _, line := range slices.Compact(lines) {
		if ran[line] {
			whole.Ran, open = append(whole.Ran, line), nil
			continue
		}
		gap := missed[line]
		if open == nil || open.Why != gap.Why {
			whole.Gaps = append(whole.Gaps, Gap{Cause: gap.Cause, Why: gap.Why})
			open = &whole.Gaps[len(whole.Gaps)-1]
		}
		whole.NotRun, open.Lines, open.Source = append(whole.NotRun, line), append(open.Lines, line), append(open.Source, gap.Source...)
	}
	whole.Why = summarise(whole.Gaps)
	return whole
}

func (g Gap) nearerThan(other Gap) bool {
	if g.Cause == other.Cause {
		return g.Why < other.Why
	}
	return slices.Index(causes, g.Cause) > slices.Index(causes, other.Cause)
}

func summarise(gaps []Gap) string {
	const most = 3
	var reasons []string
	for _, gap := range gaps {
		if !slices.Contains(reasons, gap.Why) {
			reasons = append(reasons, gap.Why)
		}
	}
	if len(reasons) > most+1 {
		reasons = append(reasons[:most], fmt.Sprintf("and %d more reasons", len(reasons)-most))
	}
	return strings.Join(reasons, "; ")
}

// consistent reports whether the gaps hold just the lines that did not run.
func (c Change) consistent() bool {
	var lines []int
	for _, gap := range c.Gaps {
		if len(gap.Lines) == 0 || len(gap.Source) > len(gap.Lines) {
			return false
		}
		lines = append(lines, gap.Lines...)
	}
	return c.File != "" && slices.Equal(lines, c.NotRun) && (c.Pending == nil || c.Pending.Rule == finding.Untested)
}
