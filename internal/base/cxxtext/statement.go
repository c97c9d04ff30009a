package cxxtext

var controlWords = []string{"if", "else", "for", "while", "do", "switch", "case", "try", "return"}

func (p *parser) block(parent *Node) *Node {
	n := p.start(parent, Block)
	p.braced(n, p.statements)
	return n
}

func (p *parser) statements(block *Node, end int) {
	for p.at < end {
		p.statement(block, end)
	}
}

// statement reads at least one token.
func (p *parser) statement(parent *Node, limit int) {
	switch {
	case p.is(p.at, "{"):
		p.block(parent)
	case p.is(p.at, "if", "for", "while", "switch", "do", "try"):
		p.control(p.start(parent, Statement), limit)
	case p.is(p.at, "case") || isWord(p.text(p.at)) && p.is(p.at+1, ":"):
		end := p.at
		for end+1 < limit && !p.is(end, ":") {
			end = p.closing[end] + 1
		}
		p.ownUntil(p.start(parent, Label), min(end+1, limit))
	case p.is(p.at, classWords...):
		p.declaration(parent, limit)
	default:
		p.ownUntil(p.start(parent, Statement), p.simpleEnd(limit))
	}
}

func (p *parser) control(n *Node, limit int) {
	word := p.text(p.at)
	if word == "do" || word == "try" {
		p.own(n)
	} else {
		p.header(n, limit)
	}
	p.branch(n, limit, word != "do" && word != "try")
	for word == "try" && p.at < limit && p.is(p.at, "catch") {
		p.header(n, limit)
		p.branch(n, limit, true)
	}
	switch {
	case p.at >= limit:
	case word == "do" && p.is(p.at, "while"):
		if p.header(n, limit); p.at < limit && p.is(p.at, ";") {
			p.own(n)
		}
	case word == "if" && p.is(p.at, "else"):
		// The word runs when its branch does.
		keyword := p.code[p.at]
		p.own(n)
		if branch := p.branch(n, limit, true); branch != nil {
			p.Owner[keyword], branch.First = branch, keyword
		}
	}
}

// header reads a keyword with its parentheses.
func (p *parser) header(n *Node, limit int) {
	end := p.at + 1
	if p.is(end, "constexpr") {
		end++
	}
	if p.is(end, "(") {
		end = p.closing[end] + 1
	}
	p.ownUntil(n, min(end, limit))
}

func (p *parser) branch(n *Node, limit int, conditional bool) *Node {
	for p.at < limit && p.is(p.at, "[") && p.is(p.at+1, "[") {
		p.ownUntil(n, min(p.closing[p.at]+1, limit)) // Such as [[likely]].
	}
	if p.at >= limit {
		return nil
	}
	p.statement(n, limit)
	branch := n.Children[len(n.Children)-1]
	branch.Conditional = conditional
	return branch
}

// simpleEnd returns the position after a statement that starts with no keyword of control. A macro may
// need no semicolon, or be followed by a block.
func (p *parser) simpleEnd(limit int) int {
	for at := p.at; at < limit; at = p.closing[at] + 1 {
		next := p.closing[at] + 1
		switch {
		case p.is(at, ";"):
			return at + 1
		case at > p.at && p.is(at, controlWords...):
			return at
		case p.is(at, "{") && (isWord(p.text(next)) || p.is(next, "{")):
			return min(next, limit)
		}
	}
	return limit
}
