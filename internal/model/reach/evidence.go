package reach

import "github.com/owners/owners/internal/base/cxxtext"

// gatherEvidence hands what the record says of each line to the nodes on that line.
func (f *file) gatherEvidence() {
	f.executed, f.compiled = map[*cxxtext.Node]bool{}, map[*cxxtext.Node]bool{}
	mark := func(set map[*cxxtext.Node]bool, n *cxxtext.Node) {
		for ; n != nil && !set[n]; n = n.Parent {
			set[n] = true
		}
	}
	// first is the line's first token that may have code. After a branch starts on that same line, the
	// line's having run no longer shows that what follows did.
	first, branched := -1, false
	for i, t := range f.Tokens {
		n := f.Owner[i]
		if n == nil || t.Directive != "" || !mayHaveCode(t, n) {
			continue
		}
		if first < 0 || f.Tokens[first].Line != t.Line {
			first, branched = i, false
		}
		ambiguous := false
		for above := n; above != nil && above.First > first; above = above.Parent {
			branched = branched || above.Conditional
			ambiguous = ambiguous || above.Conditional && f.isOneLineChoice(above.Parent)
		}
		if f.Compiled.Has(t.Line) {
			mark(f.compiled, n)
		}
		if f.Executed.Has(t.Line) && !ambiguous && (!branched || !f.Partial.Has(t.Line)) {
			mark(f.executed, n)
		}
	}
}

// mayHaveCode leaves out the braces of a branch, where compilers put jumps that belong to other code.
func mayHaveCode(t cxxtext.Token, n *cxxtext.Node) bool {
	if n.Kind == cxxtext.Block {
		return n.Parent.Kind == cxxtext.Function && t.Text != "else"
	}
	return t.Text != "else" && n.Kind != cxxtext.Label && n.Kind != cxxtext.Scope
}

// isOneLineChoice is true for `if constexpr (c) a(); else b();`, where the discarded half leaves no trace.
func (f *file) isOneLineChoice(n *cxxtext.Node) bool {
	return len(n.Children) == 2 && f.Tokens[n.First+1].Text == "constexpr" && f.Tokens[n.First].Line == f.Tokens[n.Last].Line
}
