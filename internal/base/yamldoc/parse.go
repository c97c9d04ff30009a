// Package yamldoc reads the YAML that users write, keeping each value's position so that every
// mistake is reported at its line.
package yamldoc

import (
	"errors"
	"io"
	"strings"
	"unicode/utf8"

	"gopkg.in/yaml.v3"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/base/textfile"
)

// The limits keep a hostile file from stalling a gate. Real files are far below them.
const (
	mostBytes   = 8 << 20
	mostDepth   = 64
	mostAliased = 200_000
)

// Parse returns the root node of a file, or `syntax` findings. An empty file has a nil root.
func Parse(file string, data []byte) (*yaml.Node, []finding.Finding) {
	text, problems := Decode(file, data)
	if problems != nil {
		return nil, problems
	}
	return ParseText(text)
}

// Decode is the first half of Parse, for a caller that also needs the text.
func Decode(file string, data []byte) (*textfile.File, []finding.Finding) {
	if len(data) > mostBytes {
		return nil, []finding.Finding{finding.Syntax.At(file, 1, "the file is larger than the limit of 8 MiB")}
	}
	text := textfile.Decode(file, data)
	return text, text.Damage()
}

// ParseText is the second half of Parse.
func ParseText(text *textfile.File) (*yaml.Node, []finding.Finding) {
	documents, err := decodeAll(text.Text)
	switch {
	case err != nil:
		return nil, explain(text, err)
	case len(documents) == 0:
		return nil, nil
	case len(documents) > 1:
		second := text.Finding(finding.Syntax, documents[1].Line, 0, "a second YAML document starts here; remove the `---` above it")
		return nil, []finding.Finding{second}
	}
	w := walker{text: text}
	if w.visit(documents[0], 0, nil); w.problems != nil {
		return nil, w.problems
	}
	return documents[0], nil
}

// readable puts U+FFFD for what yaml.v3 would refuse even in a comment, such as a byte that is not
// UTF-8, and for the line breaks of YAML 1.1, which would put its line numbers out of step.
func readable(r rune) rune {
	if r >= 0x80 && r <= 0x9f || r == '\u2028' || r == '\u2029' || r == 0xfffe || r == 0xffff {
		return utf8.RuneError
	}
	return r
}

// decodeAll returns the documents that hold something.
func decodeAll(text string) ([]*yaml.Node, error) {
	var roots []*yaml.Node
	decoder := yaml.NewDecoder(strings.NewReader(strings.Map(readable, text)))
	for {
		var document yaml.Node
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			return roots, nil
		} else if err != nil {
			return nil, err
		}
		if len(document.Content) > 0 && !IsNull(document.Content[0]) {
			roots = append(roots, document.Content[0])
		}
	}
}

// walker enforces the limits with aliases expanded, and finds slips that still parse.
type walker struct {
	text     *textfile.File
	aliased  int
	problems []finding.Finding
}

// visit reports whether the walk may go on. via is the outermost alias that led to the node.
func (w *walker) visit(node *yaml.Node, depth int, via *yaml.Node) bool {
	at := node
	if via != nil {
		at = via
		w.aliased++
	}
	switch {
	case depth > mostDepth:
		w.problems = append(w.problems, w.text.Finding(finding.Syntax, at.Line, at.Column, "values are nested deeper than the limit of %d levels", mostDepth))
		return false
	case w.aliased > mostAliased:
		w.problems = append(w.problems, w.text.Finding(finding.Syntax, at.Line, at.Column, "aliases expand to more than the limit of %d values", mostAliased))
		return false
	case node.Kind == yaml.AliasNode:
		return w.visit(node.Alias, depth, at)
	case node.Kind == yaml.ScalarNode && via == nil && len(w.problems) < mostCauses:
		w.problems = append(w.problems, disguised(w.text, node)...)
	}
	for _, child := range node.Content {
		if !w.visit(child, depth+1, via) {
			return false
		}
	}
	return true
}
