package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/owners/owners/internal/base/inert"
	"github.com/owners/owners/internal/result"
)

// hint is what to do about a fault. The command stands apart, so that it can be copied.
type hint struct{ Command, Advice string }

// Next is the fault's hint.
func (f fault) Next() (h hint) {
	h.Command, h.Advice = result.SplitHint(strings.TrimSpace(f.Hint))
	return h
}

func (f fault) hintLines() []string {
	h := f.Next()
	if h.Command == "" {
		return linesOf(h.Advice)
	}
	return append([]string{"rerun: " + h.Command}, linesOf(h.Advice)...)
}

const howToDebug = "to debug a case, add --verbose, --keep or --gdb to its command"

// hintsOf lists what to do next, each thing once. Among several, a hint that is about no kernel says
// which rule it is for; the others name their kernel.
func hintsOf(faults []fault) []hint {
	const most = 12
	var hints []hint
	first := map[hint]fault{}
	for _, f := range faults {
		if h := f.Next(); h != (hint{}) && f.Accepted == "" && first[h].Rule == "" {
			hints, first[h] = append(hints, h), f
		}
	}
	for i, h := range hints {
		if len(hints) > 1 && first[h].Kernel == "" {
			hints[i].Advice = fmt.Sprintf("%s: %s", first[h].Rule, h.Advice)
		}
	}
	if len(hints) > most+1 {
		hints = append(hints[:most], hint{Advice: andMore(len(hints)-most, "hint")})
	}
	return hints
}

// hints adds, to a gate's hints, how to go on from its commands.
func (d digest) hints() []hint {
	hints := hintsOf(d.all.Current)
	if d.result.Command == "gate" && slices.ContainsFunc(hints, func(h hint) bool { return h.Command != "" }) {
		hints = append(hints, hint{Advice: howToDebug})
	}
	return hints
}

func (t *terminal) hints(hints []hint) {
	if len(hints) == 0 {
		return
	}
	t.gap()
	t.line(0, span{bold, "Next:"})
	for _, h := range hints {
		indent := 2
		if h.Command != "" {
			t.line(indent, span{plain, "rerun: " + h.Command})
			indent += 2
		}
		t.lines(indent, plain, linesOf(h.Advice)...)
	}
}

func (doc *document) hints(hints []hint) {
	const longestCommand = 2000
	if len(hints) == 0 {
		return
	}
	var text strings.Builder
	text.WriteString("### Next\n\n")
	for _, h := range hints {
		if h.Command != "" && len(h.Command) <= longestCommand {
			// A command that was clipped would not run, so it is whole or absent.
			command := inert.Line(h.Command)
			fence := fenceFor(command, 3)
			text.WriteString("* rerun:\n  " + fence + "sh\n  " + command + "\n  " + fence + "\n")
		}
		if lines := linesOf(h.Advice); len(lines) > 0 {
			text.WriteString("* " + prose(lines[0]) + "\n" + fenced(lines[1:]))
		}
	}
	doc.add(essential, text.String())
}
