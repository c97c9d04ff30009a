package owners_test

import (
	"strings"
	"testing"

	"github.com/owners/owners/owners"
)

func TestLint(t *testing.T) {
	tree := treeOf("k/a.c k/b.c src/gen/x.c")
	tree.Submodules = []string{"third/lib"}
	for _, c := range []struct {
		name, file, text string
		want             []string
	}{
		{"stale", classify, team("a", "k", "gone", "k/*.h", "llt:", "old"), []string{"5 stale-entry error", "6 stale-entry warning", "9 stale-entry error"}},
		{"foreign", classify, team("a@r", "ws/r/k", "other/k") + team("b", "../x"), []string{"5 foreign-entry note", "9 foreign-entry note"}},
		{"submodules", classify, team("a", "third", "third/lib/", "third/lib/x.c", "third/*/", "third/other"), []string{"8 stale-entry error"}},
		{"duplicate team", classify, team("a", "k") + team("a", "src"), []string{"5 duplicate-team error"}},
		{"duplicate entry", classify, team("a", "k", "./k/", "llt:", "k"), []string{"5 duplicate-entry warning"}},
		{"overlap", classify, team("a", "k") + team("b", "k") + team("c", "src", "k/a.c"), []string{"8 overlap warning"}},
		{"one team in two blocks", classify, team("a", "k") + "  team: t\n" + team("b", "k") + "  team: t\n", nil},
		{"two team values", classify, team("a", "k") + "  team: t\n" + team("b", "k") + "  team: u\n", []string{"9 overlap warning"}},
		{"mistyped prefix", classify, team("a@ops-nn", "ws/ops-nn/k", "ws/ops_nn/src", "ws/ops-cv/src", "ws/ops_nn/x"), []string{"5 stale-entry error", "6 foreign-entry note", "7 foreign-entry note"}},
		{"never wins", classify, team("a", "unrelease:", "k", "src") + team("b", "k", "src/gen"), []string{"5 shadowed-entry warning"}},
		{"general line last", gitHub, "/k/ @a\n*.c @a\n/k/a.c\n/src/ @b\n* @b", []string{"1 shadowed-entry warning", "2 shadowed-entry warning", "3 shadowed-entry warning"}},
		{"fallbacks for files to come", gitHub, "* @a\n*.c @a\n/k/ @b\n/k/a.c @c\n/k/b.c @c\n/src/ @d", nil},
		{"shadowed within a section", gitLab, "/k/ @a\n[A]\n/src/ @a\n* @b\n[B]\n!*.c\n/k/a.c @c", []string{"3 shadowed-entry warning", "7 shadowed-entry warning"}},
		{"missing space or pattern", gitHub, "/k/@o/a @b\n@o/core", []string{"1 stale-entry error", "2 stale-entry error"}},
		{"GitHub", gitHub, "gen/ @a\n/gen/ @a\n*.h @a\n/k/ @a\n/k/ @b\n/third/lib @a", []string{"2 stale-entry error", "3 stale-entry warning", "5 duplicate-entry warning"}},
		{"GitLab", gitLab, "/k @a\n[A]\n/k/ @a\n[B]\n/k/ @b", []string{"1 stale-entry error"}},
	} {
		equal(t, c.name, brief(lint(t, parse(t, c.file, c.text, tree))), c.want)
	}
}

func TestOverlapNamesBothTeams(t *testing.T) {
	found := lint(t, parse(t, classify, team("a", "k")+team("b", "k"), treeOf("k/1 k/2 k/3")))[0]
	equal(t, "message", found.Message, "b and a (line 4) both claim 3 files, such as k/1")
	equal(t, "teams and other line", []any{found.Team, found.Related[0].Team, found.Related[0].Line}, []any{"b", "a", 4})
}

func TestNearMiss(t *testing.T) {
	tree := treeOf("act/gelu/f.h quant_sum/examples/x ab/f")
	for entry, want := range map[string]string{
		"act/GELU/F.h": "act/gelu/f.h", "act/act/gelu/f.h": "act/gelu/f.h", "qunat_sum/examples/": "quant_sum/examples",
		"qunat_sum/tests": "", "cd/f": "",
	} {
		_, near, _ := strings.Cut(lint(t, parse(t, classify, team("a", entry), tree))[0].Message, "a similar path is ")
		equal(t, entry, near, want)
	}
}

