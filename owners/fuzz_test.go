package owners_test

import (
	"bytes"
	"slices"
	"testing"

	"github.com/owners/owners/owners"
)

var (
	fuzzTree  = treeOf("k/a.c k/b.h m/1 n/2 q/x/3 文档/a+b")
	fuzzMoves = moved("o/1>m/1 o/2>n/2 p/x/3>q/x/3 gone>")
)

// survives reads, lints and prunes any bytes. Pruning may refuse, but what it writes must be settled.
func survives(t *testing.T, name string, data []byte) {
	t.Helper()
	file, problems := owners.Parse(name, data, fuzzTree, owners.Options{})
	if file == nil {
		if len(problems) == 0 || problems[0].Line < 1 {
			t.Fatalf("refused with %+v", problems)
		}
		return
	}
	lint(t, file)
	repair, err := file.Prune(fuzzMoves, owners.PruneOptions{})
	if err != nil {
		return
	}
	pruned, problems := owners.Parse(name, repair.Data, fuzzTree, owners.Options{})
	if pruned == nil {
		t.Fatalf("%q cannot be read: %+v", repair.Data, problems)
	}
	for _, unmoved := range []string{"k/a.c", "k/b.h", "文档/a b"} {
		if !slices.Equal(file.TeamsOf(unmoved), pruned.TeamsOf(unmoved)) {
			t.Errorf("%q gives %s other owners", repair.Data, unmoved)
		}
	}
	if again, err := pruned.Prune(fuzzMoves, owners.PruneOptions{}); err != nil || !bytes.Equal(again.Data, repair.Data) {
		t.Errorf("%q is not settled: %v", repair.Data, err)
	}
}

func FuzzCodeowners(f *testing.F) {
	f.Add([]byte("* @a\n/o/ @b # c\ngone\n/文档/a\\ b x@y.z\r\n**/x/* @o/t\n"))
	f.Add([]byte("^[A][2] @a\n/p/\n!/o/1\n[a]\n[a-k]/*.c @@owner\n\\#x @b"))
	f.Fuzz(func(t *testing.T, data []byte) {
		survives(t, gitHub, data)
		survives(t, gitLab, data)
	})
}

func FuzzEditor(f *testing.F) {
	f.Add([]byte(team("a@r", "ws/r/k", "ws/r/o/ # c", "'ws/r/gone'", "else", "llt:", `"ws/r/p"`)))
	f.Add([]byte("a: &t\r\n  src: {release: &l [&p gone, o/1,\r\n k], unrelease: [*p]}\r\nb: {<<: *t, llt: {f: *l}} # \xd6\xd0"))
	f.Fuzz(func(t *testing.T, data []byte) { survives(t, classify, data) })
}
