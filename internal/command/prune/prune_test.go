//go:build unix

package prune_test

import (
	"os"
	"strings"
	"syscall"
	"testing"

	"github.com/owners/owners/gitscan"
	"github.com/owners/owners/internal/command/prune"
	"github.com/owners/owners/internal/repo/ownership"
	"github.com/owners/owners/internal/testkit/gittest"
	"github.com/owners/owners/internal/testkit/must"
)

// owned commits a folder that @a owns.
func owned(t *testing.T) *gittest.Repo {
	t.Helper()
	r := gittest.New(t)
	for name, content := range map[string]string{"CODEOWNERS": "/old/ @a\n", ".gitignore": "*.o\n", "old/code": "the code\n", "old/make": "all\n", "else/make": "all\n"} {
		r.Write(name, content)
	}
	r.Commit("start")
	return r
}

// prunesTo returns the reasons.
func prunesTo(t *testing.T, r *gittest.Repo, want string) (reasons string) {
	t.Helper()
	repo := must.Get(gitscan.Open(r.Dir))
	defer repo.Close()
	for _, change := range must.Get(prune.Run(t.Context(), must.Get(ownership.Open(repo, "")), prune.Request{})).Changes {
		reasons += change.Reason + " [" + change.Commit + "]\n"
	}
	if got := string(must.Get(os.ReadFile(r.Path("CODEOWNERS")))); got != want {
		t.Errorf("got %q, want %q, because: %s", got, want, reasons)
	}
	return reasons
}

func TestAPathOnDiskIsNotDead(t *testing.T) {
	t.Parallel()
	r := owned(t)
	r.Write("added/f", "not staged")
	r.Write("deep/gen/f", "not staged")
	r.Write("built/f.o", "ignored")
	must.Do(t, os.MkdirAll(r.Path("empty/too"), 0o777))
	r.Write("CODEOWNERS", "/added/ @a\ngen/ @a\n/built/ @a\n/empty/ @a\n")
	prunesTo(t, r, "/added/ @a\ngen/ @a\n/built/ @a\n")
}

func TestAnUnstagedMoveIsFollowed(t *testing.T) {
	t.Parallel()
	r := owned(t)
	must.Do(t, os.Rename(r.Path("old"), r.Path("new")))
	r.Write("old/code.o", "left over")
	prunesTo(t, r, "/new/ @a\n")
	prunesTo(t, r, "/new/ @a\n")
}

func TestWithoutGitAnUnstagedMoveKeepsItsEntry(t *testing.T) {
	r := owned(t)
	must.Do(t, os.Rename(r.Path("old"), r.Path("new")))
	t.Setenv("PATH", "")
	prunesTo(t, r, "/old/ @a\n")
}

func TestBoilerplateAloneIsNoMove(t *testing.T) {
	t.Parallel()
	r := owned(t)
	r.Remove("old")
	r.Write("unrelated/make", "all\n")
	r.Write("unrelated/code", "something different\n")
	r.Commit("one goes, one comes")
	prunesTo(t, r, "")
}

func TestTheDeletingCommitIsCited(t *testing.T) {
	t.Parallel()
	r := owned(t)
	r.Move("old", "new")
	r.Commit("move")
	r.Remove("new")
	deleting := r.Commit("delete")
	if reasons := prunesTo(t, r, ""); !strings.Contains(reasons, "deleted in "+deleting[:9]) || !strings.Contains(reasons, deleting) {
		t.Errorf("want %s cited: %s", deleting, reasons)
	}
}

func TestTheFileKeepsItsUserAndGroup(t *testing.T) {
	t.Parallel()
	r := owned(t)
	r.Move("old", "new")
	const user, group = 1234, 5678
	if os.Chown(r.Path("CODEOWNERS"), user, group) != nil {
		t.Skip("only root can give a file away")
	}
	prunesTo(t, r, "/new/ @a\n")
	if stat := must.Get(os.Stat(r.Path("CODEOWNERS"))).Sys().(*syscall.Stat_t); stat.Uid != user || stat.Gid != group {
		t.Errorf("the file is %d:%d's", stat.Uid, stat.Gid)
	}
}
