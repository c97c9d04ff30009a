package cxxtext

import "strings"

var classWords = []string{"class", "struct", "union", "enum"}

// attributeWords take parentheses that are no parameter list.
var attributeWords = []string{"__attribute__", "alignas", "decltype", "__declspec", "__align__", "__launch_bounds__", "LAUNCH_BOUND"}

func (p *parser) declarations(scope *Node, end int) {
	for p.at < end {
		p.declaration(scope, end)
	}
}

func (p *parser) declaration(parent *Node, limit int) {
	n := p.start(parent, Declaration)
	if end := p.bareEnd(); end > p.at {
		p.ownUntil(n, end)
		return
	}
	h := head{parser: p, name: -1}
	end := h.scan(limit)
	if n.Template = h.template; h.name >= 0 {
		n.Name, n.NameAt = p.text(h.name), p.code[h.name]
	}
	if end >= limit || !p.is(end, "{") {
		p.ownUntil(n, min(end+1, limit))
		return
	}
	if p.ownUntil(n, end); p.at != end {
		return
	}
	if h.parameters && !h.namespace {
		n.Kind = Function
		p.block(n)
	} else {
		n.Kind = Scope
		p.braced(n, p.declarations)
	}
	if p.at < limit && p.is(p.at, ";") {
		p.own(n)
	}
}

// bareEnd returns the end of a declaration that has no semicolon: an access label, or the call of a macro on
// a line of its own. If there is none, it returns the present position.
func (p *parser) bareEnd() int {
	if p.is(p.at, "public", "protected", "private") && p.is(p.at+1, ":") {
		return p.at + 2
	}
	if isMacroName(p.text(p.at)) && !p.is(p.at, attributeWords...) && p.is(p.at+1, "(") {
		next := p.closing[p.at+1] + 1
		if isWord(p.text(next)) && p.Tokens[p.code[next]].Line > p.Tokens[p.code[next-1]].Line {
			return next
		}
	}
	return p.at
}

func isMacroName(text string) bool { return isWord(text) && text == strings.ToUpper(text) }

// head is what the start of a declaration shows.
type head struct {
	*parser
	// name is the position of the declared name, or -1. It is final once named is set.
	name  int
	named bool
	// angles counts the open template argument lists.
	angles                                                        int
	template, namespace, class, parameters, assigns, initialisers bool
}

// scan returns the position of the semicolon that ends the declaration, or of the brace that opens its body.
func (h *head) scan(limit int) int {
	for at := h.at; at < limit; at = h.closing[at] + 1 {
		switch text := h.text(at); {
		case text == ";" || text == "}" || text == "{" && h.opensBody(at):
			return at
		case h.assigns:
		case text == "operator":
			h.name, h.named = at, true
			for at+2 < limit && !h.is(at+1, "(", ";", "{") {
				at = h.closing[at+1]
			}
		case text == "<" && isWord(h.text(at-1)):
			h.template = h.template || h.is(at-1, "template") && !h.is(at+1, ">")
			h.angles++
		case text == ">":
			h.angles = max(0, h.angles-1)
		case h.angles == 0:
			h.note(at)
		}
	}
	return limit
}

// note takes in a token outside all brackets.
func (h *head) note(at int) {
	switch text := h.text(at); {
	case text == "namespace" || text == "extern" && h.is(at+2, "{"):
		h.namespace = true
	case h.is(at, classWords...):
		h.class = true
	case text == "=":
		h.assigns = true
	case text == ":":
		h.initialisers, h.named = h.parameters, true
	case text == "(" && !h.is(at-1, attributeWords...):
		h.parameters, h.named = true, true
	case isWord(text) && !h.named && text != "final" && !h.is(at, attributeWords...):
		h.name = at
	}
}

func (h *head) opensBody(brace int) bool {
	if h.assigns || h.angles > 0 && !h.holdsStatements(brace) {
		return false
	}
	// In `: size{1}, rows{2} {`, only the last brace follows no name.
	isInitialiser := h.initialisers && (isWord(h.text(brace-1)) || h.is(brace-1, ">"))
	return h.namespace || h.class || h.parameters && !isInitialiser
}
