package reach

import (
	"fmt"
	"slices"
	"strings"

	"github.com/owners/owners/internal/base/cxxtext"
)

var ran = Verdict{State: Ran}

// node says whether control came to a statement, or whether a declaration was part of the build.
func (f *file) node(n *cxxtext.Node) Verdict {
	v, known := f.verdicts[n]
	if !known {
		v = f.judge(n)
		f.verdicts[n] = v
	}
	return v
}

func (f *file) judge(n *cxxtext.Node) Verdict {
	switch {
	case n.Kind == cxxtext.Macro && !f.build.used(n.Name):
		return Verdict{Unused, "no code that ran uses the macro " + n.Name}
	case n.Parent == nil || f.executed[n]:
		return ran
	case n.Kind == cxxtext.Function:
		return f.uncalled(n)
	}
	if outer := f.node(n.Parent); outer.State != Ran {
		return outer
	}
	switch {
	case f.Tokens[n.First].Directive != "":
		return f.inMacro(n)
	case n.Parent.Kind == cxxtext.Scope:
		return f.declaration(n)
	case n.Conditional:
		return f.untaken(n)
	case n.Parent.Kind != cxxtext.Block:
		return ran
	}
	f.judgeSequence(n.Parent.Children)
	return f.verdicts[n]
}

func (f *file) uncalled(n *cxxtext.Node) Verdict {
	isConstexpr := slices.ContainsFunc(f.Tokens[n.First:max(n.First, n.NameAt)], func(t cxxtext.Token) bool { return t.Text == "constexpr" })
	isTemplate := false
	for above := n; above != nil; above = above.Parent {
		isTemplate = isTemplate || above.Template
	}
	switch {
	case f.compiled[n]:
		return Verdict{NotReached, "no case calls " + n.Name}
	case isConstexpr:
		return Verdict{Unused, n.Name + " is unused, or runs only in the compiler, which keeps no record"}
	case isTemplate:
		return Verdict{Unused, "nothing instantiates " + n.Name}
	}
	return Verdict{Unused, "nothing calls " + n.Name}
}

func (f *file) declaration(n *cxxtext.Node) Verdict {
	switch {
	case !n.Template:
		return ran
	case !f.build.used(n.Name):
		return Verdict{Unused, "nothing instantiates " + n.Name}
	case n.Kind == cxxtext.Scope && slices.ContainsFunc(n.Parent.Children, func(other *cxxtext.Node) bool {
		return other != n && other.Kind == cxxtext.Scope && other.Name == n.Name
	}):
		return Verdict{Unknown, "the compiler keeps no record of which specialisation of " + n.Name + " it chose"}
	}
	return ran
}

// inMacro answers for a part of a macro that is used. It ran if nothing in the macro can lead round it.
func (f *file) inMacro(n *cxxtext.Node) Verdict {
	earlier := n.Parent.Children[:slices.Index(n.Parent.Children, n)]
	if !n.Conditional && !slices.ContainsFunc(earlier, f.mayJump) {
		return ran
	}
	for n.Parent != nil {
		n = n.Parent
	}
	return Verdict{Unknown, "the compiler keeps no record of the branches inside " + n.Name}
}

// untaken answers for a branch that shows no run, in a statement that ran.
func (f *file) untaken(n *cxxtext.Node) Verdict {
	start := n.Parent.First
	if f.Tokens[n.First].Text == "else" {
		start = n.First
	}
	what := fmt.Sprintf("the body of `%s` at line %d", f.quote(start), f.Tokens[start].Line)
	switch {
	case f.Executed.Has(f.Tokens[n.Last].Line) && f.Tokens[n.Last].Line == f.Tokens[n.Parent.First].Line && !f.Partial.Has(f.Tokens[n.Last].Line):
		return Verdict{Unknown, "the record cannot tell apart the branches on this one line"}
	case f.compiled[n]:
		return Verdict{NotReached, "no case enters " + what}
	}
	return Verdict{NoCode, "no build has code for " + what}
}

// quote returns the start of a statement, as far as its first parenthesis closes or its body opens.
func (f *file) quote(start int) string {
	const most = 60
	var text strings.Builder
	depth := 0
	for i := start; i < len(f.Tokens) && text.Len() < most; i++ {
		word := f.Tokens[i].Text
		if word == "{" || word == ";" && depth == 0 {
			return text.String()
		}
		if i > start && spaced(f.Tokens[i-1].Text, word) {
			text.WriteByte(' ')
		}
		text.WriteString(word)
		switch word {
		case "(":
			depth++
		case ")":
			if depth--; depth == 0 {
				return text.String()
			}
		}
	}
	return text.String() + "..."
}

func spaced(left, right string) bool {
	if right == "(" {
		return slices.Contains([]string{"if", "for", "while", "switch", "constexpr", "&&", "||"}, left)
	}
	return !slices.Contains([]string{"(", "[", "::", ".", "->", "!"}, left) &&
		!slices.Contains([]string{")", "[", "]", "::", ".", "->", ",", ";"}, right)
}

// judgeSequence answers for the statements of a block that was entered. One that has no code of its own
// ran if a later one did, or if nothing before it can have left the block.
func (f *file) judgeSequence(sequence []*cxxtext.Node) {
	// leadsToRun says that a statement at or after this one ran, with no label between them.
	leadsToRun := make([]bool, len(sequence)+1)
	for i, n := range slices.Backward(sequence) {
		leadsToRun[i] = n.Kind != cxxtext.Label && (f.executed[n] || leadsToRun[i+1])
	}
	flow := ran
	for i, n := range sequence {
		v := flow
		switch {
		case n.Kind == cxxtext.Label:
			v, flow = f.label(sequence, i, leadsToRun[i+1], i > 0 && flow.State == Ran)
			f.verdicts[n] = v
			continue
		case leadsToRun[i] && (f.executed[n] || !f.compiled[n]):
			v = ran
		case f.compiled[n] && flow.State == Ran:
			v = Verdict{NotReached, fmt.Sprintf("no case gets as far as line %d", f.Tokens[n.First].Line)}
		}
		f.verdicts[n], flow = v, v
		if v.State == Ran && f.mayJump(n) {
			flow = Verdict{NotReached, fmt.Sprintf("no case is seen to get past line %d", f.Tokens[n.Last].Line)}
		}
	}
}

// label returns the verdicts of a label and of the place after it.
func (f *file) label(sequence []*cxxtext.Node, i int, codeRan, fallsIn bool) (own, after Verdict) {
	isLabel := func(at int) bool { return at >= 0 && at < len(sequence) && sequence[at].Kind == cxxtext.Label }
	for next := i + 1; isLabel(next); next++ {
		codeRan = next+1 < len(sequence) && f.executed[sequence[next+1]]
	}
	if !codeRan {
		missed := Verdict{NotReached, fmt.Sprintf("no case takes the label at line %d", f.Tokens[sequence[i].First].Line)}
		return missed, missed
	}
	if fallsIn || isLabel(i-1) || isLabel(i+1) {
		return Verdict{Unknown, "this label shares its code with another, and the record cannot tell which was taken"}, ran
	}
	return ran, ran
}

func (f *file) mayJump(n *cxxtext.Node) bool {
	for i := n.First; i <= n.Last; i++ {
		if f.Owner[i] != nil && slices.Contains([]string{"return", "break", "continue", "goto", "throw"}, f.Tokens[i].Text) {
			return true
		}
	}
	return false
}
