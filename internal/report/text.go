package report

import (
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/owners/owners/internal/base/inert"
	"github.com/owners/owners/internal/result"
)

func writeText(w io.Writer, r *result.Result, o Options) error {
	t := &terminal{color: o.Color}
	d := digestOf(r)
	switch r.Command {
	case "kernels":
		t.kernelList(d)
	case "run":
		t.programRun(d)
	default:
		t.judgement(d)
	}
	return t.flush(w)
}

// screenful is the number of lines after which the first has scrolled out of sight.
const screenful = 50

func (t *terminal) verdictLine(d digest) {
	t.line(0, span{styleOf(d.result.Shown()), d.verdict()}, span{bold, ": " + d.headline()})
}

func (t *terminal) verdict(d digest) {
	t.verdictLine(d)
	t.lines(0, faint, d.scope())
	t.notes(d.result.Notes)
}

func (t *terminal) judgement(d digest) {
	t.verdict(d)
	crowded := crowdedRules(d.Loose.Current)
	for _, s := range d.sections() {
		t.heading(s.teams)
		listed, rest := abridge(s.loose.Current, crowded)
		t.faults(0, listed, s.loose.Fixed, rest...)
		for _, k := range s.kernels {
			t.kernelTitle(k)
			t.faults(2, k.Current, k.Fixed)
			t.caseOutput(k, d.result)
		}
		t.gaps(s.changes)
	}
	t.gap()
	t.lines(0, plain, d.otherOwners()...)
	t.lines(0, plain, d.oldSummary())
	t.hints(d.hints())
	t.gap()
	if d.result.Command == "test" && len(d.result.Kernels) > 0 {
		t.lines(0, bold, joinNonEmpty("; ", d.kernelTally(), caseTally(d.cases())))
		t.lines(0, plain, d.mostMissed())
	} else if strings.Count(t.out.String(), "\n") > screenful {
		t.verdictLine(d)
	}
}

// kernelList keeps each kernel's name at the start of a line, for scripts.
func (t *terminal) kernelList(d digest) {
	width := 0
	for _, k := range d.result.Kernels {
		width = max(width, display.StringWidth(inert.Line(k.Name)))
	}
	for _, k := range d.result.Kernels {
		t.line(0, span{bold, padded(k.Name, width)}, span{plain, "  " + teamsName(k.Teams...) + "  "}, span{styleOf(k.Status), string(k.Status)})
		for _, reason := range k.Because {
			t.line(2, span{faint, "because: " + reason})
		}
	}
	t.gap()
	t.faults(0, d.all.Current, nil)
	t.notes(d.result.Notes)
	t.hints(d.hints())
}

// programRun follows the program's own output.
func (t *terminal) programRun(d digest) {
	for _, f := range d.all.Current {
		f.Cases = nil
		t.fault(0, f)
	}
	t.notes(d.result.Notes)
	for _, k := range d.result.Kernels {
		t.lines(0, plain, kernelDigest{Kernel: k}.Limits()...)
	}
	for _, c := range d.cases() {
		var counters []string
		for _, name := range slices.Sorted(maps.Keys(c.Counters)) {
			counters = append(counters, name+" "+strconv.FormatInt(c.Counters[name], 10))
		}
		if len(counters) > 0 {
			t.line(0, span{faint, "counters: " + strings.Join(counters, ", ")})
		}
	}
}

func (t *terminal) heading(title string) {
	t.gap()
	t.line(0, span{faint, "== "}, span{bold, title})
}

func (t *terminal) notes(notes []string) {
	for _, note := range notes {
		t.line(0, span{cyan, "note"}, span{plain, ": " + note})
	}
}

func (t *terminal) kernelTitle(k *kernelDigest) {
	title := []span{{styleOf(k.Shown()), k.State()}, {bold, " " + k.Name}}
	if tally := k.Tally(); tally != "" {
		title = append(title, span{faint, " (" + tally + ")"})
	}
	t.line(0, title...)
	t.lines(2, plain, k.Remarks()...)
}

// faults prints current faults in full, then the lines that stand for further ones, then fixed faults.
func (t *terminal) faults(indent int, current, fixed []fault, further ...string) {
	for _, f := range current {
		t.fault(indent, f)
	}
	t.lines(indent, faint, further...)
	for _, f := range fixed {
		t.faultTitle(indent, f)
	}
	if len(current)+len(fixed) > 0 {
		t.gap()
	}
}

func (t *terminal) faultTitle(indent int, f fault) {
	var at string
	if f.File != "" {
		at = f.Place() + ": "
	}
	t.line(indent, span{bold, at}, span{styleOf(f.Label()), f.Label()}, span{plain, ": " + f.Message}, span{faint, " [" + string(f.Rule) + "]"})
}

func (t *terminal) fault(indent int, f fault) {
	t.faultTitle(indent, f)
	indent += 4
	if e, ok := excerptOf(f.Finding); ok {
		t.lines(indent, plain, e.source)
		if gutter, mark, marked := strings.Cut(e.mark, "|"); marked {
			t.line(indent, span{plain, gutter + "|"}, span{styleOf(f.Label()), mark})
		}
	}
	t.lines(indent, plain, f.Context()...)
	// Detail has no gutter, so that a case in it can be pasted into a manifest.
	for _, line := range linesOf(f.Detail) {
		t.line(indent+2, span{faint, line})
	}
}
