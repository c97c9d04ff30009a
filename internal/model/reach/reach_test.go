package reach

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/owners/owners/internal/base/cxxtext"
	"github.com/owners/owners/internal/model"
)

// Real compilers' records are tested in sim/internal/coverage. Here a line's first character is its record:
// + executed, - compiled but not executed, x skipped by the preprocessor, and a space for no code.
func recorded(listing string) (source string, coverage model.Coverage) {
	var file model.FileCoverage
	for i, line := range strings.Split(listing, "\n") {
		source += line[1:] + "\n"
		if line[0] != 'x' {
			file.Built.Add(i + 1)
		}
		if line[0] == '+' || line[0] == '-' {
			file.Compiled.Add(i + 1)
		}
		if line[0] == '+' {
			file.Executed.Add(i + 1)
		}
	}
	return source, model.Coverage{"k.h": file}
}

func runsOf(source string, cases ...model.Coverage) *Runs {
	runs := NewRuns(func(string) ([]byte, error) { return []byte(source), nil })
	for _, c := range cases {
		runs.Add(c)
	}
	return runs
}

const function = ` int Unused() { return 0; }
+void F(int mode) {
+  if (mode == 0) {
-    Rare();
   }
+  switch (mode) {
     case 1:
+      Common();
     case 7:
-      Other();
   }
x#ifdef DEBUG
x  Log();
x#endif
+  Last();
+}`

func TestRemovals(t *testing.T) {
	head, coverage := recorded(function)
	for _, c := range []struct {
		name, before, removed string
		line                  int
		want                  State
	}{
		{"a function, beside one that is unused", "int Unused", "void Gone() { Work(); }\n", 1, Ran},
		{"a statement in a branch that no case takes", "    Rare", "    Check();\n", 4, NotReached},
		{"the last statement of that branch", "  }\n  switch", "    Check();\n", 5, NotReached},
		{"a statement between two that ran", "  switch", "  Check();\n", 6, Ran},
		{"a break, before a label that no case takes", "    case 7", "      break;\n", 8, Ran},
		{"the end of a skipped branch", "#endif", "  Flush();\n", 13, Skipped},
		{"an argument", ");\n}", "mode", 15, Ran},
	} {
		edit := cxxtext.Compare([]byte(strings.Replace(head, c.before, c.removed+c.before, 1)), []byte(head))
		if got := runsOf(head, coverage).Lines("k.h", edit); len(got) != 1 || got[0].Number != c.line || got[0].State != c.want {
			t.Errorf("%s: got %+v, want line %d in state %d", c.name, got, c.line, c.want)
		}
	}
}

func TestBuildsAreKeptApart(t *testing.T) {
	source, idle := recorded("-void F() {\n #ifdef A\n   constexpr int k = 1;\n #endif\n-  Work();\n-}")
	_, busy := recorded("+void F() {\nx#ifdef A\nx  constexpr int k = 1;\nx#endif\n+  Work();\n+}")
	if got := runsOf(source, idle, busy).NotRun("k.h", cxxtext.Whole([]byte(source))); !slices.Equal(got, []int{2, 3, 4}) {
		t.Errorf("lines %v did not run, want 2 to 4: only the build that skips them calls F", got)
	}
}

func TestLineDirectiveHidesTheRecord(t *testing.T) {
	source, coverage := recorded(" constexpr int k = 1;\n #line 3\n+void F() { Work(); }")
	if got := runsOf(source, coverage).NotRun("k.h", cxxtext.Whole([]byte(source))); !slices.Equal(got, []int{2, 3}) {
		t.Errorf("lines %v did not run, want 2 and 3", got)
	}
}

func TestAnyTextGetsAnAnswerForEachLine(t *testing.T) {
	words := append(strings.Fields(`if else for do while try catch switch case default return struct namespace template operator using
		constexpr extern public M f ( ) ( ) { } { } [ ] < > ; ; : = , " ' \ /* R"( #`),
		"\n", "\n", "\n#if A\n", "\n#else\n", "\n#endif\n", "\n#define M(x) ", "\n#define ")
	rapid.Check(t, func(t *rapid.T) {
		text := func(name string) []byte {
			return []byte(strings.Join(rapid.SliceOfN(rapid.SampledFrom(words), 0, 40).Draw(t, name), " "))
		}
		lines := func(name string) model.Lines {
			return model.LinesOf(rapid.SliceOf(rapid.IntRange(1, 12)).Draw(t, name)...)
		}
		after := text("after")
		edit := cxxtext.Compare(text("before"), after)
		runs := runsOf(string(after), model.Coverage{"k.h": {Built: lines("built"), Compiled: lines("compiled"), Executed: lines("executed")}})
		got := runs.Lines("k.h", edit)
		for _, i := range edit.Added {
			if !slices.ContainsFunc(got, func(line Line) bool { return line.Number == edit.Tokens[i].Line }) {
				t.Fatalf("line %d has no answer", edit.Tokens[i].Line)
			}
		}
		if unbuilt := runsOf("").NotRun("k.h", edit); len(unbuilt) != len(got) {
			t.Fatalf("with no run, %d of %d lines did not run", len(unbuilt), len(got))
		}
	})
}
