package includes

import "bytes"

// directive is one file that a source asks for.
type directive struct {
	spelling string
	angled   bool
	// start is the offset of a quoted spelling in the source.
	start int
}

// scanned is what a source includes under any setting of its macros.
type scanned struct {
	directives []directive
	// computed is set by an `#include MACRO` whose target only the compiler knows.
	computed bool
}

var (
	keyword      = []byte("include")
	continuation = []byte("\\\n")
)

// scan follows no #if and skips no block comment: an include too many only widens a selection.
func scan(source []byte) scanned {
	var found scanned
	for offset := 0; ; {
		i := bytes.Index(source[offset:], keyword)
		if i < 0 {
			return found
		}
		before := source[bytes.LastIndexByte(source[:offset+i], '\n')+1 : offset+i]
		offset += i + len(keyword)
		rest := skipBlanks(bytes.TrimPrefix(source[offset:], []byte("_next")))
		isProbe := bytes.HasSuffix(before, []byte("__has_"))
		switch {
		case isProbe && bytes.HasPrefix(rest, []byte("(")):
			found.add(skipBlanks(rest[1:]), len(source))
		case opensDirective(before):
			if !found.add(rest, len(source)) && macroUse.Match(rest) && !found.addExpansions(source, rest) {
				found.computed = true
			}
		}
	}
}

// add records the header name that text starts with, if it does. Its end lies at the offset end.
func (s *scanned) add(text []byte, end int) bool {
	if len(text) == 0 || text[0] != '"' && text[0] != '<' {
		return false
	}
	if length := bytes.IndexAny(text[1:], "\">\n"); length > 0 {
		s.directives = append(s.directives, directive{string(text[1 : 1+length]), text[0] == '<', end - len(text) + 1})
	}
	return true
}

// opensDirective reports whether the start of a line is a # among blanks and comments.
func opensDirective(start []byte) bool {
	start = skipBlanks(bytes.TrimPrefix(start, []byte("\xef\xbb\xbf")))
	if _, after, closes := bytes.Cut(start, []byte("*/")); closes && start[0] != '#' {
		start = skipBlanks(after)
	}
	return len(start) > 0 && start[0] == '#' && len(skipBlanks(start[1:])) == 0
}

// skipBlanks drops what the preprocessor takes for white space within a line.
func skipBlanks(text []byte) []byte {
	for {
		text = bytes.TrimLeft(text, " \t\r\f\v")
		switch {
		case bytes.HasPrefix(text, continuation), bytes.HasPrefix(text, []byte("\\\r\n")):
			_, text, _ = bytes.Cut(text, []byte("\n"))
		case bytes.HasPrefix(text, []byte("/*")):
			_, after, closed := bytes.Cut(text[2:], []byte("*/"))
			if !closed {
				return text
			}
			text = after
		default:
			return text
		}
	}
}
