package cxxtext

import "slices"

// Kind says what a Node is.
type Kind int

// A Scope is the file, a namespace, a class or an enum. A Statement owns its condition, and has its branches
// and lambdas as children. A Macro is a #define that stands for code, and a Constant any other.
const (
	Scope Kind = iota
	Declaration
	Function
	Block
	Statement
	Label
	Macro
	Constant
)

// Node is a part of a source.
type Node struct {
	Kind     Kind
	Parent   *Node
	Children []*Node
	// First and Last are the indexes of its tokens, with those of its children.
	First, Last int
	// Name is that of a function, class, alias, template or macro, and NameAt the index of that token.
	Name   string
	NameAt int
	// Template is false for an explicit specialisation.
	Template bool
	// Conditional marks code that may not run when its parent does: a branch, or the body of a loop or lambda.
	Conditional bool
}

// Outline is a source's structure, as far as brackets and keywords show it. Macros are not expanded.
type Outline struct {
	Tokens []Token
	// Owner has the innermost node of each token. It is nil for skipped tokens and for directives but #define.
	Owner []*Node
	// Skipped marks the tokens in the branches of an #if that were not taken.
	Skipped []bool
	Root    *Node
}

// Parse reads the branches of each #if that hold a built line, or the first ones if built is nil.
// It accepts any tokens.
func Parse(tokens []Token, built func(line int) bool) *Outline {
	o := &Outline{Tokens: tokens, Owner: make([]*Node, len(tokens)), Skipped: skippedTokens(tokens, built)}
	o.Root = &Node{Last: len(tokens) - 1}
	var code []int
	for i, t := range tokens {
		switch {
		case o.Skipped[i]:
		case t.Directive == "":
			code = append(code, i)
		case t.Directive == "define" && StartsDirective(tokens, i):
			o.parseDefine(i, directiveEnd(tokens, i))
		}
	}
	p := newParser(o, code)
	p.declarations(o.Root, len(code))
	return o
}

func (o *Outline) parseDefine(first, last int) {
	name := min(first+2, last)
	macro := &Node{Kind: Constant, First: first, Last: last, Name: o.Tokens[name].Text, NameAt: name}
	for i := first; i <= last; i++ {
		o.Owner[i] = macro
	}
	start := min(name+1, last)
	if o.Tokens[start].Text == parameterList {
		macro.Kind = Macro
		for start < last && o.Tokens[start-1].Text != ")" {
			start++
		}
	}
	var body []int
	for i := start; i < last; i++ {
		body = append(body, i)
		if text := o.Tokens[i].Text; text == ";" || text == "{" {
			macro.Kind = Macro
		}
	}
	if macro.Kind == Macro {
		newParser(o, body).statements(macro, len(body))
	}
}

// parser walks some of an outline's tokens. Positions count in code.
type parser struct {
	*Outline
	code []int
	// closing gives the position of the partner of each opening bracket, and any other token's own.
	closing []int
	at      int
}

func newParser(o *Outline, code []int) *parser {
	p := &parser{Outline: o, code: code, closing: make([]int, len(code))}
	openerOf := map[string]string{")": "(", "]": "[", "}": "{"}
	var open []int
	for i := range code {
		p.closing[i] = i
		switch text := p.text(i); text {
		case "(", "[", "{":
			open, p.closing[i] = append(open, i), len(code)-1
		case ")", "]", "}":
			// A brace also closes what was left open inside it, so one stray bracket spoils little.
			for text == "}" && len(open) > 0 && p.text(open[len(open)-1]) != "{" {
				p.closing[open[len(open)-1]], open = i-1, open[:len(open)-1]
			}
			if len(open) > 0 && p.text(open[len(open)-1]) == openerOf[text] {
				p.closing[open[len(open)-1]], open = i, open[:len(open)-1]
			}
		}
	}
	return p
}

// text returns "" outside the code.
func (p *parser) text(at int) string {
	if at < 0 || at >= len(p.code) {
		return ""
	}
	return p.Tokens[p.code[at]].Text
}

func (p *parser) is(at int, texts ...string) bool { return slices.Contains(texts, p.text(at)) }

// start adds a node that begins at the present token.
func (p *parser) start(parent *Node, kind Kind) *Node {
	n := &Node{Kind: kind, Parent: parent, First: p.code[p.at], Last: p.code[p.at]}
	parent.Children = append(parent.Children, n)
	return n
}

// own gives the present token to a node, and moves on.
func (p *parser) own(n *Node) {
	token := p.code[p.at]
	p.Owner[token] = n
	for ; n != nil && n.Last < token; n = n.Parent {
		n.Last = token
	}
	p.at++
}

// ownUntil gives a node the tokens before end, but for the blocks of code among them.
func (p *parser) ownUntil(n *Node, end int) {
	for p.at < min(end, len(p.code)) {
		if p.is(p.at, "{") && p.holdsStatements(p.at) {
			p.block(n).Conditional = true
		} else {
			p.own(n)
		}
	}
}

// holdsStatements tells the braces of a lambda from those of an initialiser.
func (p *parser) holdsStatements(brace int) bool {
	for at := brace + 1; at < p.closing[brace]; at = p.closing[at] + 1 {
		if p.is(at, ";") || p.is(at, controlWords...) {
			return true
		}
	}
	return false
}

// braced gives a node the braces at the present token, and reads what is between them.
func (p *parser) braced(n *Node, read func(parent *Node, end int)) {
	end := p.closing[p.at]
	p.own(n)
	read(n, end)
	if p.at == end {
		p.own(n)
	}
}
