package regression

import (
	"regexp"
	"strings"

	"github.com/aymanbagabas/go-udiff/lcs"

	"github.com/owners/owners/finding"
)

// Files reads one revision of a repository.
type Files interface {
	ReadFile(name string) ([]byte, error)
}

// sources reads each file once. A file that cannot be read has no lines.
type sources struct {
	files Files
	read  map[string][]string
}

func newSources(files Files) *sources { return &sources{files: files, read: map[string][]string{}} }

func (s *sources) lines(name string) []string {
	lines, ok := s.read[name]
	if !ok {
		if data, err := s.files.ReadFile(name); err == nil {
			lines = strings.Split(strings.ReplaceAll(string(data), "\r\n", "\n"), "\n")
		}
		s.read[name] = lines
	}
	return lines
}

// line returns the text of a line, counted from 1, or "".
func (s *sources) line(name string, number int) string {
	if lines := s.lines(name); number >= 1 && number <= len(lines) {
		return strings.ToValidUTF8(lines[number-1], "\uFFFD")
	}
	return ""
}

// quote gives each finding the text of its line.
func (s *sources) quote(findings []finding.Finding) {
	for i, f := range findings {
		findings[i].Source = s.line(f.File, f.Line)
	}
}

var layout = regexp.MustCompile(`//.*|/\*.*?\*/|\s+`)

// code is a line without its comments and spacing, which a change may alter without meaning anything.
func code(line string) string { return layout.ReplaceAllString(line, "") }

// lineMap follows lines from one version of a file to the next.
type lineMap []lcs.Diff

func newLineMap(before, after []string) lineMap {
	// The library compares runes, so each distinct line becomes one.
	symbols := map[string]rune{}
	encode := func(lines []string) []rune {
		encoded := make([]rune, len(lines))
		for i, line := range lines {
			text := code(line)
			if _, known := symbols[text]; !known {
				symbols[text] = rune(len(symbols))
			}
			encoded[i] = symbols[text]
		}
		return encoded
	}
	return lcs.DiffRunes(encode(before), encode(after))
}

// follow returns where a line is now. If it was edited or removed, kept is false, and first to last
// are the lines that took its place.
func (m lineMap) follow(line int) (first, last int, kept bool) {
	shift := 0
	for _, edit := range m {
		if line <= edit.Start {
			break
		}
		if line <= edit.End {
			return edit.ReplStart + 1, edit.ReplEnd, false
		}
		shift = edit.ReplEnd - edit.End
	}
	return line + shift, line + shift, true
}
