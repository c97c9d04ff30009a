package ptx

import "strings"

// scanner cuts PTX into words, quoted strings and single marks. A word takes in its dots, so that
// an opcode, a directive, %tid.x and 1.5 are one token each.
type scanner struct {
	rest string
	line int
	// token is empty at the end of the text.
	token string
}

func isWordByte(c byte) bool {
	return c >= 'a' && c <= 'z' || c >= 'A' && c <= 'Z' || isDigit(c) || c == '_' || c == '$' || c == '%' || c == '.'
}

func isDigit(c byte) bool { return c >= '0' && c <= '9' }

// isName reports whether a token can name a register, a label, a variable or an instruction.
func isName(token string) bool {
	return token != "" && isWordByte(token[0]) && !isDigit(token[0]) && token[0] != '.'
}

// next returns the current token and moves on.
func (s *scanner) next() string {
	token := s.token
	s.skipBlanks()
	n := tokenLength(s.rest)
	s.token, s.rest = s.rest[:n], s.rest[n:]
	return token
}

// accept moves past the token if it is the wanted one.
func (s *scanner) accept(want string) bool {
	if s.token != want {
		return false
	}
	s.next()
	return true
}

// skipLine moves past a directive that ends with its line, not with a semicolon.
func (s *scanner) skipLine(line int) {
	for s.token != "" && s.line == line {
		s.next()
	}
}

func (s *scanner) skipBlanks() {
	for s.rest != "" {
		var skipped string
		switch {
		case s.rest[0] <= ' ':
			skipped, s.rest = s.rest[:1], s.rest[1:]
		case strings.HasPrefix(s.rest, "//"):
			_, s.rest, _ = strings.Cut(s.rest, "\n")
			skipped = "\n"
		case strings.HasPrefix(s.rest, "/*"):
			skipped, s.rest, _ = strings.Cut(s.rest[2:], "*/")
		default:
			return
		}
		s.line += strings.Count(skipped, "\n")
	}
}

func tokenLength(text string) int {
	switch {
	case text == "":
		return 0
	case text[0] == '"':
		return stringLength(text)
	case !isWordByte(text[0]):
		return 1
	}
	n := 1
	for n < len(text) {
		switch c := text[n]; {
		case c == '.' && text[0] == '.', c == '%':
			return n // ".reg.b32%r" is three tokens.
		case isWordByte(c):
			n++
		case strings.HasPrefix(text[n:], "::"):
			n += 2
		case (c == '-' || c == '+') && endsInExponent(text[:n]):
			n++
		default:
			return n
		}
	}
	return n
}

func stringLength(text string) int {
	for n := 1; n < len(text) && text[n] != '\n'; n++ {
		switch text[n] {
		case '\\':
			n++
		case '"':
			return n + 1
		}
	}
	return 1
}

// endsInExponent tells the start of 1e-3 from 0x1e, which a minus may follow.
func endsInExponent(word string) bool {
	mantissa := strings.TrimRight(word, "eE")
	return len(mantissa) == len(word)-1 && mantissa != "" && strings.Trim(mantissa, "0123456789.") == ""
}
