// Package textfile turns bytes into text, and edits a file so that every other byte stays.
package textfile

import (
	"fmt"
	"regexp"
	"sort"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/owners/owners/finding"
)

// NotUTF8 is the message for an entry or a name that is in another encoding.
const NotUTF8 = "this text is not UTF-8; save the file as UTF-8"

// Text reads UTF-8, or UTF-16 with a byte order mark, and drops the mark. Other bytes stay as they are.
func Text(data []byte) string {
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), data) // neither decoder rejects any input
	return string(text)
}

// File is a decoded file.
type File struct {
	Name string
	// Text is what the function [Text] returns. All offsets count its bytes.
	Text string

	raw        []byte
	lineStarts []int
}

// Decode reads a file with [Text], and finds its lines.
func Decode(name string, data []byte) *File {
	f := &File{Name: name, Text: Text(data), raw: data, lineStarts: []int{0}}
	for i, r := range f.Text {
		if r == '\n' || r == '\r' && !strings.HasPrefix(f.Text[i:], "\r\n") {
			f.lineStarts = append(f.lineStarts, i+1)
		}
	}
	return f
}

// Lines is the number of lines, counting the empty one after a final line break.
func (f *File) Lines() int { return len(f.lineStarts) }

// LineStart is the offset of a line, counting from 1. Past the last line it is the end of the text.
func (f *File) LineStart(line int) int {
	if line > len(f.lineStarts) {
		return len(f.Text)
	}
	return f.lineStarts[max(line, 1)-1]
}

// LineAt is the line that holds an offset.
func (f *File) LineAt(offset int) int { return sort.SearchInts(f.lineStarts, offset+1) }

// Line is the text of a line, without its line break.
func (f *File) Line(line int) string {
	return strings.TrimRight(f.Text[f.LineStart(line):f.LineStart(line+1)], "\r\n")
}

// LineBreak is the line break that is in use around a line.
func (f *File) LineBreak(line int) string {
	for ; line > 0; line-- {
		if end := f.Text[f.LineStart(line)+len(f.Line(line)) : f.LineStart(line+1)]; end != "" {
			return end
		}
	}
	return "\n"
}

// Finding makes a finding that quotes its line. The column counts characters from 1, or is zero.
func (f *File) Finding(rule finding.Rule, line, column int, format string, args ...any) finding.Finding {
	found := rule.At(f.Name, line, fmt.Sprintf(format, args...))
	found.Column = column
	if line > 0 {
		const longest = 1000
		found.Source = string([]rune(fmt.Sprintf("%.*s", longest, f.Line(line)))) // U+FFFD for each byte that is not UTF-8
	}
	return found
}

var conflictMarker = regexp.MustCompile(`^(<{7}|>{7}|\|{7})( |$)|^={7}$`)

// Damage reports what no format of ours can hold: a conflict marker, or bytes that are not text.
func (f *File) Damage() []finding.Finding {
	for line := 1; line <= f.Lines(); line++ {
		text := f.Line(line)
		if strings.Contains(text, "\x00") {
			found := f.Finding(finding.Syntax, line, 0, "the file holds NUL bytes, as a binary file or UTF-16 with no byte order mark does; save it as UTF-8")
			found.Source = ""
			return []finding.Finding{found}
		}
		if text != "" && strings.ContainsRune("<>|=", rune(text[0])) && conflictMarker.MatchString(text) {
			return []finding.Finding{f.Finding(finding.Syntax, line, 1, "a merge conflict marker is left in the file; finish the merge")}
		}
	}
	return nil
}
