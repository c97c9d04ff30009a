package owners

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/owners/owners/internal/base/textfile"
)

// spell writes a path in the manner of the entry that it replaces.
func (f *File) spell(e *entry, name string) string {
	isFolder := !f.tree.isFile(name)
	if f.options.Dialect != ClassifyRule {
		spelled := codeownersPath(name, isFolder)
		if f.options.Dialect == GitHub && !strings.HasSuffix(e.written, "/") {
			spelled = strings.TrimSuffix(spelled, "/")
		}
		// GitHub ties a path with an inner slash to the root anyway.
		if f.options.Dialect == GitHub && e.written[0] != '/' && strings.Contains(name, "/") && !strings.ContainsAny(name[:1], "!#") {
			spelled = spelled[1:]
		}
		if e.role == excluding {
			return "!" + spelled
		}
		return spelled
	}
	lead, asWritten := strings.CutSuffix(strings.TrimSuffix(e.written, "/"), e.path)
	if !asWritten {
		lead = strings.TrimPrefix(e.prefix+"/", "/")
	}
	if isFolder && strings.ContainsAny(e.written[len(e.written)-1:], `/\`) {
		name += "/"
	}
	return lead + name
}

func (f *File) spellAll(e *entry, names []string) []string {
	var spelled []string
	for _, name := range names {
		spelled = append(spelled, f.spell(e, name))
	}
	return spelled
}

var safeWithoutQuotes = regexp.MustCompile(`^[\pL\pN_./][\pL\pN_./+=@()-]*$`)

// quote makes a YAML scalar, in the quotes that the old one had.
func quote(value, old string) string {
	var read any
	switch {
	case old[0] == '\'' && strconv.Quote(value) == `"`+value+`"`:
		return "'" + strings.ReplaceAll(value, "'", "''") + "'"
	case old[0] != '"' && safeWithoutQuotes.MatchString(value) && yaml.Unmarshal([]byte(value), &read) == nil && read == value:
		return value
	}
	return strconv.Quote(value) // YAML has all of Go's escapes
}

// edits turns the decisions into changes of the text.
func (p *planner) edits() []textfile.Edit {
	var edits, bracketed []textfile.Edit
	done := map[span]bool{}
	for _, e := range p.entries {
		d := p.decisions[e]
		if d == nil || d.action == Kept || done[e.place.item] {
			continue
		}
		done[e.place.item] = true
		switch {
		case d.below > 0:
			edits = append(append(edits, p.withoutLine(e)), p.rewriteBelow(e, d)...)
		case d.action == Rewritten:
			edits = append(edits, p.rewrite(e, d.targets)...)
		case e.place.layout == ownLine:
			edits = append(edits, p.withoutLine(e))
		case e.place.layout == afterKey:
			edits = append(edits, textfile.Edit{Start: e.place.item.start, End: e.place.item.end, New: "null"})
		default:
			end := e.place.item.end
			bracketed = append(bracketed, textfile.Edit{Start: e.place.item.start, End: end + len(followingComma.FindString(p.text.Text[end:]))})
		}
	}
	return append(edits, p.tidyBrackets(bracketed)...)
}

func (p *planner) withoutLine(e *entry) textfile.Edit {
	return textfile.Edit{Start: p.text.LineStart(e.line), End: p.text.LineStart(e.line + 1)}
}

// rewriteBelow writes a line of a CODEOWNERS file again, with its new paths, after another line.
func (p *planner) rewriteBelow(e *entry, d *decision) (edits []textfile.Edit) {
	for _, value := range p.spellAll(e, d.targets) {
		edits = append(edits, p.afterLine(d.below, value+p.text.Line(e.line)[e.place.value.end-p.text.LineStart(e.line):]))
	}
	return edits
}

func (p *planner) rewrite(e *entry, targets []string) []textfile.Edit {
	text, at := p.text.Text, e.place.value
	values := p.spellAll(e, targets)
	if p.options.Dialect == ClassifyRule {
		for i := range values {
			values[i] = quote(values[i], text[at.start:at.end])
		}
	}
	if e.place.isAlias() {
		if slices.ContainsFunc(p.entries, func(anchor *entry) bool {
			return anchor.place.value == at && !anchor.place.isAlias() && p.decisions[anchor] != nil && p.decisions[anchor].action == Rewritten
		}) {
			return nil
		}
		at = e.place.item
	}
	replace := textfile.Edit{Start: at.start, End: at.end, New: strings.Join(values, ", ")}
	switch {
	case len(values) == 1 || e.place.layout == inBrackets:
		return []textfile.Edit{replace}
	case e.place.layout == afterKey:
		replace.New = "[" + replace.New + "]"
		return []textfile.Edit{replace}
	}
	// The new lines go above, so that the old one keeps its comment and its end.
	start := p.text.LineStart(e.line)
	above := textfile.Edit{Start: start, End: start}
	owners := ""
	if p.options.Dialect != ClassifyRule {
		owners = p.text.Line(e.line)[at.end-start:]
	}
	for _, value := range values[:len(values)-1] {
		above.New += text[start:e.place.item.start] + value + owners + p.text.LineBreak(e.line)
	}
	replace.New = values[len(values)-1]
	return []textfile.Edit{above, replace}
}

var (
	followingComma = regexp.MustCompile(`^(\s*(#[^\r\n]*[\r\n]\s*)*,[ \t]*)?`)
	blankOrComment = regexp.MustCompile(`^[ \t]*(#.*)?$`)
)

// tidyBrackets widens the removals from flow lists to take a comma that would dangle, or a line that
// would be empty.
func (p *planner) tidyBrackets(removals []textfile.Edit) []textfile.Edit {
	slices.SortFunc(removals, func(a, b textfile.Edit) int { return a.Start - b.Start })
	var joined []textfile.Edit
	for _, r := range removals {
		if n := len(joined); n > 0 && joined[n-1].End >= r.Start {
			joined[n-1].End = r.End
		} else {
			joined = append(joined, r)
		}
	}
	for i, r := range joined {
		first, last := p.text.LineAt(r.Start), p.text.LineAt(r.End)
		before := strings.TrimRight(p.text.Text[p.text.LineStart(first):r.Start], " \t")
		after := p.text.Line(last)[r.End-p.text.LineStart(last):]
		switch {
		case before == "" && blankOrComment.MatchString(after):
			joined[i] = textfile.Edit{Start: p.text.LineStart(first), End: p.text.LineStart(last + 1)}
		case strings.HasSuffix(before, ",") && strings.HasPrefix(strings.TrimSpace(after), "]"):
			joined[i].Start = p.text.LineStart(first) + len(before) - 1
			if i > 0 {
				joined[i].Start = max(joined[i].Start, joined[i-1].End)
			}
		}
	}
	return joined
}
