package owners_test

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"

	"github.com/owners/owners/internal/testkit/gittest"
	"github.com/owners/owners/owners"
)

type pruneCase struct {
	name, files, moves string
	// after is empty if the file must stay as it is.
	before, after string
	// says is part of one reason.
	says string
}

func (c pruneCase) run(t *testing.T, fileName string) {
	t.Helper()
	t.Run(c.name, func(t *testing.T) {
		tree := treeOf(c.files)
		repair := prune(t, parse(t, fileName, c.before, tree), moved(c.moves))
		if c.after == "" {
			c.after = c.before
		}
		equal(t, "file", string(repair.Data), c.after)
		var reasons []string
		for _, change := range repair.Changes {
			reasons = append(reasons, change.Reason)
		}
		if !strings.Contains(strings.Join(reasons, "\n"), c.says) {
			t.Errorf("no reason says %q: %q", c.says, reasons)
		}
		equal(t, "second run", string(prune(t, parse(t, fileName, c.after, tree), moved(c.moves)).Data), c.after)
	})
}

func TestPruneDecisions(t *testing.T) {
	for _, c := range []pruneCase{
		{"deleted", "k", "x>", team("a", "k", "x # why"), team("a", "k"), "deleted in c0ffee"},
		{"never existed", "kernel/f", "", team("a", "other/f"), team("a"), "never existed"},
		{"mistyped", "kernel/f", "", team("a", "Kernel/f"), "", "did you mean kernel/f"},
		{"mistyped, but covered", "kernel/f", "", team("a", "kernel", "Kernel/f"), team("a", "kernel"), "did you mean kernel/f"},
		{"mistyped prefix", "k/f", "", team("a@ops-nn", "ws/ops_nn/k"), "", "did you mean ws/ops-nn/k?"},
		{"prefix without a repository", "k/f j/f", "", team("a@r", "ws/r/k") + team("b", "ws/r/j"), "", "is a prefix only"},
		{"more than a path", "k/f j/f", "", team("a", "k/, j/", "k/# why", "j/\u200bf", "“k/f”"), "", "other text"},
		{"GBK that is valid UTF-8", "目录/f", "", team("a", "\xc4\xbf\xc2\xbc"), "", "save the file as UTF-8"},
		{"no guess from a name", "experimental/f.h", "k/f.h>", team("a", "k/f.h"), team("a"), "deleted"},
		{"moved to no owner", "n/f", "o/f>n/f", team("a@r", "ws/r/o/f  # why"), team("a@r", "ws/r/n/f  # why"), "moved in c0ffee"},
		{"already covered", "n/f", "o/f>n/f", team("a", "n", "o/f"), team("a", "n"), "already covered by line 4"},
		{"handed over", "n/f", "o/f>n/f", team("a", "o/f") + team("b", "n"), team("a") + team("b", "n"), "handed over to b"},
		{"exception", "k/new", "k/old>k/new", team("a", "k/old") + team("b", "k"), team("a", "k/new") + team("b", "k"), "moved"},
		{"folder", "n/1 n/s/2 n/added", "o/1>n/1 o/s/2>n/s/2 o/3>", team("a", "o/"), team("a", "n/"), "1 file, n/added"},
		{"folder as an exception", "k/n/1", "k/o/1>k/n/1", team("a", "k/o") + team("b", "k"), team("a", "k/n") + team("b", "k"), ""},
		{"folder that scattered", "m/1 n/2", "o/1>m/1 o/2>n/2", team("a", "o/ # why"), team("a", "m/1", "n/2 # why"), ""},
		{"folder into another team's files", "k/n/1 k/n/theirs", "k/o/1>k/n/1", team("a", "k/o/") + team("b", "k"), team("a", "k/n/1") + team("b", "k"), ""},
		{"two folders into one", "n/1 n/2", "o/1>n/1 p/2>n/2", team("a", "o/") + team("b", "p/"), team("a", "n/1") + team("b", "n/2"), ""},
		{"folder with an exception in it", "n/1 n/2", "o/1>n/1 o/2>n/2", team("a", "o/") + team("b", "o/2"), team("a", "n/") + team("b", "n/2"), ""},
		{"each against the unedited file", "n/1 n/2", "o/1>n/1 o/2>n/2", team("a", "o/", "o/2"), team("a", "n/", "n/2"), ""},
		{"llt follows", "n/f", "o/f>n/f", team("a", "llt:", "o/f") + team("b", "n"), team("a", "llt:", "n/f") + team("b", "n"), ""},
		{"llt makes no repeat", "n/f", "o/f>n/f", team("a", "llt:", "o/f", "n/f"), team("a", "llt:", "n/f"), "already covered"},
		{"unrelease under release", "n/f", "o/f>n/f", team("a", "n", "unrelease:", "o/f"), team("a", "n", "unrelease:", "n/f"), ""},
		{"unrelease under unrelease", "n/f", "o/f>n/f", team("a", "unrelease:", "n", "o/f"), team("a", "unrelease:", "n"), "already covered"},
		{"repeat", "k/f", "", team("a", "k", "k/", "unrelease:", "k"), team("a", "k", "unrelease:", "k"), "also listed on line 4"},
		{"glob and foreign", "k/f", "", team("a@r", "ws/r/k", "ws/r/*.h", "else/x"), "", "glob"},
		{"last prefixed entry", "k/f", "x> y>", team("a@r", "ws/r/x", "ws/r/y", "else/x"), team("a@r", "ws/r/y", "else/x"), "last entry"},
	} {
		c.run(t, classify)
	}
}

