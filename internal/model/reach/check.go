package reach

import (
	"fmt"
	"slices"

	"github.com/owners/owners/internal/base/cxxtext"
)

// inExitOfCheck reports whether a line holds only the later arguments of a macro like
// `CHECK(condition, log, return failure)`. All of its code is recorded at the macro's name.
func (f *file) inExitOfCheck(n *cxxtext.Node, line int) bool {
	if n.Kind != cxxtext.Statement || len(n.Children) > 0 {
		return false
	}
	depth, conditionEnd := 0, 0
	for _, t := range f.Tokens[n.First : n.Last+1] {
		switch {
		case t.Text == "(":
			depth++
		case t.Text == ")":
			depth--
		case t.Text == "," && depth == 1 && conditionEnd == 0:
			conditionEnd = t.Line
		case t.Text == "return" && conditionEnd > 0:
			return line > conditionEnd
		}
	}
	return false
}

// exitOfCheck says whether such a check failed in some case. It did if that case never came to the next statement.
func (f *file) exitOfCheck(check *cxxtext.Node) Verdict {
	name := f.Tokens[check.First]
	next := f.nextWithCode(check)
	if next == nil {
		return Verdict{Unknown, "the compiler keeps no record of the branch inside " + name.Text}
	}
	// Stopped speaks of two compiled lines in a row, so take the pair that spans the two statements.
	last, first := name.Line, f.Tokens[next.First].Line
	for line := last; line < first; line++ {
		if f.Compiled.Has(line) {
			last = line
		}
	}
	marksArrival := f.Compiled.Has(first) && (f.Executed.Has(first) || !f.executed[next])
	switch {
	case !marksArrival || first == last:
		return Verdict{Unknown, "the compiler keeps no record of the branch inside " + name.Text}
	case f.Stopped.Has(last) || !f.executed[next]:
		return ran
	}
	return Verdict{NotReached, fmt.Sprintf("no case is seen to fail the %s at line %d", name.Text, name.Line)}
}

// nextWithCode returns the statement that always follows n in its block, or nil.
func (f *file) nextWithCode(n *cxxtext.Node) *cxxtext.Node {
	if n.Parent.Kind != cxxtext.Block {
		return nil
	}
	for _, next := range n.Parent.Children[slices.Index(n.Parent.Children, n)+1:] {
		if f.compiled[next] {
			return next
		}
		if f.mayJump(next) {
			break
		}
	}
	return nil
}
