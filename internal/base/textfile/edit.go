package textfile

import (
	"fmt"
	"slices"
	"sort"
)

// Edit replaces the bytes from Start up to End.
type Edit struct {
	Start, End int
	New        string
}

// Encode turns edits of the text into edits of the saved bytes, in order.
func (f *File) Encode(edits []Edit) ([]Edit, error) {
	encoded := slices.Clone(edits)
	slices.SortStableFunc(encoded, func(a, b Edit) int { return a.Start - b.Start })
	// Offsets only grow, so each is measured from the last one.
	at := f.runs[0]
	rawOffset := func(offset int) int {
		if offset == len(f.Text) {
			return len(f.raw)
		}
		if r := f.runs[sort.Search(len(f.runs), func(i int) bool { return f.runs[i].textStart > offset })-1]; r.textStart >= at.textStart {
			at = r
		}
		between, _ := at.encoding.NewEncoder().String(f.Text[at.textStart:offset]) // these encodings cover Unicode
		at.textStart, at.rawStart = offset, min(at.rawStart+len(between), len(f.raw))
		return at.rawStart
	}
	end := 0
	for i, edit := range encoded {
		if edit.Start < end {
			return nil, fmt.Errorf("two edits overlap on line %d", f.LineAt(edit.Start))
		}
		end = edit.End
		text, err := f.inserted.NewEncoder().String(edit.New)
		if err != nil {
			return nil, err
		}
		encoded[i] = Edit{rawOffset(edit.Start), rawOffset(edit.End), text}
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
