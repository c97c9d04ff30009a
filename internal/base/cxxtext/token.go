// Package cxxtext reads C++ as text, without a compiler: its tokens, what differs between two versions,
// and which statement each token belongs to.
package cxxtext

import (
	"regexp"
	"strings"
)

// Token is a word, a literal or an operator. Comments and layout give none.
type Token struct {
	Text string
	// Line and LastLine differ for a string that spans lines.
	Line, LastLine int
	// Directive is the name of the preprocessor directive that holds the token, such as "define", or "".
	Directive string
}

// endOfDirective is the text of a directive's last token, because there the line break has a meaning.
const endOfDirective = "\n"

// parameterList is the text of the parenthesis that makes a macro take arguments, where a space would not.
const parameterList = "#("

// StartsDirective reports whether token i is the # of a directive.
func StartsDirective(tokens []Token, i int) bool {
	return tokens[i].Directive != "" && (i == 0 || tokens[i-1].Directive == "" || tokens[i-1].Text == endOfDirective)
}

var (
	// A > stands alone, so that `> >` and `>>` are the same.
	operator  = regexp.MustCompile(`^(?:::|->|\+\+|--|&&|\|\||##|\.\.\.|<<=?|[-+*/%&|^!=<>]=)`)
	number    = regexp.MustCompile(`^\.?[0-9](?:[eEpP][-+]|'?\w|\.)*`)
	quoted    = regexp.MustCompile(`^(?:"(?:\\(?s:.)|[^"\\\n])*"|'(?:\\.|[^'\\\n])+')`)
	rawString = regexp.MustCompile(`^(?:u8|[uUL])?R"([^ ()\\\n]{0,16})\(`)
)

type lexer struct {
	rest      string
	line      int
	tokens    []Token
	directive int // The index of the # of the directive that is being read, or -1.
	midLine   bool
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// Normalize drops a byte order mark, and turns each line end that compilers know into a line feed.
func Normalize(source []byte) string {
	return lineEnds.Replace(strings.TrimPrefix(string(source), "\ufeff"))
}

// Tokenize accepts any bytes. What is no C++ becomes tokens of one byte.
func Tokenize(source []byte) []Token {
	l := lexer{rest: Normalize(source), line: 1, directive: -1}
	for l.rest != "" {
		if l.rest[0] == '\n' {
			l.endLine()
			l.take(1)
		} else if blank := blankLength(l.rest); blank > 0 {
			l.take(blank)
		} else {
			l.readToken()
		}
	}
	l.endLine()
	return l.tokens
}

func (l *lexer) take(length int) string {
	text := l.rest[:length]
	l.rest, l.line = l.rest[length:], l.line+strings.Count(text, "\n")
	return text
}

func (l *lexer) endLine() {
	l.midLine = false
	if l.directive < 0 {
		return
	}
	last := l.tokens[len(l.tokens)-1].LastLine
	l.tokens = append(l.tokens, Token{Text: endOfDirective, Line: last, LastLine: last})
	for i := l.directive; i < len(l.tokens); i++ {
		l.tokens[i].Directive = l.tokens[l.directive+1].Text
	}
	l.directive = -1
}

func (l *lexer) readToken() {
	line := l.line
	text := l.take(tokenLength(l.rest))
	if text == "#" && !l.midLine {
		l.directive = len(l.tokens)
	}
	last := len(l.tokens) - 1
	l.midLine = true
	// A formatter may split a long string in two. The token keeps the seam's quotes out.
	if text[0] == '"' && len(text) > 1 && last >= 0 && len(l.tokens[last].Text) > 1 && l.tokens[last].Text[0] == '"' {
		joined := &l.tokens[last]
		joined.Text, joined.LastLine = joined.Text[:len(joined.Text)-1]+text[1:], l.line
		return
	}
	l.tokens = append(l.tokens, Token{Text: text, Line: line, LastLine: l.line})
	if l.directive >= 0 && last == l.directive+1 && l.tokens[last].Text == "define" && strings.HasPrefix(l.rest, "(") {
		l.take(1)
		l.tokens = append(l.tokens, Token{Text: parameterList, Line: line, LastLine: line})
	}
}

// blankLength measures the space, comment or escaped line break that text starts with.
func blankLength(text string) int {
	switch {
	case strings.IndexByte(" \t\f\v", text[0]) >= 0:
		return 1
	case text[0] == '\\':
		if rest := strings.TrimLeft(text[1:], " \t"); strings.HasPrefix(rest, "\n") {
			return len(text) - len(rest) + 1
		}
	case strings.HasPrefix(text, "/*"):
		if end := strings.Index(text[2:], "*/"); end >= 0 {
			return end + 4
		}
		return len(text)
	case strings.HasPrefix(text, "//"):
		length := 0
		for line := range strings.Lines(text) {
			if !strings.HasSuffix(strings.TrimRight(line, " \t\n"), `\`) {
				return length + len(strings.TrimSuffix(line, "\n"))
			}
			length += len(line)
		}
		return length
	}
	return 0
}

func tokenLength(text string) int {
	first := text[0]
	switch {
	case isDigit(first) || first == '.' && len(text) > 1 && isDigit(text[1]):
		return len(number.FindString(text))
	case isLetter(first):
		length := 1
		for length < len(text) && (isLetter(text[length]) || isDigit(text[length])) {
			length++
		}
		if strings.HasPrefix(text[length-1:], `R"`) {
			return max(length, rawStringLength(text))
		}
		return length
	case first == '"' || first == '\'':
		return max(1, len(quoted.FindString(text)))
	default:
		return max(1, len(operator.FindString(text[:min(len(text), len("<<="))])))
	}
}

func rawStringLength(text string) int {
	opening := rawString.FindStringSubmatch(text)
	if opening == nil {
		return 0
	}
	closing := ")" + opening[1] + `"`
	if end := strings.Index(text, closing); end >= 0 {
		return end + len(closing)
	}
	return 0
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isLetter(c byte) bool {
	return c == '_' || c == '$' || c >= 0x80 || 'a' <= c|0x20 && c|0x20 <= 'z'
}

func isWord(text string) bool { return text != "" && isLetter(text[0]) }
