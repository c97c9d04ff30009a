package reach

import (
	"maps"
	"slices"

	"github.com/owners/owners/internal/base/cxxtext"
	"github.com/owners/owners/internal/model"
)

// file is one source in one build, which is nil if none includes it.
type file struct {
	*cxxtext.Outline
	model.FileCoverage
	build *build
	// executed and compiled hold the nodes with such a line, in themselves or in a child.
	executed, compiled map[*cxxtext.Node]bool
	verdicts           map[*cxxtext.Node]Verdict
	// renumberedFrom is the index of the first #line directive, after which the record's numbers are not ours.
	renumberedFrom int
}

func newFile(b *build, tokens []cxxtext.Token, c model.FileCoverage) *file {
	f := &file{FileCoverage: c, build: b, verdicts: map[*cxxtext.Node]Verdict{}, renumberedFrom: len(tokens)}
	if i := slices.IndexFunc(tokens, func(t cxxtext.Token) bool { return t.Directive == "line" }); i >= 0 {
		f.renumberedFrom = i
	}
	if b == nil {
		f.Outline = cxxtext.Parse(tokens, nil)
	} else {
		f.Outline = cxxtext.Parse(tokens, c.Built.Has)
	}
	f.gatherEvidence()
	return f
}

// lines gives each changed line the worst verdict of what changed in it. A brace counts only on its own:
// `if (x) {` ran if its condition did.
func (f *file) lines(edit cxxtext.Edit) []Line {
	code, braces := map[int]Line{}, map[int]Line{}
	note := func(lines map[int]Line, line Line) {
		if worst, seen := lines[line.Number]; !seen || line.State < worst.State {
			lines[line.Number] = line
		}
	}
	for _, i := range edit.Added {
		if t := f.Tokens[i]; isBrace(t) {
			note(braces, Line{Number: t.Line, Verdict: f.token(i)})
		} else {
			for number := t.Line; number <= t.LastLine; number++ {
				note(code, Line{number, f.token(i), f.executable(i)})
			}
		}
	}
	for _, next := range edit.Gaps {
		note(code, f.gap(next))
	}
	maps.Copy(braces, code)
	return slices.SortedFunc(maps.Values(braces), func(a, b Line) int { return a.Number - b.Number })
}

func isBrace(t cxxtext.Token) bool { return t.Text == "{" || t.Text == "}" }

func (f *file) executable(i int) bool {
	if t := f.Tokens[i]; t.Directive != "" || f.Skipped[i] {
		return t.Directive == ""
	}
	n := f.Owner[i]
	return n.Kind == cxxtext.Statement || n.Kind == cxxtext.Function && f.Tokens[n.NameAt].Line == f.Tokens[i].Line
}

// placeless gives the verdict that holds for token i whatever it belongs to, if there is one.
func (f *file) placeless(i int) (Verdict, bool) {
	switch {
	case f.build == nil:
		return Verdict{State: NotBuilt}, true
	case i >= f.renumberedFrom:
		return Verdict{Unknown, "a #line directive hides which lines ran"}, true
	case f.Skipped[i]:
		return Verdict{Skipped, "no build takes this branch of the #if"}, true
	}
	return Verdict{}, false
}

func (f *file) token(i int) Verdict {
	if v, settled := f.placeless(i); settled {
		return v
	}
	t, n := f.Tokens[i], f.Owner[i]
	if n == nil {
		return f.before(i)
	}
	v := f.node(n)
	switch {
	case v.State != Ran || isBrace(t) || t.Text == "else":
	case f.Compiled.Has(t.Line) && !f.Executed.Has(t.Line):
		return Verdict{NotReached, "no case evaluates this part of the statement"}
	case f.inExitOfCheck(n, t.Line):
		return f.exitOfCheck(n)
	}
	return v
}

// gap answers for code that was removed before token next. It belonged with what precedes it, if next
// starts another branch.
func (f *file) gap(next int) Line {
	beside := next
	if next > 0 && (next == len(f.Tokens) || cxxtext.EndsBranch(f.Tokens[next]) || slices.Contains([]string{"case", "default"}, f.Tokens[next].Text)) {
		beside--
	}
	v, settled := f.placeless(beside)
	if !settled {
		v = f.before(next)
	}
	return Line{Number: f.Tokens[beside].Line, Verdict: v}
}

// before answers for the place in front of token i.
func (f *file) before(i int) Verdict {
	if i < len(f.Tokens) && f.Owner[i] != nil && f.Tokens[i].Directive != "" && !cxxtext.StartsDirective(f.Tokens, i) {
		return f.token(i) // Within a #define.
	}
	for i < len(f.Tokens) && (f.Owner[i] == nil || f.Tokens[i].Directive != "") {
		i++
	}
	if i == len(f.Tokens) {
		return Verdict{State: Ran}
	}
	n := f.Owner[i]
	switch {
	case n.First != i:
		return f.token(i)
	case n.Kind == cxxtext.Label:
		if at := slices.Index(n.Parent.Children, n); at > 0 {
			return f.node(n.Parent.Children[at-1])
		}
		return f.node(n.Parent)
	case n.Parent.Kind == cxxtext.Scope:
		return f.node(n.Parent)
	}
	return f.node(n)
}
