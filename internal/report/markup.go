package report

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/owners/owners/internal/base/inert"
)

// commentLimit leaves room for a marker in the 65,536 bytes that GitHub takes on a pull request.
const commentLimit = 60000

// document is Markdown in blocks, any of which can be left out without breaking the others.
type document struct{ blocks []block }

type block struct {
	text string
	// rank is 0 for what must stay, and higher for what may go sooner.
	rank int
}

// The ranks of blocks.
const (
	essential = iota
	blocking
	current
	background
)

func (d *document) add(rank int, text string) {
	if text != "" {
		d.blocks = append(d.blocks, block{strings.TrimRight(text, "\n") + "\n\n", rank})
	}
}

// fit keeps the most important blocks that fit in limit bytes, and says if any had to go.
func (d *document) fit(limit int) string {
	const footer = "_%d further items do not fit here. `--format html` and `--format json` have them all._\n"
	room := limit - len(footer) - len("1000000")
	kept := make([]bool, len(d.blocks))
	for rank := essential; rank <= background; rank++ {
		for i, b := range d.blocks {
			if b.rank == rank && len(b.text) <= room {
				kept[i], room = true, room-len(b.text)
			} else if b.rank == rank {
				// Going on would put what follows under the wrong heading.
				room = 0
			}
		}
	}
	var out strings.Builder
	dropped := 0
	for i, b := range d.blocks {
		if kept[i] {
			out.WriteString(b.text)
		} else {
			dropped++
		}
	}
	if dropped == 0 {
		return strings.TrimSuffix(out.String(), "\n")
	}
	return out.String() + fmt.Sprintf(footer, dropped)
}

var (
	quotedOrWord = regexp.MustCompile("[(\"']*(?:`[^`]+`[,.;:)\"']*(?: |$)|[^ ]+)")
	punctuated   = regexp.MustCompile(`^([("']*)(.*?)([,.;:)"']* ?)$`)
	plainWord    = regexp.MustCompile(`^(?:[\pL\pN][\pL\pN\pM'-]*%?|→|)$`)
	backticks    = regexp.MustCompile("`+")
)

// prose makes a sentence inert. Backslashes would not stop a host from turning @name, #12 or an
// address into a mention or a link, so every word that is not plain becomes code.
func prose(text string) string {
	return quotedOrWord.ReplaceAllStringFunc(clip(inert.Line(text)), func(word string) string {
		parts := punctuated.FindStringSubmatch(word)
		core := parts[2]
		switch {
		case plainWord.MatchString(core):
			return word
		case len(core) > 2 && strings.Count(core, "`") == 2 && core[0] == '`' && core[len(core)-1] == '`':
			core = core[1 : len(core)-1]
		}
		return parts[1] + codeSpan(core) + parts[3]
	})
}

// code writes a name or a path.
func code(text string) string { return codeSpan(clip(inert.Line(text))) }

func codeSpan(text string) string {
	if strings.TrimSpace(text) == "" {
		return ""
	}
	fence := fenceFor(text, 1)
	if len(fence) > 1 {
		text = " " + text + " "
	}
	return fence + text + fence
}

// cell is code in a table, where hosts disagree on how to escape a bar.
func cell(text string) string { return code(strings.ReplaceAll(text, "|", "¦")) }

func bullets(indent string, sentences []string) string {
	var list strings.Builder
	for _, sentence := range sentences {
		list.WriteString(indent + "- " + prose(sentence) + "\n")
	}
	return list.String()
}

// fenced writes a code block in a list item. It keeps the start and the end of a long one.
func fenced(lines []string) string {
	const indent, mostLines = "  ", 40
	if len(lines) == 0 {
		return ""
	}
	var body strings.Builder
	for i, line := range lines {
		if i < mostLines/2 || i >= len(lines)-mostLines/2 {
			body.WriteString(indent + clip(inert.Line(line)) + "\n")
		} else if i == mostLines/2 {
			body.WriteString(indent + "… " + plural(len(lines)-mostLines, "line") + " left out\n")
		}
	}
	fence := indent + fenceFor(body.String(), 3)
	return fence + "text\n" + body.String() + fence + "\n"
}

// fenceFor returns more backticks than text has in a row.
func fenceFor(text string, least int) string {
	for _, run := range backticks.FindAllString(text, -1) {
		least = max(least, len(run)+1)
	}
	return strings.Repeat("`", least)
}

// clip keeps one enormous line from pushing everything else out of a comment.
func clip(line string) string { return display.Truncate(line, 500, "…") }
