package report

import (
	"io"
	"slices"

	"github.com/owners/owners/internal/result"
)

func writeMarkdown(w io.Writer, r *result.Result, _ Options) error {
	_, err := io.WriteString(w, markdownOf(digestOf(r)).fit(commentLimit))
	return err
}

func markdownOf(d digest) *document {
	doc := &document{}
	doc.verdict(d)
	for _, s := range d.sections() {
		doc.team(s.teams, "", slices.Concat(s.loose.Current, s.loose.Fixed), s.kernels, s.changes, false)
	}
	doc.add(essential, prose(d.oldSummary()))
	if d.result.Command == "test" {
		doc.add(current, prose(d.mostMissed()))
	}
	doc.hints(d.hints())
	return doc
}

func (doc *document) verdict(d digest) {
	if d.result.Command == "kernels" {
		doc.add(essential, "## "+plural(len(d.Kernels), "kernel"))
	} else {
		doc.add(essential, "## "+d.verdict()+": "+d.headline())
	}
	if scope := d.scope(); scope != "" {
		doc.add(essential, "Checked: "+prose(scope))
	}
	for _, note := range d.result.Notes {
		doc.add(blocking, "> Note: "+prose(note))
	}
}

// team gives each heading the rank of the most urgent thing under it, so that they go together.
func (doc *document) team(name, remark string, loose []fault, kernels []*kernelDigest, changes []change, withOld bool) {
	heading := len(doc.blocks)
	doc.add(background, "### "+code(name)+"\n\n"+remark)
	doc.faults(loose)
	for _, k := range kernels {
		title := len(doc.blocks)
		text := joinNonEmpty(" ", "**"+k.State()+"**", code(k.Name), parenthesised(k.Tally())) + "\n"
		doc.add(background, text+bullets("", k.Remarks()))
		if withOld {
			doc.faults(k.All())
		} else {
			doc.faults(slices.Concat(k.Current, k.Fixed))
		}
		doc.promote(title)
	}
	doc.gaps(changes)
	doc.promote(heading)
}

func (doc *document) promote(heading int) {
	for _, b := range doc.blocks[heading:] {
		doc.blocks[heading].rank = min(doc.blocks[heading].rank, b.rank)
	}
}

func (doc *document) faults(faults []fault) {
	for _, f := range faults {
		text := "* " + joinNonEmpty(" ", "**"+f.Label()+"**", code(f.Place()), prose(f.Message), "("+prose(string(f.Rule))+")") + "\n"
		if e, ok := excerptOf(f.Finding); ok {
			text += fenced("  ", linesOf(e.source+"\n"+e.mark))
		}
		if !f.fixed {
			text += bullets("  ", f.Context()) + fenced("  ", linesOf(f.Detail))
		}
		switch {
		case f.fixed || f.urgency() == old:
			doc.add(background, text)
		case f.Blocks():
			doc.add(blocking, text)
		default:
			doc.add(current, text)
		}
	}
}
