package report

import (
	"strconv"
	"strings"
	"unicode"

	"github.com/mattn/go-runewidth"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/base/inert"
)

// display ignores the locale, so that the same result gives the same bytes everywhere.
var display = &runewidth.Condition{StrictEmojiNeutral: true}

// excerpt is a finding's source line, and under it a mark where the column is known.
type excerpt struct{ source, mark string }

func excerptOf(f finding.Finding) (e excerpt, ok bool) {
	const mostBefore, mostAfter = 100, 160
	line := []rune(strings.TrimRightFunc(f.Source, unicode.IsSpace))
	if len(line) == 0 {
		return e, false
	}
	marked := f.Column >= 1 && f.Column <= len(line)
	start := 0
	if marked {
		start = f.Column - 1
	}
	before := inert.Line(strings.TrimLeftFunc(string(line[:start]), unicode.IsSpace))
	after := string(line[start:])
	if before == "" {
		after = strings.TrimLeftFunc(after, unicode.IsSpace)
	}
	if excess := display.StringWidth(before) - mostBefore; excess > 0 {
		before = display.TruncateLeft(before, excess, "…")
	}
	number := strconv.Itoa(f.Line)
	e.source = number + " | " + before + display.Truncate(inert.Visible(after), mostAfter, "…")
	if marked {
		width := min(max(display.StringWidth(inert.Visible(token(after, f.Subject))), 1), mostAfter)
		e.mark = strings.Repeat(" ", len(number)) + " | " +
			strings.Repeat(" ", display.StringWidth(before)) + strings.Repeat("^", width)
	}
	return e, true
}

// token is the start of text that a column points at: the subject if it is there, or else one word.
func token(text, subject string) string {
	if subject != "" && strings.HasPrefix(text, subject) {
		return subject
	}
	if end := strings.IndexAny(text, " \t,;()"); end >= 0 {
		return text[:end]
	}
	return text
}
