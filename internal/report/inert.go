package report

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

var (
	// The runners of GitHub, Azure and TeamCity obey these anywhere in a line of the log.
	inlineCommand = regexp.MustCompile(`(?i)##((?:vso|teamcity)?\[)`)
	// Test programs colour their logs. That is noise, not something to show escaped.
	colourCode = regexp.MustCompile("\x1b\\[[0-9;]*[mK]")
)

// Inert makes text from a repository or a kernel safe to print as one line of a terminal or a CI
// log: control characters are spelled out, and CI commands are broken.
func Inert(text string) string { return withoutCommands(visible(text)) }

// visible spells out what could move the cursor, reorder the line or start a new one.
func visible(text string) string {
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

// withoutCommands breaks CI commands in one whole line. GitHub obeys "::" after any indentation.
func withoutCommands(line string) string {
	line = inlineCommand.ReplaceAllString(line, "## $1")
	if rest := strings.TrimLeftFunc(line, unicode.IsSpace); strings.HasPrefix(rest, "::") {
		return line[:len(line)-len(rest)] + `\` + rest
	}
	return line
}

// linesOf splits a log into its lines.
func linesOf(text string) []string {
	text = strings.TrimRight(strings.ReplaceAll(colourCode.ReplaceAllString(text, ""), "\r\n", "\n"), "\n")
	if text == "" {
		return nil
	}
	return strings.Split(text, "\n")
}
