package cases

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
)

// parseLiteral reads a Python literal as nil, a bool, an int64, a uint64 (above that), a float64, a
// string, a []any or a map[string]any. It departs from Python as tables do: parentheses always make a
// tuple, with or without a comma, inf and nan are numbers, and any other bare word is a string.
func parseLiteral(text string) (any, error) {
	p := literalParser{rest: text}
	value, err := p.value(0)
	if err == nil && p.take(",") {
		// A tuple needs no parentheses.
		p.rest = "(" + text + ")"
		value, err = p.value(0)
	}
	if err == nil && p.rest != "" {
		err = p.unexpected()
	}
	return value, err
}

type literalParser struct{ rest string }

const maxNesting = 16

var (
	bareWord  = regexp.MustCompile(`^[\w.+-]+`)
	quoted    = regexp.MustCompile(`^(?:'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")`)
	floatCall = regexp.MustCompile(`^(-?)float\(\s*['"]?([\w.+-]+)['"]?\s*\)`)
)

func (p *literalParser) take(token string) (found bool) {
	p.rest, found = strings.CutPrefix(strings.TrimSpace(p.rest), token)
	return found
}

func (p *literalParser) unexpected() error {
	if p.rest == "" {
		return errors.New("it ends too early")
	}
	return fmt.Errorf("it is not a Python literal from %.20q on", p.rest)
}

func (p *literalParser) value(depth int) (any, error) {
	switch {
	case depth > maxNesting:
		return nil, fmt.Errorf("it has more than %d levels of brackets", maxNesting)
	case p.take("("):
		return p.sequence(")", depth)
	case p.take("["):
		return p.sequence("]", depth)
	case p.take("{"):
		return p.dict(depth)
	}
	if quoted.MatchString(p.rest) {
		return p.strings(), nil
	}
	if call := floatCall.FindStringSubmatch(p.rest); call != nil {
		p.rest = p.rest[len(call[0]):]
		return strconv.ParseFloat(call[1]+call[2], 64)
	}
	word := bareWord.FindString(p.rest)
	if word == "" {
		return nil, p.unexpected()
	}
	p.rest = p.rest[len(word):]
	return wordValue(word), nil
}

// strings joins those that stand side by side, as Python does.
func (p *literalParser) strings() string {
	var joined strings.Builder
	for text := quoted.FindString(p.rest); text != ""; text = quoted.FindString(p.rest) {
		p.rest = strings.TrimSpace(p.rest[len(text):])
		unquoted, err := strconv.Unquote(text)
		if err != nil {
			unquoted = text[1 : len(text)-1] // Go has no strings in single quotes.
		}
		joined.WriteString(unquoted)
	}
	return joined.String()
}

func wordValue(word string) any {
	switch strings.ToLower(word) {
	case "none":
		return nil
	case "true":
		return true
	case "false":
		return false
	case "-nan", "+nan":
		return math.NaN()
	}
	base := 10
	if strings.Contains(word, "0x") {
		base = 0
	}
	if n, err := strconv.ParseInt(word, base, 64); err == nil {
		return n
	}
	if n, err := strconv.ParseUint(word, base, 64); err == nil {
		return n
	}
	if f, err := strconv.ParseFloat(word, 64); err == nil || errors.Is(err, strconv.ErrRange) {
		return f
	}
	return word
}

func (p *literalParser) items(end string, item func() error) error {
	for !p.take(end) {
		if err := item(); err != nil {
			return err
		}
		if !p.take(",") && !strings.HasPrefix(p.rest, end) {
			return p.unexpected()
		}
	}
	return nil
}

func (p *literalParser) sequence(end string, depth int) (any, error) {
	values := []any{}
	err := p.items(end, func() error {
		value, err := p.value(depth + 1)
		values = append(values, value)
		return err
	})
	return values, err
}

func (p *literalParser) dict(depth int) (any, error) {
	values := map[string]any{}
	err := p.items("}", func() error {
		key, err := p.value(depth + 1)
		if err != nil {
			return err
		}
		if !p.take(":") {
			return p.unexpected()
		}
		values[fmt.Sprint(key)], err = p.value(depth + 1)
		return err
	})
	return values, err
}