func TestPruneLayouts(t *testing.T) {
	list := func(text string) string { return "a:\n  src:\n    release: " + text }
	for _, c := range []pruneCase{
		{name: "no final newline", before: list("\n    - k\n    - x"), after: list("\n    - k\n")},
		{name: "split on the last line", before: list("\r\n    - o"), after: list("\r\n    - m/1\r\n    - n/2")},
		{name: "flow", before: list("[x, k, y, z] # c\n"), after: list("[k] # c\n")},
		{name: "emptied flow", before: list("[x, y]\n"), after: list("[]\n")},
		{name: "flow over lines", before: list("[\n      x, # c\n      k,\n      y\n    ]\n"), after: list("[\n      k,\n    ]\n")},
		{name: "flow split", before: list("[o, k]\n"), after: list("[m/1, n/2, k]\n")},
		{name: "one path", before: list("x/y # c\n"), after: list("null # c\n")},
		{name: "quotes stay", before: list(`['o/1', "o/2"]`), after: list(`['m/1', "n/2"]`)},
		{name: "quotes where needed", before: list("[odd, bool]"), after: list(`["a, b: c", "true"]`)},
		{name: "aliased list", before: list("&l\n    - x\n    - o/1\nb: {src: {release: *l}}\n"), after: list("&l\n    - m/1\nb: {src: {release: *l}}\n")},
		{name: "emptied anchor", before: list("&l\n    - x\nb: {src: {release: *l}}\n"), after: list("&l\nb: {src: {release: *l}}\n")},
		{name: "anchored item removed", before: list("[&p x, k]\n  llt: {f: [*p]}\n"), after: list("[k]\n  llt: {f: []}\n")},
		{name: "anchored item rewritten", before: list("[&p o/1]\n  llt: {f: [*p]}\n"), after: list("[&p m/1]\n  llt: {f: [*p]}\n")},
		{name: "anchor used elsewhere", before: list("[&p x]\n  note: *p\n"), says: "anchor"},
		{name: "anchor outside the teams", before: "paths: [&p o/1]\n" + list("[*p]\n"), after: "paths: [&p o/1]\n" + list("[m/1]\n")},
		{name: "folded scalar", before: list("\n    - >-\n      x\n"), says: "by hand"},
	} {
		c.files, c.moves = "k m/1 n/2 a,+b:+c true", "o/1>m/1 o/2>n/2 odd>a,+b:+c bool>true"
		c.run(t, classify)
	}
}

func TestPruneCodeowners(t *testing.T) {
	for _, c := range []pruneCase{
		{"moves and deletions", "n+ew/1 k/f", "o/1>n+ew/1 x>", "# c\n/o/  @a # why\n/x @b\n", "# c\n/n\\ ew/  @a # why\n", ""},
		{"split", "m/1 n/2", "o/1>m/1 o/2>n/2", "/o/ @a @b", "/m/1 @a @b\n/n/2 @a @b", ""},
		{"exception", "k/new", "k/old>k/new", "* @a\nk/old @b\n", "* @a\nk/new @b\n", ""},
		{"fewer owners is an exception", "k/new", "k/old>k/new", "* @a @b\n/k/old @b\n", "* @a @b\n/k/new @b\n", ""},
		{"cleared ownership follows", "k/new/f", "k/tmp/f>k/new/f", "/k/ @a\n/k/tmp\n", "/k/ @a\n/k/new\n", ""},
		{"overridden line", "n/f", "o/f>n/f", "/o/f @a\n* @b\n", "* @b\n", "overrode"},
		{"any depth", "src/made/f", "src/gen/f>src/made/f", "gen/ @a\n", "src/made/ @a\n", ""},
		{"the earlier repeat goes", "k/f", "", "/k/ @a\n/k/f @b\n/k/ @a\n", "/k/f @b\n/k/ @a\n", ""},
		{"missing space", "k/f", "", "/k/@o/a @b\n", "", "a space is missing before the owner @o/a"},
		{"missing pattern", "k/f", "", "@o/a\nx@y.org\n", "", "pattern before it is missing"},
		{"a deleted name with @", "k/f", "k/@o/a>", "/k/ @a\n/k/@o/a @b\n", "/k/ @a\n", "deleted"},
		{"misspelt", "k/f", "", "./k/f @a\n", "", "written as k/f"},
	} {
		c.run(t, gitHub)
	}
	for _, c := range []pruneCase{
		{"sections are apart", "n/f", "o/f>n/f", "[A] @a\n/o/f\n[B]\n/n/ @b\n", "[A] @a\n/n/f\n[B]\n/n/ @b\n", ""},
		{"exclusion follows", "k/new", "k/old>k/new", "!/k/old\n/k/ @a\n", "!/k/new\n/k/ @a\n", ""},
		{"folder without a slash", "k/f", "", "/k @a\n", "", "written as /k/"},
	} {
		c.run(t, gitLab)
	}
}

