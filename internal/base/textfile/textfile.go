// Package textfile reads a file in the encoding that it was saved in, and edits it so that every
// other byte stays.
package textfile

import (
	"bytes"
	"fmt"
	"regexp"
	"sort"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"

	"github.com/owners/owners/finding"
)

// File is a decoded file.
type File struct {
	Name string
	// Text is UTF-8, with no byte order mark. All offsets count its bytes.
	Text string

	raw        []byte
	lineStarts []int
	runs       []run
	// inserted is the encoding of new text.
	inserted encoding.Encoding
}

// run is a stretch of the file in one encoding.
type run struct {
	textStart, rawStart int
	encoding            encoding.Encoding
}

var byteOrderMarks = map[string]encoding.Encoding{
	"\xef\xbb\xbf": encoding.Nop,
	"\xff\xfe":     unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM),
	"\xfe\xff":     unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM),
}

// pieces cuts at lines and comments. Neither mark can be the second byte of a GBK character.
var pieces = regexp.MustCompile(`#?[^#\n]*\n?`)

// Decode reads UTF-8, UTF-16 with a byte order mark, or GBK. Editors leave GBK comments in UTF-8
// files, so those two may be mixed. Bytes that fit none become U+FFFD.
func Decode(name string, data []byte) *File {
	f := &File{Name: name, raw: data, inserted: encoding.Nop}
	start := 0
	for mark, marked := range byteOrderMarks {
		if bytes.HasPrefix(data, []byte(mark)) {
			start, f.inserted = len(mark), marked
		}
	}
	var text bytes.Buffer
	add := func(from, to int, in encoding.Encoding) {
		f.runs = append(f.runs, run{text.Len(), from, in})
		decoded, _ := in.NewDecoder().Bytes(data[from:to]) // these decoders replace what they cannot read
		text.Write(decoded)
	}
	if f.inserted != encoding.Nop || utf8.Valid(data) {
		add(start, len(data), f.inserted)
	} else {
		hasUTF8 := start > 0
		for _, span := range pieces.FindAllIndex(data[start:], -1) {
			from, to := start+span[0], start+span[1]
			if utf8.Valid(data[from:to]) {
				hasUTF8 = hasUTF8 || utf8.RuneCount(data[from:to]) < to-from
				add(from, to, encoding.Nop)
			} else {
				add(from, to, simplifiedchinese.GB18030)
			}
		}
		if !hasUTF8 {
			f.inserted = simplifiedchinese.GB18030
		}
	}
	f.Text = text.String()
	f.lineStarts = []int{0}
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
		source := f.Line(line)
		found.Source = strings.ToValidUTF8(source[:min(len(source), longest)], "")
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
