package dialect

import (
	"regexp"
	"slices"
	"strings"
)

// token is a word, a literal or a punctuation mark, with its byte range in the source.
type token struct {
	text       string
	start, end int
}

var lexeme = regexp.MustCompile(`^(?:` + strings.Join([]string{
	`//(?:\\\r?\n|[^\n])*`,
	`/\*(?s:.*?)\*/`,
	`(?:u8|[uUL])?R"[^ ()\\\n]{0,16}\(`,
	`"(?:\\(?s:.)|[^"\\\n])*"`,
	`'(?:\\.|[^'\\\n])+'`,
	`[0-9](?:'?[\w.])*`,
	`\w+`,
	`<<<|>>>|::`,
	`(?s:.)`,
}, "|") + `)`)

// tokens is a source without its comments and white space.
type tokens []token

func tokenize(source string) tokens {
	var list tokens
	for at := 0; at < len(source); {
		if strings.IndexByte(" \t\r\n\\", source[at]) >= 0 {
			at++
			continue
		}
		text := lexeme.FindString(source[at:])
		if _, opening, raw := strings.Cut(text, `R"`); raw && strings.HasSuffix(text, "(") && text[0] != '/' {
			closing := ")" + strings.TrimSuffix(opening, "(") + `"`
			if length := strings.Index(source[at:], closing); length >= 0 {
				text = source[at : at+length+len(closing)]
			}
		}
		if !strings.HasPrefix(text, "//") && !strings.HasPrefix(text, "/*") {
			list = append(list, token{text, at, at + len(text)})
		}
		at += len(text)
	}
	return list
}

// at returns the text of token i, or "" outside the source.
func (t tokens) at(i int) string {
	if i < 0 || i >= len(t) {
		return ""
	}
	return t[i].text
}

func (t tokens) isWord(i int) bool {
	text := t.at(i)
	return text != "" && (text[0] == '_' || text[0]|0x20 >= 'a' && text[0]|0x20 <= 'z')
}

// closing returns the index of the bracket that closes the one at open, or len(t).
func (t tokens) closing(open int) int {
	depth := 0
	for i := open; i < len(t); i++ {
		switch t[i].text {
		case "(", "[", "{":
			depth++
		case ")", "]", "}":
			if depth--; depth == 0 {
				return i
			}
		}
	}
	return len(t)
}

// opening returns the index of the parenthesis that the one at last closes, or -1.
func (t tokens) opening(last int) int {
	i := last
	for i >= 0 && (t.at(i) != "(" || t.closing(i) != last) {
		i--
	}
	return i
}

// find returns the index of the first of texts from i on, outside brackets, or len(t).
func (t tokens) find(i int, texts ...string) int {
	for ; i < len(t); i++ {
		if slices.Contains(texts, t[i].text) {
			return i
		}
		if text := t[i].text; text == "(" || text == "[" || text == "{" {
			i = t.closing(i)
		}
	}
	return len(t)
}
