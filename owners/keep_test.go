package owners_test

import (
	"strings"
	"testing"

	"github.com/owners/owners/owners"
)

func TestPruningForOneTeam(t *testing.T) {
	for name, c := range map[string]struct {
		file, text, files, moves string
		options                  owners.PruneOptions
		want                     string
	}{
		"other teams' entries stay": {
			classify, team("a", "gone", "x", "x") + team("b", "lost", "y", "y"), "x y", "gone> lost>",
			owners.PruneOptions{Team: "a"}, team("a", "x") + team("b", "lost", "y", "y"),
		},
		"a folder does not take what another team will reclaim": {
			classify, team("a", "old/") + team("b", "old/b.h"), "new/a.h new/b.h", "old/a.h>new/a.h old/b.h>new/b.h",
			owners.PruneOptions{Team: "a"}, team("a", "new/a.h") + team("b", "old/b.h"),
		},
		"the second owner of a line": {
			gitHub, "/gone @a @b\n/lost @a\n", "x", "gone> lost>", owners.PruneOptions{Team: "@b"}, "/lost @a\n",
		},
		"one file is kept and one handed over": {
			classify, team("a", "a/1.h", "a/2.h") + team("b", "b/"), "b/1.h b/2.h", "a/1.h>b/1.h a/2.h>b/2.h",
			owners.PruneOptions{Keep: []string{"b/1.h"}}, team("a", "b/1.h") + team("b", "b/"),
		},
		"a folder is kept, by its old name": {
			classify, team("a", "a/") + team("b", "b/"), "b/a/1.h b/a/2.h b/3.h", "a/1.h>b/a/1.h a/2.h>b/a/2.h",
			owners.PruneOptions{Keep: []string{"a"}}, team("a", "b/a/") + team("b", "b/"),
		},
		"a line that is kept moves below its rival": {
			gitHub, "/a/ @a # mine\r\n/b/ @b", "b/a/1.h b/a/2.h b/3.h", "a/1.h>b/a/1.h a/2.h>b/a/2.h",
			owners.PruneOptions{Keep: []string{"."}}, "/b/ @b\r\n/b/a/ @a # mine",
		},
		"a line that wins stays in place": {
			gitLab, "/b/ @b\n/a/1.h @a\n/c @c\n", "b/1.h c", "a/1.h>b/1.h",
			owners.PruneOptions{Keep: []string{"b/*.h"}}, "/b/ @b\n/b/1.h @a\n/c @c\n",
		},
	} {
		repair, err := parse(t, c.file, c.text, treeOf(c.files)).Prune(moved(c.moves), c.options)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		equal(t, name, string(repair.Data), c.want)
	}
}

func TestWhatCannotBeKeptIsRefused(t *testing.T) {
	file := parse(t, classify, team("a", "a/1.h", "a/2.h")+team("b", "b/", "b/2.h"), treeOf("b/1.h b/2.h"))
	for want, options := range map[string]owners.PruneOptions{
		"no file there has moved": {Keep: []string{"b/l.h"}},
		"cannot keep b/1.h":       {Keep: []string{"b/1.h"}, Team: "b"},
		"b lists that very file":  {Keep: []string{"b"}},
		"its teams are a, b":      {Team: "c"},
	} {
		if _, err := file.Prune(moved("a/1.h>b/1.h a/2.h>b/2.h"), options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: got %v, want %q", options, err, want)
		}
	}
}