func TestUnownedFoldsUp(t *testing.T) {
	file := parse(t, classify, team("a", "ops/mine", "ops/half/doc.md"), treeOf("ops/mine/k.c ops/free/x/k.c ops/free/y/k.c ops/half/doc.md ops/half/k.c top.c"))
	equal(t, "gaps", file.Unowned([]string{"ops/free/x/k.c", "ops/free/y/k.c", "ops/half/k.c", "ops/mine/k.c", "top.c"}), []owners.Gap{
		{Path: "ops/free", Files: []string{"ops/free/x/k.c", "ops/free/y/k.c"}},
		{Path: "ops/half/k.c", Files: []string{"ops/half/k.c"}},
		{Path: "top.c", Files: []string{"top.c"}},
	})
}

func TestSyntaxNamesTheCause(t *testing.T) {
	good := team("a", "k", "j")
	for _, c := range []struct {
		file, text string
		line       int
		cause      string
	}{
		{classify, good + " \t- i\n", 6, "tab"},
		{classify, good + "        \t- i\n", 6, "tab"},
		{classify, good + "<<<<<<< HEAD\n      - i\n=======\n>>>>>>> other\n", 6, "conflict"},
		{classify, strings.Replace(good, "release:", "release：", 1), 3, "full-width colon"},
		{classify, good + "团队：\n  src:\n", 6, "full-width colon"},
		{classify, good + "\u3000\u3000- i\n", 6, "full-width or no-break space"},
		{classify, "a:\n  src:\n    release:\u00a0[k]\n", 3, "no-break space after the colon"},
		{classify, "a:\n  team:\u00a0a\n  src:\n", 2, "no-break space after the colon"},
		{classify, "```yaml\n" + good, 1, "code fence"},
		{classify, good + "\n        - i\n", 7, "joins this line to line 5"},
		{classify, good + "     - i\n" + team("b", "h"), 6, "invalid YAML"},
		{classify, good + "---\n" + team("b", "h"), 7, "second YAML document"},
		{classify, team("a", "k/\xff\xff"), 4, "save the file as UTF-8"},
		{classify, team("\xcb\xe3\xd7\xd3", "k"), 1, "save the file as UTF-8"},
		{classify, team("a", "\"k/\x81\x5c\x81\x40\""), 4, "save the file as UTF-8"},
		{gitHub, "/k @a # \xd6\xd0\n/\xd6\xd0 @a\n", 2, "save the file as UTF-8"},
		{gitLab, "/k @a # \xd6\xd0\n[\xd6\xd0] @a\n", 2, "save the file as UTF-8"},
		{classify, team("a", "k"+strings.Repeat("{a,b}", 30)), 4, "too many"},
		{classify, "- k\n", 1, "team's name"},
		{classify, strings.Replace(good, "src", "scr", 1), 2, "did you mean `src`?"},
		{classify, strings.Replace(good, "release", "Releases", 1), 3, "did you mean `release`?"},
		{classify, "a:\n  committers: [ann]\n", 2, "did you mean `committer`?"},
		{classify, "a:\n  src:\n  release: [k]\n", 3, "indent it under `src:`"},
		{classify, "a:\nsrc: [k]\n", 2, "directly under its team"},
		{classify, good + "  b:\n    src: [j]\n", 6, "beginning of the line"},
		{classify, good + "    style: [j]\n", 6, "entries belong under"},
		{classify, "a:\n  source: {release: [k]}\n", 2, "belong under `src:`"},
		{gitLab, "[a-c].c @a\n", 1, "section heading"},
		{gitHub, "/k @a\n/j team\n", 2, "skips the line"},
		{gitHub, "!/k @a\n", 1, "skips the line"},
		{gitHub, "/k @a\n=======\n", 2, "conflict"},
		{gitHub, strings.Repeat("#", 3_000_000), 1, "3 MB"},
		{gitLab, "[K\n/k @a\n", 1, "closing"},
		{gitLab, "/k team @a\n", 1, "ignores it"},
	} {
		_, problems := owners.Parse(c.file, []byte(c.text), treeOf("k/f j/f"), owners.Options{})
		if len(problems) != 1 || problems[0].Line != c.line || !strings.Contains(problems[0].Message, c.cause) {
			t.Errorf("%.200q: want %q on line %d, got %+v", c.text, c.cause, c.line, problems)
		}
	}
}
