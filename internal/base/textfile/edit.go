package textfile

import (
	"bytes"
	"fmt"
	"slices"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
)

// Edit replaces the bytes from Start up to End.
type Edit struct {
	Start, End int
	New        string
}

var byteOrderMarks = map[string]encoding.Encoding{
	"\xef\xbb\xbf": encoding.Nop,
	"\xff\xfe":     unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM),
	"\xfe\xff":     unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM),
}

// Encode turns edits of the text into edits of the saved bytes, in order.
func (f *File) Encode(edits []Edit) ([]Edit, error) {
	saved, textAt, rawAt := encoding.Nop, 0, 0
	for mark, marked := range byteOrderMarks {
		if bytes.HasPrefix(f.raw, []byte(mark)) {
			saved, rawAt = marked, len(mark)
		}
	}
	encode := func(text string) string {
		raw, _ := saved.NewEncoder().String(text) // these encodings cover Unicode
		return raw
	}
	advance := func(offset int) int {
		textAt, rawAt = offset, min(rawAt+len(encode(f.Text[textAt:offset])), len(f.raw))
		return rawAt
	}
	encoded := slices.Clone(edits)
	slices.SortStableFunc(encoded, func(a, b Edit) int { return a.Start - b.Start })
	for i, edit := range encoded {
		if edit.Start < textAt {
			return nil, fmt.Errorf("two edits overlap on line %d", f.LineAt(edit.Start))
		}
		encoded[i] = Edit{advance(edit.Start), advance(edit.End), encode(edit.New)}
	}
	return encoded, nil
}

// Apply returns the saved bytes after the edits that Encode returned.
func (f *File) Apply(encoded []Edit) []byte {
	var out []byte
	end := 0
	for _, edit := range encoded {
		out = append(append(out, f.raw[end:max(end, edit.Start)]...), edit.New...)
		end = max(end, edit.End)
	}
	return append(out, f.raw[end:]...)
}
