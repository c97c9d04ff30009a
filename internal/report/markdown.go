package report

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

// heading returns its block, to be promoted once all that belongs under it is there.
func (doc *document) heading(team string) int {
	doc.add(background, "### "+code(team))
	return len(doc.blocks) - 1
}

func (doc *document) kernel(k *kernelDigest, remarks []string, faults []fault, printouts []printout) {
	title := len(doc.blocks)
	doc.add(background, joinNonEmpty(" ", "**"+k.State()+"**", code(k.Name), parenthesised(k.Tally()))+"\n"+bullets("", remarks))
	doc.faults(faults)
	for _, p := range printouts {
		doc.add(current, "* "+prose(p.Title())+"\n"+fenced(linesOf(p.Text)))
	}
	doc.promote(title)
}

// promote gives a heading the rank of the most urgent thing under it, so that they go together.
func (doc *document) promote(heading int) {
	for _, b := range doc.blocks[heading:] {
		doc.blocks[heading].rank = min(doc.blocks[heading].rank, b.rank)
	}
}

func (doc *document) faults(faults []fault) {
	for _, f := range faults {
		text := "* " + joinNonEmpty(" ", "**"+f.Label()+"**", code(f.Place()), prose(f.Message), "("+prose(string(f.Rule))+")") + "\n"
		if e, ok := excerptOf(f.Finding); ok {
			text += fenced(linesOf(e.source + "\n" + e.mark))
		}
		if !f.fixed {
			text += bullets("  ", f.Context()) + fenced(linesOf(f.Detail))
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
