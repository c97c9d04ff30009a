package owners_test

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/bmatcuk/doublestar/v4"
	"gopkg.in/yaml.v3"
	"pgregory.net/rapid"

	"github.com/owners/owners/owners"
)

// TestMain fixes rapid's seed, so that a failure can be repeated. -rapid.seed and -rapid.checks override it.
func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "500", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}

// scene is a small repository before and after a reorganisation.
type scene struct {
	before, after []string
	// went maps each file that left to its new path, or to "".
	went map[string]string
}

var folders = rapid.SampledFrom([]string{"a", "a/x", "a/x/y", "a/z", "b", "b/x", "c d"})

func drawScene(t *rapid.T) scene {
	s := scene{went: map[string]string{}}
	for i := range rapid.IntRange(1, 10).Draw(t, "files") {
		s.before = append(s.before, fmt.Sprintf("%s/%d.%c", folders.Draw(t, "folder"), i, "ch"[i%2]))
	}
	targets := rapid.OneOf(folders, rapid.SampledFrom([]string{"n", "n/x", "a/n"}))
	from, to := folders.Draw(t, "moved folder"), targets.Draw(t, "to")
	for _, file := range s.before {
		now := file
		switch rest, inside := strings.CutPrefix(file, from+"/"); rapid.IntRange(0, 6).Draw(t, "fate") {
		case 5:
			now = ""
		case 6:
			now = targets.Draw(t, "file to") + "/" + path.Base(file)
		default:
			if inside {
				now = to + "/" + rest
			}
		}
		if now != file {
			s.went[file] = now
		}
		if now != "" {
			s.after = append(s.after, now)
		}
	}
	slices.Sort(s.before)
	slices.Sort(s.after)
	return s
}

func (s scene) trace(wanted func(string) bool) (history owners.History, _ error) {
	for _, from := range slices.Sorted(maps.Keys(s.went)) {
		if wanted(from) {
			history.Moves = append(history.Moves, owners.Move{From: from, To: s.went[from], Commit: "c0ffee"})
		}
	}
	return history, nil
}

func (s scene) entries() *rapid.Generator[string] {
	return rapid.OneOf(rapid.SampledFrom(s.before), folders, rapid.Map(folders, func(f string) string { return f + "/" }),
		rapid.SampledFrom([]string{"never", "a/*/", "a/*.c", "b/**/*.h", "a/{x,z}", "a/**"}))
}

// drawClassifyRule writes teams in a mix of block lists, flow lists, quotes, comments and aliases.
func drawClassifyRule(t *rapid.T, s scene) string {
	text, anchors := "# head\n", 0
	for i := range rapid.IntRange(1, 3).Draw(t, "teams") {
		text += fmt.Sprintf("t%d:\n  src:\n", i)
		for _, key := range []string{"    release:", "    unrelease:", "  llt:\n    filter:"} {
			if anchors > 0 && rapid.IntRange(0, 9).Draw(t, "alias") == 9 {
				text += fmt.Sprintf("%s *l%d\n", key, rapid.IntRange(0, anchors-1).Draw(t, "anchor"))
				continue
			}
			var items []string
			for _, entry := range rapid.SliceOfN(s.entries(), 0, 4).Draw(t, "entries") {
				if strings.Contains(entry, "{") || rapid.Bool().Draw(t, "quoted") {
					entry = "'" + entry + "'"
				}
				items = append(items, entry)
			}
			text += fmt.Sprintf("%s &l%d", key, anchors)
			anchors++
			if between := rapid.SampledFrom([]string{"", "", ", ", ", # c\n      ", "\n      , "}).Draw(t, "layout"); between != "" {
				text += " [" + strings.Join(items, between) + "]\n"
				continue
			}
			text += "\n      # kept\n"
			for _, item := range items {
				text += "      - " + item + " # c\n"
			}
		}
	}
	if rapid.Bool().Draw(t, "no final newline") {
		text = strings.TrimSuffix(text, "\n")
	}
	return strings.ReplaceAll(text, "\n", rapid.SampledFrom([]string{"\n", "\r\n"}).Draw(t, "line break"))
}

