package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/owners/owners/internal/report/teams"
	"github.com/owners/owners/internal/result"
)

// onset adds the words for when a kernel broke.
type onset teams.Onset

// When blames no commit whose base failed already, nor the first of the results.
func (o onset) When() string {
	var text string
	switch {
	case o.FailingBefore != nil:
		text = "already failing before " + commitName(*o.FailingBefore)
	case o.FirstFailed == nil:
		return ""
	case o.Further:
		return "further errors at " + commitName(*o.FirstFailed)
	case o.After == nil:
		return "already failing at " + commitName(*o.FirstFailed) + ", and no earlier result passes"
	default:
		text = "first failed at " + commitName(*o.FirstFailed)
	}
	if o.LastPassed != nil {
		text += ", last passed at " + commitName(*o.LastPassed)
	}
	return text
}

// Blame has a line for each commit that may have done it, or one that says why none is named.
func (o onset) Blame() []string {
	const most = 5
	switch {
	case o.After == nil:
		return nil
	case o.By.Edited || o.After.Edited:
		return []string{"the cause may be an edit that was not committed"}
	case o.Suspects == nil:
		return []string{fmt.Sprintf("the cause is in %s..%s; in a clone that has them, the report names the commits", shortCommit(o.After.Commit), shortCommit(o.By.Commit))}
	case len(o.Suspects) == 0:
		return []string{"no commit in between changes a file of the kernel; the tools, the settings or the cases may differ"}
	}
	verb := "broken by "
	if len(o.Suspects) > 1 {
		verb = "maybe by "
	}
	var lines []string
	for _, c := range o.Suspects[:min(len(o.Suspects), most)] {
		lines = append(lines, verb+joinNonEmpty(": ", joinNonEmpty(" of ", shortCommit(c.Commit), c.Author), c.Subject))
	}
	if left := len(o.Suspects) - most; left > 0 {
		lines = append(lines, "or by "+plural(left, "other commit"))
	}
	return lines
}

// failure is a row of the overview's list of failing kernels.
type failure struct {
	onset
	Kernel string
	Teams  []string
}

// FailuresTitle is empty for a report that has no such list.
func (s standing) FailuresTitle() string {
	switch n := len(s.Failing()); {
	case s.Since != nil:
		unknown := len(slices.DeleteFunc(s.Failing(), func(f failure) bool { return f.After != nil }))
		title := fmt.Sprintf("Broken since %s: %d of %s", revisionName(s.Since), n-unknown, plural(s.Figures.Failed, "failing kernel"))
		return joinNonEmpty(", and perhaps ", title, counted(unknown, "more"))
	case n > 0:
		return "Failing kernels"
	}
	return ""
}

// Failing lists what broke since the time that was asked for, or else all that fails in a report on several commits.
func (s standing) Failing() (rows []failure) {
	failures := s.Broke
	if s.Since == nil && len(s.Commits) > 0 {
		failures = s.Failures()
	}
	for _, f := range failures {
		rows = append(rows, failure{onset(f.Onset), f.Kernel, f.Teams})
	}
	return rows
}

func (t *terminal) failures(s standing) {
	t.gap()
	t.lines(0, bold, s.FailuresTitle())
	for _, f := range s.Failing() {
		t.line(2, span{bold, f.Kernel}, span{faint, ", " + teamsName(f.Teams...)}, span{plain, ": " + f.When()})
		t.lines(4, plain, f.Blame()...)
	}
	t.gap()
}

func (doc *document) failures(s standing) {
	if s.FailuresTitle() == "" {
		return
	}
	var text strings.Builder
	text.WriteString("### " + prose(s.FailuresTitle()) + "\n\n")
	for _, f := range s.Failing() {
		text.WriteString("* " + code(f.Kernel) + ", " + code(teamsName(f.Teams...)) + ": " + prose(f.When()) + "\n" + bullets("  ", f.Blame()))
	}
	doc.add(current, text.String())
}

// historyLines say when a kernel began to fail, and how old its status is if later commits skipped it.
func historyLines(r *teams.Report, h teams.History) []string {
	var stale string
	last := len(h.Statuses) - 1
	for last >= 0 && h.Statuses[last] == "" {
		last--
	}
	if last >= 0 && last < len(h.Statuses)-1 {
		stale = "last ran at " + commitName(r.Commits[last])
	}
	lines := append([]string{joinNonEmpty("; ", onset(h.Onset).When(), stale)}, onset(h.Onset).Blame()...)
	return slices.DeleteFunc(lines, func(line string) bool { return line == "" })
}

// commitName writes "1a2b3c4d5 (2025-03-04)".
func commitName(r result.Revision) string {
	name := cmp.Or(shortCommit(r.Commit), r.Name, "an unknown commit")
	if r.Edited {
		name += " with edits"
	}
	if r.Time.IsZero() {
		return name
	}
	return name + r.Time.UTC().Format(" (2006-01-02)")
}
