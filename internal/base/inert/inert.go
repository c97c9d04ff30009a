// Package inert keeps text from a repository or a kernel from acting on a terminal or a CI runner.
package inert

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// The runners of GitHub, Azure and TeamCity obey these anywhere in a line of the log.
var inlineCommand = regexp.MustCompile(`(?i)##((?:vso|teamcity)?\[)`)

// Line makes text safe to print as one line: control characters are spelled out, and CI commands are
// broken. A line that is built from parts can take the two steps apart.
func Line(text string) string { return WithoutCommands(Visible(text)) }

// Visible spells out what could move the cursor, reorder the line or start a new one.
func Visible(text string) string {
	var b strings.Builder
	for len(text) > 0 {
		r, size := utf8.DecodeRuneInString(text)
		switch {
		case r == '\t':
			b.WriteString("    ")
		case r == '\n':
			b.WriteString(`\n`)
		case size == 1 && (r == utf8.RuneError || isControl(r)):
			fmt.Fprintf(&b, `\x%02x`, text[0])
		case isControl(r):
			fmt.Fprintf(&b, `\u%04x`, r)
		default:
			b.WriteRune(r)
		}
		text = text[size:]
	}
	return b.String()
}

func isControl(r rune) bool {
	return unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp) || r == 0xfffe || r == 0xffff
}

// WithoutCommands breaks CI commands in one whole line. GitHub obeys "::" after any indentation.
func WithoutCommands(line string) string {
	line = inlineCommand.ReplaceAllString(line, "## $1")
	if rest := strings.TrimLeftFunc(line, unicode.IsSpace); strings.HasPrefix(rest, "::") {
		return line[:len(line)-len(rest)] + `\` + rest
	}
	return line
}
