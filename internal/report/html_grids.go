package report

import (
	"slices"

	"github.com/owners/owners/internal/result"
)

// grid is a table of figures at base and head.
type grid struct {
	Heading []string
	Rows    [][]gridCell
}

type gridCell struct {
	Text string
	// Class is a status, or says that a figure moved.
	Class string
}

func figureCell[N int | int64](base, head N) gridCell {
	if base != head {
		return gridCell{movement(base, head), "moved"}
	}
	return gridCell{Text: movement(base, head)}
}

func caseTable(k *kernelDigest) grid {
	var names []string
	for _, c := range k.Cases {
		names = append(names, counterNames(c)...)
	}
	slices.Sort(names)
	names = slices.DeleteFunc(slices.Compact(names), func(name string) bool {
		return !slices.ContainsFunc(k.Cases, func(c result.Case) bool { return c.Counters[name] != 0 || c.BaseCounters[name] != 0 })
	})
	g := grid{Heading: append([]string{"case", "status"}, names...)}
	for _, c := range k.Cases {
		row := []gridCell{{Text: c.Name}, {string(c.Status), string(c.Status)}}
		for _, name := range names {
			switch head := c.Counters[name]; {
			case len(c.Counters) == 0:
				row = append(row, gridCell{})
			case len(c.BaseCounters) == 0:
				row = append(row, figureCell(head, head))
			default:
				row = append(row, figureCell(c.BaseCounters[name], head))
			}
		}
		g.Rows = append(g.Rows, row)
	}
	return g
}

func resourceTable(k *kernelDigest) grid {
	g := grid{Heading: []string{"function", "case"}}
	for _, figure := range resourceFigures {
		g.Heading = append(g.Heading, figure.name)
	}
	g.Heading = append(g.Heading, "occupancy")
	for _, c := range k.Cases {
		for _, head := range c.Resources {
			base, _ := baseResources(c, head)
			row := []gridCell{{Text: head.Function}, {Text: c.Name}}
			for _, figure := range resourceFigures {
				row = append(row, figureCell(figure.of(base), figure.of(head)))
			}
			g.Rows = append(g.Rows, append(row, gridCell{head.Limit, "words"}))
		}
	}
	return g
}
