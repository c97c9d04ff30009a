package report

import (
	"io"
	"slices"

	"github.com/owners/owners/internal/base/inert"
	"github.com/owners/owners/internal/report/teams"
)

func writeTeamsText(w io.Writer, r *teams.Report, o Options) error {
	t := &terminal{color: o.Color}
	s := standingOf(r)
	t.verdict(s.whole)
	t.table(s.overview(), s.Columns())
	t.lines(0, faint, s.Shared())
	t.table(s.trend(), s.Columns())
	t.lines(0, plain, s.gaps())
	t.lines(0, plain, s.Unchecked()...)
	t.failures(s)
	for _, team := range s.Teams {
		t.heading(team.Name)
		t.line(0, span{styleOf(team.Shown()), team.verdict()}, span{faint, " " + team.Summary()})
		t.lines(0, faint, trendOf(team))
		t.faults(0, team.Loose.All(), nil)
		notable, quiet := splitQuiet(team.Kernels)
		for _, k := range notable {
			t.kernelTitle(k)
			t.faults(2, k.All(), nil)
			t.caseOutput(k, r.Result)
		}
		t.lines(0, plain, quiet...)
		t.gaps(team.Changes)
		t.untested(s, team)
	}
	t.hints(hintsOf(slices.Concat(s.whole.all.Current, s.whole.all.Old)))
	return t.flush(w)
}

func (t *terminal) table(rows [][]string, columns []column) {
	if len(rows) < 2 {
		return
	}
	widths := make([]int, len(rows[0]))
	for _, row := range rows {
		for i, text := range row {
			widths[i] = max(widths[i], display.StringWidth(inert.Line(text)))
		}
	}
	t.gap()
	for n, row := range rows {
		spans := []span{{bold, padded(row[0], widths[0])}}
		for i, text := range row[1:] {
			style := plain
			if n == 0 || text == "·" {
				style = faint
			} else if columns[i].Tone != "" {
				style = styleOf(columns[i].Tone)
			}
			spans = append(spans, span{style, display.FillLeft(text, widths[i+1]+2)})
		}
		t.line(0, spans...)
	}
	t.gap()
}