func TestPruneKeepsWhatHistoryCannotTell(t *testing.T) {
	file := parse(t, classify, team("a", "old", "seen"), treeOf("k"))
	shallow := func(func(string) bool) (owners.History, error) {
		return owners.History{Partial: true, Moves: []owners.Move{{From: "seen", Commit: "c0ffee"}}}, nil
	}
	equal(t, "kept", string(prune(t, file, shallow).Data), team("a", "old"))
	forced, err := file.Prune(shallow, owners.PruneOptions{Force: true})
	if err != nil {
		t.Fatal(err)
	}
	equal(t, "forced", string(forced.Data), team("a"))
}

func TestPruneKeepsAPathWithAnUnescapedSpace(t *testing.T) {
	file, _ := owners.Parse(gitLab, []byte("/my docs/ @a\n"), treeOf("my+docs/f"), owners.Options{})
	equal(t, "action", prune(t, file, moved("")).Changes[0].Action, owners.Kept)
}

func TestPruneRefusesAnUnsafeEdit(t *testing.T) {
	// As an entry, the file's new name would be a glob that takes b's file too.
	file := parse(t, classify, team("a", "k/old")+team("b", "k"), treeOf("k/*.c k/theirs.c"))
	if repair, err := file.Prune(moved("k/old>k/*.c"), owners.PruneOptions{}); err == nil || !strings.Contains(err.Error(), "k/theirs.c") {
		t.Errorf("got %+v, %v", repair, err)
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	before := "# 责任田\n" + team("算子@r", "ws/r/文档/ # 说明", "ws/r/gone # 删除", "ws/r/旧.h # 移动")
	after := "# 责任田\n" + team("算子@r", "ws/r/文档/ # 说明", "ws/r/新/名.h # 移动")
	in := func(e encoding.Encoding) func(string) string {
		return func(text string) string {
			encoded, err := e.NewEncoder().String(text)
			if err != nil {
				t.Fatal(err)
			}
			return encoded
		}
	}
	gbk := in(simplifiedchinese.GBK)
	replacing := func(pairs ...string) func(string) string { return strings.NewReplacer(pairs...).Replace }
	tree, history := treeOf("文档/a.md 新/名.h"), moved("gone> 旧.h>新/名.h")
	for name, save := range map[string]func(string) string{
		"CRLF":               replacing("\n", "\r\n"),
		"CR":                 replacing("\n", "\r"),
		"BOM":                in(unicode.UTF8BOM),
		"UTF-16LE":           in(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)),
		"UTF-16BE":           in(unicode.UTF16(unicode.BigEndian, unicode.UseBOM)),
		"GBK comments":       replacing("责任田", gbk("责任田"), "说明", gbk("说明"), "删除", gbk("删除"), "移动", gbk("移动")),
		"Latin-1 comments":   replacing("说明", "caf\xe9", "删除", "\xe9t\xe9", "移动", "\xff"),
		"GBK like a control": replacing("说明", "\xc2\x81\xd6\xd0", "删除", "\xef\xbf\xbf\xd6"),
		"line separator":     replacing("责任田", "one\u2028two"),
		"quotes":             replacing("- ws", `- "ws`, " # ", `" # `),
		"trailing spaces":    replacing("\n", " \t\n"),
		"dot and slashes":    replacing("ws/r/", "./ws//r/"),
		"backslashes":        replacing("ws/r/文档/", `ws\r\文档\`, "ws/r/gone", `ws\r\gone`),
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			file := parse(t, classify, save(before), tree)
			equal(t, "owners", file.TeamsOf("文档/a.md"), []string{"算子@r"})
			equal(t, "findings", brief(lint(t, file)), []string{"6 stale-entry error", "7 stale-entry error"})
			repair := prune(t, file, history)
			equal(t, "pruned", string(repair.Data), save(after))

			diff, err := repair.Diff(classify)
			if err != nil {
				t.Fatal(err)
			}
			r := gittest.New(t)
			r.Write(classify, save(before))
			r.Write("want", save(after))
			r.Write("patch", diff)
			r.Git("apply", "patch")
			equal(t, "patched", r.Git("hash-object", classify), r.Git("hash-object", "want"))
		})
	}
}
