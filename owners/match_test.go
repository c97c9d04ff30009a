package owners_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/owners/owners/owners"
)

func ExampleFile_Owners() {
	file, _ := owners.Parse("classify_rule.yaml", []byte(`
norm@ops:
  src:
    release: [work/ops/norm/]
`), owners.Tree{Files: []string{"norm/rms.cpp"}}, owners.Options{})
	fmt.Println(file.Owners("norm/rms.cpp"))
	// Output: [{norm@ops 4 work/ops/norm/}]
}

func TestWhoOwns(t *testing.T) {
	// want holds FILE=TEAMS. The tree is those files.
	for _, c := range []struct{ name, file, text, want string }{
		{"a folder is not a string prefix", classify, team("a", "relu"), "relu/x=a relu6/x="},
		{"deeper wins", classify, team("a", "k/deep/") + team("b", "k"), "k/deep/x=a k/y=b"},
		{"deeper glob wins", classify, team("a", "k/*/op/") + team("b", "k/x"), "k/x/op/f=a k/x/g=b k/y/op="},
		{"literal over glob", classify, team("a", "k/*") + team("b", "k/x"), "k/x/f=b k/y/f=a k/z=a"},
		{"release over unrelease", classify, team("a", "unrelease:", "k", "j") + team("b", "k"), "k/f=b j/f=a"},
		{"ties share", classify, team("a", "k") + team("b", "k/"), "k/f=a,b"},
		{"an unrelease glob only marks", classify, team("a", "unrelease:", "k/**/*.h") + team("b", "k"), "k/x/f.h=b"},
		{"llt gives nothing", classify, team("a", "llt:", "k"), "k/f="},
		{"prefix", classify, team("a@r", "ws/r/k", "j") + team("b@r", "i"), "k/f=a@r j/f= i/f=b@r"},
		{"the prefix alone", classify, team("a@r", "ws/r/"), "k/f=a@r top=a@r"},
		{"a folder named as the repository", classify, team("a@r", "r/lib", "tests"), "r/lib/f=a@r tests/f=a@r"},
		{"a prefix and such a folder", classify, team("a@r", "r/r/lib", "r/tests"), "r/lib/f=a@r tests/f=a@r"},
		{"brackets in a name", classify, team("a", "'app/[id]/'"), "app/[id]/f=a"},
		{"braces", classify, team("a", "k/*.{c,h}"), "k/f.c=a k/f.h=a k/f.o="},
		{"a team written twice", classify, team("a", "k") + team("a", "j"), "k/f=a j/f=a"},
		{"merge key", classify, "a: &base\n  src: {release: [k]}\nb:\n  <<: *base\n", "k/f=a,b"},
		{"odd values", classify, "v: 1\na:\n  llt:\n    ut_check:true\n  src:\n    release:\n      x: null ##\n      y: k/\n", "k/f=a"},

		{"folder at any depth", gitHub, "gen/ @a", "src/gen/x.c=@a gen="},
		{"escaped space", gitHub, `/a\ b/ @a`, "a+b/f=@a"},
		{"no owner clears", gitHub, "/k/ @a\n/k/tmp", "k/tmp/x= k/y=@a"},
		{"direct children", gitHub, "* @a\nlib/* @b", "lib/x/y=@a lib/z=@b src/lib/z=@a"},
		{"an inner slash anchors", gitHub, "a/b @a", "a/b/c=@a x/a/b="},
		{"last wins", gitHub, "/k/deep/ @a\n/k/ @b x@y.org # @c", "k/deep/f=@b,x@y.org"},
		{"double star", gitHub, "**/logs @a\n/b/** @b\n/c/**/d @c", "x/logs/f=@a b/x/y=@b c/d=@c c/x/y/d=@c"},
		{"odd lines lose nothing", gitHub, "\ufeff/文档/ @a\n/v^2/ @a\n/ @a\n/" + strings.Repeat("x", 70_000) + " @a\n/k @b", "文档/f=@a v^2/f=@a k=@b"},
		{"no ranges or braces", gitHub, "/[id]/ @a\n/{a,b} @b", "[id]/f=@a i/f= {a,b}=@b a="},

		{"sections add up", gitLab, "[K]\n*.c @a\n[Q]\n*.c @b", "m.c=@a,@b"},
		{"sections ignore case", gitLab, "[K]\n*.c @a\n[Q]\n^[k][2]\n*.c @b", "m.c=@b"},
		{"default owners", gitLab, "[K] @a @g/s/t\n/k/\n/j/ @@maintainer", "k/f=@a,@g/s/t j/f=@@maintainer"},
		{"any depth", gitLab, "a/b @a\ndocs/* @b", "x/a/b=@a x/docs/f=@b docs/y/f="},
		{"a folder needs its slash", gitLab, "/dir @a", "dir/f="},
		{"exclusion in any order", gitLab, "!*.lock\n* @a\n[Q]\n/x.lock @b", "y.lock= x.lock=@b f=@a"},
		{"ranges and hash", gitLab, "/[a-c].c @a\n\\#f @b", "b.c=@a d.c= #f=@b"},
		{"a mention in a comment", gitLab, "/f @a # ask @b", "f=@a,@b"},
		{"text after a heading", gitLab, "* @all\n[Docs]: prose\n*.md @writers", "a.md=@all,@writers"},
		{"sections pick the dialect", "CODEOWNERS", "[K]\na/b @a", "x/a/b=@a"},
		{"so does GitLab's CI", "CODEOWNERS", "a/b @@maintainer", "x/a/b=@@maintainer .gitlab-ci.yml="},
		{"unless both hosts are set up", "CODEOWNERS", "a/b @a", "x/a/b= .gitlab-ci.yml= .github/f="},
		{"otherwise GitHub", "docs/CODEOWNERS", "a/b @a", "x/a/b="},
	} {
		t.Run(c.name, func(t *testing.T) {
			want, files := map[string]string{}, ""
			for pair := range strings.FieldsSeq(c.want) {
				name, teams, _ := strings.Cut(pair, "=")
				want[strings.ReplaceAll(name, "+", " ")], files = teams, files+" "+name
			}
			file := parse(t, c.file, c.text, treeOf(files))
			for name, teams := range want {
				equal(t, name, strings.Join(file.TeamsOf(name), ","), teams)
			}
		})
	}
}

func TestPrefixFromTheSettings(t *testing.T) {
	text := []byte(team("a@r", "ws/r/k") + team("b", "outer/j"))
	for prefix, want := range map[string][]string{"": {"a@r"}, "outer": {"b"}, ".": nil} {
		file, _ := owners.Parse(classify, text, treeOf("k/f j/f"), owners.Options{Prefix: prefix})
		equal(t, "prefix "+prefix, append(file.TeamsOf("k/f"), file.TeamsOf("j/f")...), want)
	}
}

func TestCommitters(t *testing.T) {
	file := parse(t, classify, "a: {commiter: ann}\nb: {committer: [bo, cy]}\nc: {commiter: ''}\n", owners.Tree{})
	equal(t, "teams", file.Teams(), []string{"a", "b", "c"})
	equal(t, "people", [][]string{file.Committers("a"), file.Committers("b"), file.Committers("c")}, [][]string{{"ann"}, {"bo", "cy"}, nil})
}
