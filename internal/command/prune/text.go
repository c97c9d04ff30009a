package prune

import (
	"fmt"
	"io"
	"strings"

	"github.com/owners/owners/internal/base/inert"
	"github.com/owners/owners/owners"
)

// WriteText prints a line for each entry, and then the totals.
func (p *Result) WriteText(w io.Writer) error {
	var out strings.Builder
	var handedOver []string
	counts := map[owners.Action]int{}
	for _, change := range p.Changes {
		counts[change.Action]++
		handedOver = append(handedOver, change.HandedOver...)
		line := fmt.Sprintf("%s:%d: %s %s", p.File, change.Line, change.Action, change.Entry)
		if len(change.To) > 0 {
			line += " -> " + change.To[0]
		}
		if len(change.To) > 1 {
			line += fmt.Sprintf(" and %d more", len(change.To)-1)
		}
		fmt.Fprintln(&out, inert.Line(line+": "+change.Reason))
	}
	totals := fmt.Sprintf("%d rewritten, %d removed, %d kept", counts[owners.Rewritten], counts[owners.Removed], counts[owners.Kept])
	switch {
	case len(p.Changes) == 0:
		totals = "nothing to prune"
	case !p.Written:
		totals += "; the file is unchanged"
	}
	fmt.Fprintln(&out, inert.Line(p.File+": "+totals))
	if len(handedOver) > 0 {
		hint := fmt.Sprintf("files handed over to another team: %d; to keep one, add `--keep %s`, or a folder above it", len(handedOver), handedOver[0])
		if p.Written {
			hint += ", after you restore " + p.File
		}
		fmt.Fprintln(&out, inert.Line(hint))
	}
	_, err := io.WriteString(w, out.String())
	return err
}
