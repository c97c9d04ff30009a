package report

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/owners/owners/internal/result"
)

func writeMarkdown(w io.Writer, r *result.Result, _ Options) error {
	_, err := io.WriteString(w, markdownOf(digestOf(r)).fit(commentLimit))
	return err
}

// markdownOf is a merge request's comment. It opens with what a reviewer needs: the verdict, who must look,
// and which lines nothing has checked.
func markdownOf(d digest) *document {
	doc := &document{}
	doc.verdict(d)
	doc.add(essential, ownersTable(d.result.Owners))
	doc.add(essential, gapsInBrief(d.Changes))
	for _, s := range d.sections() {
		heading := doc.heading(s.teams)
		doc.faults(slices.Concat(s.loose.Current, s.loose.Fixed))
		var passed []string
		for _, k := range s.kernels {
			if k.Shown() == result.Pass && len(k.Current)+len(k.Fixed)+len(k.caveats())+len(k.figures())+len(k.printoutsFor(d.result)) == 0 {
				passed = append(passed, code(k.Name))
				continue
			}
			doc.kernel(k, k.briefRemarks(), slices.Concat(k.Current, k.Fixed), k.printoutsFor(d.result))
		}
		if len(passed) > 0 {
			doc.add(background, "**pass** "+some(passed, 30))
		}
		doc.gaps(s.changes)
		doc.promote(heading)
	}
	doc.add(essential, prose(d.oldSummary()))
	if d.result.Command == "test" {
		doc.add(current, prose(d.mostMissed()))
	}
	doc.hints(d.hints())
	return doc
}

func ownersTable(owners []result.Owner) string {
	const mostTeams, mostPeople, mostFiles = 30, 10, 2
	if len(owners) == 0 {
		return ""
	}
	cells := func(texts []string, most int) string {
		var all []string
		for _, text := range texts {
			all = append(all, cell(text))
		}
		return some(all, most)
	}
	rows := []string{"| Owner | People | Changed files |", "|:--|:--|:--|"}
	for _, o := range owners[:min(len(owners), mostTeams)] {
		people := cells(o.People, mostPeople)
		if people == "" && o.Team != "" {
			people = "none under `teams` in `.owners.yaml`"
		}
		rows = append(rows, fmt.Sprintf("| %s | %s | %s |", cell(teamsName(o.Team)), people, cells(o.Files, mostFiles)))
	}
	if left := len(owners) - mostTeams; left > 0 {
		rows = append(rows, "", prose(andMore(left, "team")))
	}
	return strings.Join(rows, "\n")
}

// gapsInBrief gives each file a line. The teams' sections quote the source.
func gapsInBrief(changes []change) string {
	const mostFiles, mostSpans = 10, 4
	if len(changes) == 0 {
		return ""
	}
	var text strings.Builder
	text.WriteString("### Changed lines that did not run\n\n")
	for _, c := range changes[:min(len(changes), mostFiles)] {
		var spans []string
		for _, g := range c.AllGaps() {
			spans = append(spans, g.Span())
		}
		fmt.Fprintf(&text, "* %s %s: %s\n", code(c.File), some(spans, mostSpans), prose(display.Truncate(c.Why, 200, "…")))
	}
	if left := len(changes) - mostFiles; left > 0 {
		text.WriteString("* and " + plural(left, "more file") + "\n")
	}
	return text.String()
}

// briefRemarks name a changed file that reaches the kernel only where that is not one of its own, and leave
// out the includes that lead there.
func (k kernelDigest) briefRemarks() []string {
	const mostRemarks = 4
	var reached []string
	for _, chain := range k.Because {
		file := chain[strings.LastIndex(" -> "+chain, " -> "):]
		if !strings.HasPrefix(file, k.Name+"/") && !slices.Contains(reached, file) {
			reached = append(reached, file)
		}
	}
	var lines []string
	if len(reached) > 0 {
		lines = []string{"because: " + some(reached, 1)}
	}
	notes := k.caseNotes()
	if len(notes) > mostRemarks {
		notes = append(notes[:mostRemarks-1], andMore(len(notes)-mostRemarks+1, "note"))
	}
	return slices.Concat(lines, k.caveats(), notes, k.figures())
}
