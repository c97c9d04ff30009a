package search

import (
	"context"
	"fmt"
	"slices"

	"github.com/owners/owners/internal/cann/cases"
	"github.com/owners/owners/internal/model"
)

// deepen plans more calls like one that was the first of its build to execute just these changed lines.
// A plan cannot tell which branch of the kernel a call takes, but a run can.
func (ch *chooser) deepen(ctx context.Context, c *candidate, ran Pair) error {
	if ch.faulty || !ran.Head.Finished || ch.Goal.nearness(ran.Head.Coverage, ch.kernelEdits) != atChange || len(ch.ways) >= ch.Budget/4 {
		return nil
	}
	var lines []string
	for _, l := range ch.Goal.executed(ran.Head.Coverage) {
		if slices.Contains(ch.kernelEdits, l.file) {
			lines = append(lines, fmt.Sprint(l))
		}
	}
	slices.Sort(lines)
	way := fmt.Sprint(c.head.Launch.Build, lines)
	if ch.ways[way] {
		return nil
	}
	ch.ways[way] = true
	// The run shows what an element costs, so these calls can be as large as the limit on instructions allows.
	elements := min(usualElements, int64(c.elements)*(model.MostInstructions/3)/max(ran.work, 1))
	added, err := ch.add(ctx, cases.Deepen(ch.head.Definition, c.head.Call, int(elements)), false)
	for _, deeper := range added {
		deeper.deepened = true
	}
	if err != nil {
		return err
	}
	return ch.widen(ctx, c, max(2*int(elements), c.elements))
}

// widen keeps the tiling key, so that the calls need no build and probably reach the same lines.
func (ch *chooser) widen(ctx context.Context, c *candidate, room int) (err error) {
	calls := cases.Widen(ch.head.Definition, c.head.Call, ch.judge(ctx, &err, func(p model.Plan) bool {
		return p.Launch.TilingKey == c.head.Launch.TilingKey && cases.Elements(p.Call) <= room
	}))
	if err != nil {
		return err
	}
	added, err := ch.add(ctx, calls, false)
	for _, wide := range added {
		wide.deepened, wide.widened = true, true
	}
	return err
}
