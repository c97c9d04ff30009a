package gitscan_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/owners/owners/gitscan"
	"github.com/owners/owners/internal/testkit/gittest"
	"github.com/owners/owners/internal/testkit/must"
)

func movesFromOld(t *testing.T, r *gittest.Repo, since gitscan.Commit) (map[string]gitscan.Move, bool) {
	t.Helper()
	moves, partial, err := must.Get(open(t, r.Dir).WorkTree()).Moves(func(name string) bool { return strings.HasPrefix(name, "old/") }, since)
	if err != nil {
		t.Fatal(err)
	}
	byOrigin := map[string]gitscan.Move{}
	for _, move := range moves {
		byOrigin[move.From] = move
	}
	return byOrigin, partial
}

// drifted is prose of which the first lines have been rewritten.
func drifted(topic string, lines int) string {
	return strings.Replace(prose(topic), " about ", " regarding ", lines)
}

func TestMoves(t *testing.T) {
	t.Parallel()
	r := gittest.New(t)
	for _, name := range []string{"twice", "deleted", "branch", "back", "staged", "later"} {
		r.Write("old/"+name, prose(name))
	}
	r.Write("old/a/empty", "")
	r.Write("old/b/empty", "")
	r.Write("experimental/deleted", prose("deleted"))
	r.Commit("start")

	r.Remove("old/twice")
	r.Write("mid/twice", drifted("twice", 14))
	r.Remove("old/deleted")
	r.Write("new/deleted", prose("something else"))
	r.Move("old/back", "away")
	r.Move("old/later", "mid/later")
	r.Move("old/a", "new/a")
	r.Move("old/b", "new/b")
	first := r.Commit("first")

	r.Git("checkout", "-qb", "side")
	r.Move("old/branch", "new/branch")
	onSide := r.Commit("move on a branch")
	r.Write("new/branch", prose("rewritten"))
	r.Commit("rewrite on the branch")
	r.Git("checkout", "-q", "main")
	r.Remove("mid")
	r.Write("new/renamed", drifted("twice", 28))
	r.Move("away", "old/back")
	r.Commit("second")
	r.Git("merge", "-q", "-m", "merge", "side")

	want := map[string]gitscan.Move{
		"old/twice":   {From: "old/twice", To: "new/renamed", Commit: first},
		"old/deleted": {From: "old/deleted", Commit: first},
		"old/later":   {From: "old/later", Commit: first},
		"old/a/empty": {From: "old/a/empty", To: "new/a/empty", Commit: first},
		"old/b/empty": {From: "old/b/empty", To: "new/b/empty", Commit: first},
		"old/branch":  {From: "old/branch", To: "new/branch", Commit: onSide},
	}
	for _, filter := range []string{"--filter=blob:none", "--filter=tree:0"} {
		got, _ := movesFromOld(t, r.Clone(filter), gitscan.Commit{})
		equal(t, filter, got, want)
	}
	got, partial := movesFromOld(t, r.Clone("--depth=1"), gitscan.Commit{})
	equal(t, "shallow", []any{len(got), partial}, []any{0, true})

	r.Move("old/staged", "new/staged")
	r.Write("new/staged", drifted("staged", 5))
	want["old/staged"] = gitscan.Move{From: "old/staged", To: "new/staged"}
	got, partial = movesFromOld(t, r, gitscan.Commit{})
	equal(t, "all history", []any{got, partial}, []any{want, false})
	got, _ = movesFromOld(t, r, gitscan.Commit{Hash: first})
	equal(t, "since", got, map[string]gitscan.Move{"old/branch": want["old/branch"], "old/staged": want["old/staged"]})
}

func TestRivalRenamesAgreeWithGit(t *testing.T) {
	t.Parallel()
	r := gittest.New(t)
	for i := range 8 {
		r.Write(fmt.Sprintf("old/%d", i), drifted("all", 5*i)+prose(fmt.Sprint(i))[:40*i])
	}
	r.Commit("similar files")
	r.Remove("old")
	for i := range 5 {
		r.Write(fmt.Sprintf("new/n%d", i), drifted("all", 7*i+1)+prose(fmt.Sprint(i + 1))[:50*i])
	}
	r.Commit("fewer similar files")
	got, _ := movesFromOld(t, r, gitscan.Commit{})
	for line := range strings.Lines(r.Git("diff", "-M", "--name-status", "--diff-filter=RD", "HEAD^", "HEAD")) {
		fields := append(strings.Fields(line), "")
		equal(t, fields[1], got[fields[1]].To, fields[2])
	}
	equal(t, "departures", len(got), 8)
}

func TestMissingContentIsUnknownNotDeleted(t *testing.T) {
	t.Parallel()
	source := gittest.New(t)
	source.Write("old/f", prose("f"))
	source.Commit("start")
	source.Remove("old")
	source.Write("new/f", drifted("f", 3))
	commit := source.Commit("move")
	r := source.Clone("--filter=blob:none")
	source.Remove(".git")
	got, _ := movesFromOld(t, r, gitscan.Commit{})
	equal(t, "move", got["old/f"], gitscan.Move{From: "old/f", Commit: commit, Unknown: true})
}

func TestOnlyOneOfTwoCopiesMoves(t *testing.T) {
	t.Parallel()
	r := gittest.New(t)
	r.Write("old/host/tiling.h", prose("tiling"))
	r.Write("old/kernel/tiling.h", prose("tiling"))
	r.Commit("copies")
	r.Remove("old/host")
	r.Move("old/kernel/tiling.h", "old/kernel/struct.h")
	r.Commit("one copy")
	got, _ := movesFromOld(t, r, gitscan.Commit{})
	for line := range strings.Lines(r.Git("diff", "-M", "--name-status", "HEAD^", "HEAD")) {
		fields := append(strings.Fields(line), "")
		equal(t, fields[1], got[fields[1]].To, fields[2])
	}
}