// plainOwners is a second reading of classify_rule.yaml, straight from its description.
func plainOwners(t *rapid.T, text, file string) []string {
	var teams map[string]struct{ Src map[string][]string }
	if err := yaml.Unmarshal([]byte(text), &teams); err != nil {
		t.Fatalf("%v in\n%s", err, text)
	}
	best, found := 0, map[string]bool{}
	for name, team := range teams {
		for kind, entries := range team.Src {
			for _, entry := range entries {
				pattern, isGlob := strings.TrimSuffix(entry, "/"), strings.ContainsAny(entry, "*{")
				matches := pattern == entry && doublestar.MatchUnvalidated(pattern, file) || doublestar.MatchUnvalidated(pattern+"/**/*", file)
				if !matches || isGlob && kind == "unrelease" {
					continue
				}
				score := 4*len(strings.Split(pattern, "/")) + map[bool]int{false: 2}[isGlob] + map[string]int{"release": 1}[kind]
				if score > best {
					best, found = score, map[string]bool{}
				}
				if score == best {
					found[name] = true
				}
			}
		}
	}
	return slices.Sorted(maps.Keys(found))
}

// checkPrune holds pruning to its promises, with ownersOf as the judge.
func checkPrune(t *rapid.T, s scene, name, text string, ownersOf func(text, file string) []string) {
	tree := owners.Tree{Files: s.after}
	repair := prune(t, parse(t, name, text, tree), s.trace)
	pruned := string(repair.Data)
	t.Logf("%v\n%s\n----\n%s", s.went, text, pruned)
	cameFrom := map[string]string{}
	for from, to := range s.went {
		cameFrom[to] = from
	}
	for _, file := range s.after {
		was, is := ownersOf(text, file), ownersOf(pruned, file)
		if len(was) == 0 || slices.Equal(was, is) {
			continue
		}
		if cameFrom[file] == "" {
			t.Fatalf("%s did not move, but went from %v to %v", file, was, is)
		}
		rightful := append(ownersOf(text, cameFrom[file]), was...)
		if len(is) == 0 && name == classify || slices.ContainsFunc(is, func(team string) bool { return !slices.Contains(rightful, team) }) {
			t.Fatalf("%s went to %v, not back to %v", file, is, rightful)
		}
	}
	for _, comment := range []string{"# head", "# kept"} {
		equal(t, comment, strings.Count(pruned, comment), strings.Count(text, comment))
	}
	again := prune(t, parse(t, name, pruned, tree), s.trace)
	equal(t, "second run", string(again.Data), pruned)
	for _, change := range again.Changes {
		if !strings.ContainsAny(change.Entry, "*{") && !strings.Contains(change.Reason, "by hand") {
			t.Fatalf("%+v is left", change)
		}
	}
}

func TestMatchingAgreesWithAPlainReading(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		s := drawScene(t)
		text := drawClassifyRule(t, s)
		file := parse(t, classify, text, owners.Tree{Files: s.before})
		for _, name := range s.before {
			equal(t, name, file.TeamsOf(name), plainOwners(t, text, name))
		}
	})
}

func TestPruningIsSafe(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		s := drawScene(t)
		checkPrune(t, s, classify, drawClassifyRule(t, s), func(text, file string) []string { return plainOwners(t, text, file) })
	})
}

func TestPruningCodeownersIsSafe(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		s, name, text := drawScene(t), rapid.SampledFrom([]string{gitHub, gitLab}).Draw(t, "host"), "# head\n"
		for _, entry := range rapid.SliceOfN(s.entries(), 1, 8).Draw(t, "entries") {
			if name == gitLab {
				text += rapid.SampledFrom([]string{"", "", "", "[A] @d\n", "[B]\n", "!"}).Draw(t, "lead")
				if path.Ext(entry) == "" {
					entry = strings.TrimSuffix(entry, "/") + "/"
				}
			}
			text += "/" + strings.ReplaceAll(entry, " ", `\ `) + rapid.SampledFrom([]string{" @a", " @b", " @a @c", ""}).Draw(t, "owners") + "\n"
		}
		checkPrune(t, s, name, text, func(text, file string) []string { return parse(t, name, text, owners.Tree{}).TeamsOf(file) })
	})
}

func TestExportGivesEveryFileTheSameOwners(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		s := drawScene(t)
		text, tree := drawClassifyRule(t, s), treeOf(strings.ReplaceAll(strings.Join(s.before, "\n"), " ", "+")+" a/[x]/#1.c a/*.c")
		tree.Files = slices.DeleteFunc(tree.Files, func(file string) bool { return strings.Contains(text, file) && strings.Contains(file, "*") })
		exported, err := parse(t, classify, text, tree).Export(func(team string) []string { return []string{"@" + team} })
		if err != nil {
			t.Fatalf("%v", err)
		}
		for _, host := range []string{gitHub, gitLab} {
			read := parse(t, host, string(exported), tree)
			for _, file := range tree.Files {
				equal(t, host+" "+file, strings.ReplaceAll(strings.Join(read.TeamsOf(file), " "), "@", ""), strings.Join(plainOwners(t, text, file), " "))
			}
		}
	})
}
