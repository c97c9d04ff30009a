package report

import (
	"io"
	"strings"

	"github.com/owners/owners/internal/base/inert"
)

// style is an SGR parameter.
type style string

const (
	plain  style = ""
	bold   style = "1"
	faint  style = "2"
	red    style = "1;31"
	green  style = "1;32"
	yellow style = "1;33"
	cyan   style = "1;36"
)

// styleOf colours a status, or the label of a finding.
func styleOf[Word ~string](word Word) style {
	switch word {
	case "fail", "error":
		return red
	case "pass", "fixed":
		return green
	case "warning", "unsupported", "untested", "partly checked", "not checked":
		return yellow
	}
	return cyan
}

type span struct {
	style style
	text  string
}

// terminal collects lines. All text passes through line, which is what keeps it inert.
type terminal struct {
	color bool
	out   strings.Builder
	// gapWanted delays a blank line until something follows it.
	gapWanted bool
}

func (t *terminal) line(indent int, spans ...span) {
	if t.gapWanted && t.out.Len() > 0 {
		t.out.WriteByte('\n')
	}
	t.gapWanted = false
	var line strings.Builder
	line.WriteString(strings.Repeat(" ", indent))
	for _, s := range spans {
		if t.color && s.style != plain && s.text != "" {
			line.WriteString("\x1b[" + string(s.style) + "m" + inert.Visible(s.text) + "\x1b[0m")
		} else {
			line.WriteString(inert.Visible(s.text))
		}
	}
	t.out.WriteString(strings.TrimRight(inert.WithoutCommands(line.String()), " "))
	t.out.WriteByte('\n')
}

// lines prints each text that is not empty.
func (t *terminal) lines(indent int, style style, texts ...string) {
	for _, text := range texts {
		if text != "" {
			t.line(indent, span{style, text})
		}
	}
}

func (t *terminal) gap() { t.gapWanted = true }

func (t *terminal) flush(w io.Writer) error {
	_, err := io.WriteString(w, t.out.String())
	return err
}

// padded fills text with spaces to a display width.
func padded(text string, width int) string { return display.FillRight(inert.Line(text), width) }
