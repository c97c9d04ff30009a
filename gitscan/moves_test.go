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
	second := r.Commit("second")
	r.Git("merge", "-q", "-m", "merge", "side")

	want := map[string]gitscan.Move{
		"old/twice":   {From: "old/twice", To: "new/renamed", Commit: first},
		"old/deleted": {From: "old/deleted", Commit: first},
		"old/later":   {From: "old/later", Commit: first, Via: "mid/later", DeletedIn: second},
		"old/a/empty": {From: "old/a/empty", To: "new/a/empty", Commit: first, Boilerplate: true},
		"old/b/empty": {From: "old/b/empty", To: "new/b/empty", Commit: first, Boilerplate: true},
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

func TestALicenceHeaderMakesNoMove(t *testing.T) {
	t.Parallel()
	r := gittest.New(t)
	terms := strings.TrimSpace("Copyright (c) Example\n" + prose("the terms"))
	headers := map[string]string{
		"h": "/*\n" + terms + "\n*/\n", "cc": "// " + strings.ReplaceAll(terms, "\n", "\r\n// ") + "\r\n",
		"py": "#!/bin/python\n# " + strings.ReplaceAll(terms, "\n", "\n# ") + "\n\n", "md": "\ufeff<!-- " + terms + " -->\n",
	}
	for kind, header := range headers {
		r.Write("old/gone."+kind, header+"norm tiling of "+kind+"\n")
	}
	r.Write("old/kept.h", headers["h"]+"#include <a>\n#include <b>\n#include <c>\n")
	r.Write("old/.keep", "")
	r.Write("old/reworked.h", headers["h"]+prose("it"))
	r.Commit("start")
	r.Remove("old")
	for kind, header := range headers {
		r.Write("new/gone."+kind, header+"a password check in "+kind+"\n")
	}
	r.Write("new/renamed.h", "// Under another licence.\n#include <a>\n#include <b>\n")
	r.Write("new/__init__.py", "")
	r.Write("new/much.h", headers["h"]+drifted("it", 22))
	r.Commit("replace")
	got, _ := movesFromOld(t, r, gitscan.Commit{})
	for name, move := range got {
		equal(t, name, move.To, map[string]string{"old/kept.h": "new/renamed.h", "old/reworked.h": "new/much.h"}[name])
	}
	equal(t, "departures", len(got), 7)
}

// folderOfLookalikes commits n folders with one equal and one nearly equal file each, and then moves them.
func folderOfLookalikes(tb testing.TB, n int) *gitscan.Tree {
	tb.Helper()
	r := gittest.New(tb)
	for _, folder := range []string{"old", "new"} {
		r.Remove("old")
		for i := range n {
			r.Write(fmt.Sprintf("%s/k%d/equal", folder, i), prose("all"))
			r.Write(fmt.Sprintf("%s/k%d/edited", folder, i), fmt.Sprint(prose("all"), folder, i))
		}
		r.Commit(folder)
	}
	return must.Get(open(tb, r.Dir).TreeOf("HEAD"))
}

func TestLookalikesKeepTheirPlaces(t *testing.T) {
	t.Parallel()
	moves, _, err := folderOfLookalikes(t, 40).Moves(func(string) bool { return true }, gitscan.Commit{})
	must.Do(t, err)
	for _, move := range moves {
		equal(t, move.From, move.To, strings.Replace(move.From, "old", "new", 1))
	}
	equal(t, "moves", len(moves), 80)
}

func BenchmarkMovesOfLookalikes(b *testing.B) {
	for _, n := range []int{1000, 4000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			tree := folderOfLookalikes(b, n)
			for b.Loop() {
				_, _, err := tree.Moves(func(string) bool { return true }, gitscan.Commit{})
				must.Do(b, err)
			}
		})
	}
}
