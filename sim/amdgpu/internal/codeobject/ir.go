package codeobject

import (
	"encoding/hex"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/owners/owners/sim/internal/cxx"
)

// Module is the call graph of optimised LLVM IR with line tables.
type Module struct {
	functions map[string]*function
	// nodes holds the text of each numbered metadata node.
	nodes map[string]string
}

type function struct {
	node  string
	calls []call
}

// call has an empty callee where it goes through a pointer.
type call struct{ callee, node string }

// Call is a call whose target the compiler did not see.
type Call struct {
	// Callee is a symbol, or empty for a call through a pointer.
	Callee string
	// Places holds the call's line, then the lines that led to it, innermost first.
	Places []cxx.Place
}

const symbolPattern = `("[^"]*"|[-\w$.]+)`

var (
	definition  = regexp.MustCompile(`^define [^@]*@` + symbolPattern + `\(`)
	alias       = regexp.MustCompile(`^@` + symbolPattern + ` = [^"]*\balias .*@` + symbolPattern)
	callLine    = regexp.MustCompile(`^\s+(?:%\S+ = )?(?:\w*tail )?call [^@"]*?([@%])` + symbolPattern + `\(`)
	debugNode   = regexp.MustCompile(`!dbg (!\d+)`)
	nodeField   = regexp.MustCompile(`(\w+): ("[^"]*"|[^,)]+)`)
	escapedByte = regexp.MustCompile(`\\([0-9A-F]{2}|\\)`)
)

// ReadModule reads IR in its text form.
func ReadModule(ir string) Module {
	m := Module{functions: map[string]*function{}, nodes: map[string]string{}}
	current := &function{}
	for line := range strings.Lines(ir) {
		if strings.HasPrefix(line, "!") {
			id, text, _ := strings.Cut(line, " = ")
			m.nodes[id] = text
		} else if match := definition.FindStringSubmatch(line); match != nil {
			current = &function{node: debugNodeOf(line)}
			m.functions[unquote(match[1])] = current
		} else if match := alias.FindStringSubmatch(line); match != nil {
			m.functions[unquote(match[1])] = &function{calls: []call{{callee: unquote(match[2])}}}
		} else if match := callLine.FindStringSubmatch(line); match != nil {
			c := call{node: debugNodeOf(line)}
			if match[1] == "@" {
				c.callee = unquote(match[2])
			}
			if !strings.HasPrefix(c.callee, "llvm.") {
				current.calls = append(current.calls, c)
			}
		}
	}
	return m
}

// Definition returns where a function is written.
func (m Module) Definition(symbol string) cxx.Place {
	if f := m.functions[symbol]; f != nil {
		if places := m.places(f.node); len(places) > 0 {
			return places[0]
		}
	}
	return cxx.Place{}
}

// Unresolved lists the calls that a function reaches and the module does not define, each callee
// once. The compiler guesses their registers, so the function's figures mean nothing.
func (m Module) Unresolved(symbol string) []Call {
	var unresolved []Call
	seen := map[string]bool{}
	var visit func(symbol string, places []cxx.Place)
	visit = func(symbol string, places []cxx.Place) {
		if seen[symbol] {
			return
		}
		seen[symbol] = true
		f := m.functions[symbol]
		if f == nil {
			unresolved = append(unresolved, Call{symbol, places})
			return
		}
		for _, c := range f.calls {
			visit(c.callee, append(m.places(c.node), places...))
		}
	}
	visit(symbol, nil)
	return unresolved
}

// places follows a location out through the functions that it was inlined into.
func (m Module) places(node string) []cxx.Place {
	var places []cxx.Place
	for node != "" {
		fields := m.fields(node)
		file := fields["file"]
		if file == "" {
			file = m.fields(fields["scope"])["file"]
		}
		name := m.fields(file)["filename"]
		if !filepath.IsAbs(name) {
			name = filepath.Join(m.fields(file)["directory"], name)
		}
		if line := number(fields["line"]); line > 0 {
			places = append(places, cxx.Place{File: name, Line: line})
		}
		node = fields["inlinedAt"]
	}
	return places
}

func (m Module) fields(node string) map[string]string {
	fields := map[string]string{}
	for _, match := range nodeField.FindAllStringSubmatch(m.nodes[node], -1) {
		fields[match[1]] = unquote(match[2])
	}
	return fields
}

func debugNodeOf(line string) string {
	if match := debugNode.FindStringSubmatch(line); match != nil {
		return match[1]
	}
	return ""
}

// unquote undoes the IR's spelling of bytes outside ASCII.
func unquote(text string) string {
	return escapedByte.ReplaceAllStringFunc(strings.Trim(text, `"`), func(escape string) string {
		if b, err := hex.DecodeString(escape[1:]); err == nil {
			return string(b)
		}
		return `\`
	})
}
