package owners

import (
	"regexp"
	"strings"
	"unicode/utf8"

	"gopkg.in/yaml.v3"

	"github.com/owners/owners/internal/base/textfile"
	"github.com/owners/owners/internal/base/yamldoc"
)

// layout is how an entry is set in the file, which decides how it can be edited.
type layout int

const (
	// intricate is a YAML form that is read but never edited, such as a folded scalar.
	intricate layout = iota
	// ownLine is an item of a block list, or a line of a CODEOWNERS file.
	ownLine
	// inBrackets is an item of a flow list.
	inBrackets
	// afterKey is a path that stands where a list could.
	afterKey
)

type span struct{ start, end int }

// place is where an entry is written.
type place struct {
	layout layout
	// item is the entry as it stands in its list, with any anchor; value is the path, with any
	// quotes. For an alias the value lies elsewhere.
	item, value span
	// aliases is the number of aliases that refer to the value.
	aliases int
}

func (p place) isAlias() bool { return p.item.end != p.value.end }

// spanFinder turns the positions of YAML nodes into ranges of the text.
type spanFinder struct {
	text    *textfile.File
	aliases map[*yaml.Node]int
	// last is the position that was last looked up, which keeps a very long line from being rescanned.
	last struct{ line, column, offset int }
}

func newSpanFinder(text *textfile.File, root *yaml.Node) spanFinder {
	s := spanFinder{text: text, aliases: map[*yaml.Node]int{}}
	var count func(*yaml.Node)
	count = func(node *yaml.Node) {
		if node.Kind == yaml.AliasNode {
			s.aliases[node.Alias]++
		}
		for _, child := range node.Content {
			count(child)
		}
	}
	count(root)
	return s
}

func (s *spanFinder) offset(node *yaml.Node) int {
	at := &s.last
	if at.line != node.Line || at.column > node.Column {
		at.line, at.column, at.offset = node.Line, 1, s.text.LineStart(node.Line)
	}
	for ; at.column < node.Column; at.column++ {
		_, size := utf8.DecodeRuneInString(s.text.Text[at.offset:])
		at.offset += size
	}
	return at.offset
}

var (
	anchorAndTag = regexp.MustCompile(`^([&!]\S*\s+)+`)
	quotedScalar = regexp.MustCompile(`^("([^"\\\r\n]|\\.)*"|'([^'\r\n]|'')*')`)
)

// place locates an item of list, or with a nil list the value of a key. It reports whether the path
// is written on one line.
func (s *spanFinder) place(written, list *yaml.Node) (place, bool) {
	value := yamldoc.Resolve(written)
	start := s.offset(value)
	p := place{item: span{start, start}, aliases: s.aliases[value]}
	if value.Anchor != "" || value.Style&yaml.TaggedStyle != 0 || strings.HasPrefix(s.text.Text[start:], "!") {
		start += len(anchorAndTag.FindString(s.text.Text[start:]))
	}
	text := value.Value
	if value.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0 {
		text = quotedScalar.FindString(s.text.Text[start:])
	}
	if text == "" || !strings.HasPrefix(s.text.Text[start:], text) {
		p.value = p.item
		return p, false
	}
	p.value = span{start, start + len(text)}
	p.item.end = p.value.end
	if written != value {
		p.item.start = s.offset(written)
		p.item.end = p.item.start + len("*"+written.Value)
	}
	switch {
	case list == nil:
		p.layout = afterKey
	case list.Style&yaml.FlowStyle != 0:
		p.layout = inBrackets
	case strings.TrimSpace(s.text.Text[s.text.LineStart(written.Line):p.item.start]) == "-" && s.text.LineAt(p.item.end) == written.Line:
		p.layout = ownLine
	}
	return p, true
}
