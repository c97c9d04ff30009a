package scaffold

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/owners/owners/internal/base/cxxtext"
)

// entry is the signature of a __global__ function.
type entry struct {
	// name has the namespaces.
	name                   string
	templateParams, params []declaration
}

// declaration is a parameter or a struct's member.
type declaration struct {
	name string
	// typeName has no qualifiers, as in "unsigned int".
	typeName          string
	pointer, constant bool
	array             bool
	// initial is the text after =.
	initial string
}

type words []string

func wordsOf(source []byte) words {
	var all words
	for _, token := range cxxtext.Tokenize(source) {
		if token.Directive == "" {
			all = append(all, token.Text)
		}
	}
	return all
}

var identifier = regexp.MustCompile(`^[A-Za-z_]\w*$`)

// depthChange treats < and > as brackets, which they are in a declaration.
func depthChange(word string) int {
	switch word {
	case "(", "[", "{", "<":
		return 1
	case ")", "]", "}", ">":
		return -1
	case ">>":
		return -2
	}
	return 0
}

// enclosed returns what stands between the bracket that starts w and its partner, and what follows.
func (w words) enclosed() (inside, rest words) {
	depth := 0
	for i, word := range w {
		// In a body, < may be a comparison.
		if w[0] != "{" || word == "{" || word == "}" {
			depth += depthChange(word)
		}
		if depth <= 0 {
			return w[min(1, i):i], w[i+1:]
		}
	}
	return nil, nil
}

// split cuts at the commas outside brackets.
func (w words) split() (parts []words) {
	depth, start := 0, 0
	for i, word := range w {
		if depth += depthChange(word); word == "," && depth == 0 {
			parts, start = append(parts, w[start:i]), i+1
		}
	}
	if start < len(w) {
		parts = append(parts, w[start:])
	}
	return parts
}

// entriesOf finds the definitions, each name once.
func entriesOf(source words) (entries []entry) {
	var scopes []string
	start := 0
	for i, word := range source {
		switch word {
		case "{":
			head, scope := source[start:i], ""
			if len(head) > 1 && head[0] == "namespace" {
				scope = strings.Join(head[1:], "") + "::"
			} else if e, ok := entryOf(head); ok {
				e.name = strings.Join(scopes, "") + e.name
				if !slices.ContainsFunc(entries, func(other entry) bool { return other.name == e.name }) {
					entries = append(entries, e)
				}
			}
			scopes, start = append(scopes, scope), i+1
		case "}":
			scopes, start = scopes[:max(len(scopes)-1, 0)], i+1
		case ";":
			start = i + 1
		}
	}
	return entries
}

// entryOf reads what stands before a function's body.
func entryOf(head words) (e entry, ok bool) {
	if !slices.Contains(head, "__global__") {
		return e, false
	}
	if at := slices.Index(head, "template"); at >= 0 {
		var params words
		params, head = head[at+1:].enclosed()
		e.templateParams = declarations(params)
	}
	// Macros and attributes with arguments may stand on either side of the return type.
	for i := slices.Index(head, "void") + 1; i > 0 && i+1 < len(head); i++ {
		if head[i+1] != "(" {
			continue
		}
		params, rest := head[i+1:].enclosed()
		if !slices.Contains(rest, "(") {
			e.name, e.params = head[i], declarations(params)
			return e, true
		}
		i = len(head) - len(rest) - 1
	}
	return e, false
}

func declarations(list words) (all []declaration) {
	for i, part := range list.split() {
		if d := declarationOf(part); d.typeName != "void" || d.pointer {
			d.name = cmp.Or(d.name, fmt.Sprint("argument", i+1))
			all = append(all, d)
		}
	}
	return all
}

var (
	qualifiers = strings.Fields("const volatile restrict __restrict __restrict__ __gm__ __grid_constant__ struct & *")
	typeWords  = strings.Fields("int long short char unsigned signed")
)

func declarationOf(w words) (d declaration) {
	if at := slices.Index(w, "="); at >= 0 {
		w, d.initial = w[:at], strings.Join(w[at+1:], "")
	}
	if at := slices.IndexFunc(w, func(word string) bool { return word == "[" || word == "{" }); at >= 0 {
		w, d.array = w[:at], w[at] == "["
	}
	star := slices.Index(w, "*")
	d.pointer, d.constant = star >= 0, slices.Contains(w[:max(star, 0)], "const")
	w = slices.DeleteFunc(slices.Clone(w), func(word string) bool { return slices.Contains(qualifiers, word) })
	if last := len(w) - 1; last > 0 && identifier.MatchString(w[last]) && w[last-1] != "::" && !slices.Contains(typeWords, w[last]) {
		w, d.name = w[:last], w[last]
	}
	d.typeName = strings.NewReplacer("std :: ", "", " :: ", "::", " < ", "<", " >", ">", " ,", ",").Replace(strings.Join(w, " "))
	return d
}

// membersOf finds a struct's definition, and returns its data members.
func membersOf(source words, name string) (members []declaration, found bool) {
	name = name[strings.LastIndex(name, ":")+1:]
	for i := 1; i+1 < len(source); i++ {
		if source[i] != name || source[i+1] != "{" || !slices.Contains([]string{"struct", "class", ")"}, source[i-1]) {
			continue
		}
		body, _ := source[i+1:].enclosed()
		for len(body) > 0 {
			end := slices.IndexFunc(body, func(word string) bool { return word == ";" || word == "{" || word == ":" })
			if end < 0 {
				break
			}
			statement, rest := body[:end], body[end+1:]
			if body[end] == "{" {
				_, rest = body[end:].enclosed()
			}
			if body[end] != ":" && !slices.ContainsFunc(statement, func(word string) bool { return slices.Contains([]string{"(", "static", "using", "typedef"}, word) }) {
				members = append(members, declarators(statement)...)
			}
			body = rest
		}
		return members, true
	}
	return nil, false
}

// declarators reads "int rows, columns".
func declarators(statement words) (all []declaration) {
	for i, part := range statement.split() {
		if i > 0 && len(all) > 0 {
			part = append(strings.Fields(all[0].typeName), part...)
		}
		if d := declarationOf(part); d.name != "" {
			all = append(all, d)
		}
	}
	return all
}
