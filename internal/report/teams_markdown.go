package report

import (
	"io"
	"math"
	"slices"
	"strings"

	"github.com/owners/owners/internal/report/teams"
)

func writeTeamsMarkdown(w io.Writer, r *teams.Report, o Options) error {
	if r.Command == "gate" && r.Team == "" && r.Since == nil {
		// The merged shards of a gate become its comment. Any other report is a file, of any length.
		return writeMarkdown(w, r.Result, o)
	}
	s := standingOf(r)
	doc := &document{}
	doc.verdict(s.whole)
	doc.add(current, markdownTable(s.overview()))
	doc.add(current, prose(s.Shared()))
	doc.add(current, markdownTable(s.trend()))
	doc.add(current, prose(s.gaps()))
	for _, line := range s.Unchecked() {
		doc.add(current, prose(line))
	}
	doc.failures(s)
	for _, team := range s.Teams {
		notable, quiet := splitQuiet(team.Kernels)
		doc.heading(team.Name)
		doc.add(background, "**"+team.verdict()+"** "+joinNonEmpty("; ", team.Summary(), trendOf(team)))
		doc.faults(team.Loose.All())
		for _, k := range notable {
			doc.kernel(k, k.Remarks(), k.All(), k.Printouts())
		}
		for _, line := range quiet {
			doc.add(background, prose(line))
		}
		doc.gaps(team.Changes)
		doc.untested(s, team)
	}
	doc.hints(hintsOf(slices.Concat(s.whole.all.Current, s.whole.all.Old)))
	_, err := io.WriteString(w, doc.fit(math.MaxInt))
	return err
}

func markdownTable(rows [][]string) string {
	if len(rows) < 2 {
		return ""
	}
	lines := []string{"| " + strings.Join(rows[0], " | ") + " |", "|:--" + strings.Repeat("|--:", len(rows[0])-1) + "|"}
	for _, row := range rows[1:] {
		lines = append(lines, "| "+strings.Join(append([]string{cell(row[0])}, row[1:]...), " | ")+" |")
	}
	return strings.Join(lines, "\n")
}
