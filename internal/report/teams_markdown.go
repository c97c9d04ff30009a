package report

import (
	"io"
	"math"
	"slices"
	"strings"

	"github.com/owners/owners/internal/report/teams"
)

func writeTeamsMarkdown(w io.Writer, r *teams.Report, _ Options) error {
	s := standingOf(r)
	doc := &document{}
	doc.verdict(s.whole)
	doc.add(current, markdownTable(s.overview()))
	doc.add(current, markdownTable(s.trend()))
	doc.add(current, prose(s.gaps()))
	for _, line := range s.Unchecked() {
		doc.add(current, prose(line))
	}
	for _, team := range s.Teams {
		notable, quiet := splitQuiet(team.Kernels)
		doc.team(team.Name, joinNonEmpty("; ", team.Summary(), trendOf(team)), team.Loose.All(), notable, team.Changes, true)
		for _, line := range quiet {
			doc.add(background, prose(line))
		}
	}
	doc.hints(hintsOf(slices.Concat(s.whole.all.Current, s.whole.all.Old)))
	// The merged shards of a gate become a comment. Any other report is a file, of any length.
	limit := math.MaxInt
	if r.Command == "gate" {
		limit = commentLimit
	}
	_, err := io.WriteString(w, doc.fit(limit))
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
