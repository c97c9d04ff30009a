package adopt

import (
	"slices"

	"github.com/owners/owners/internal/base/cxxtext"
)

// symbols is what a linker would want to know of one file, as far as its text shows.
type symbols struct {
	// exported is the part of defined that other units can call.
	declared, defined, exported []symbol
	// used has every word in the file's code.
	used map[string]bool
}

// symbol is a function, with its innermost class or namespace.
type symbol struct{ scope, name string }

func readSymbols(source []byte) *symbols {
	outline := cxxtext.Parse(cxxtext.Tokenize(source), nil)
	s := &symbols{used: map[string]bool{}}
	for i, node := range outline.Owner {
		if node != nil && (node.Name == "" || node.NameAt != i) {
			s.used[outline.Tokens[i].Text] = true
		}
	}
	s.addScope(outline, outline.Root, "")
	return s
}

func (s *symbols) addScope(outline *cxxtext.Outline, scope *cxxtext.Node, scopeName string) {
	if scope.Name != "" {
		scopeName = scope.Name
	}
	for _, node := range scope.Children {
		if node.Kind == cxxtext.Scope {
			s.addScope(outline, node, scopeName)
			continue
		}
		if node.Name == "" {
			continue
		}
		found, before := symbol{scopeName, node.Name}, outline.Tokens[node.First:node.NameAt]
		if n := len(before); n >= 2 && before[n-1].Text == "::" {
			found.scope = before[n-2].Text
		}
		if node.Kind != cxxtext.Function {
			s.declared = append(s.declared, found)
			continue
		}
		s.defined = append(s.defined, found)
		if !slices.ContainsFunc(before, func(t cxxtext.Token) bool { return t.Text == "static" }) {
			s.exported = append(s.exported, found)
		}
	}
}

func (s *symbols) hasMain() bool { return slices.Contains(s.defined, symbol{name: "main"}) }
