package yamldoc_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/owners/owners/internal/base/yamldoc"
)

func aliasBomb() string {
	text := "l0: &l0 [x, x]\n"
	for i := 1; i < 50; i++ {
		text += fmt.Sprintf("l%d: &l%[1]d [*l%d, *l%[2]d]\n", i, i-1)
	}
	return text
}

var overLimit = map[string]struct{ text, says string }{
	"size":         {strings.Repeat("- x\n", 2<<20+1), "8 MiB"},
	"nesting":      {strings.Repeat("[", 66) + strings.Repeat("]", 66), "64 levels"},
	"deep nesting": {strings.Repeat("[", 1<<20), "64 levels"},
	"deep blocks":  {strings.Repeat("- ", 1<<20), "64 levels"},
	"alias bomb":   {aliasBomb(), "aliases expand"},
	"alias cycle":  {"a: &a [*a]", "64 levels"},
}

func TestLimits(t *testing.T) {
	for name, c := range overLimit {
		if root, problems := yamldoc.Parse("f", []byte(c.text)); root != nil || len(problems) != 1 || !strings.Contains(problems[0].Message, c.says) {
			t.Errorf("%s: got %+v", name, problems)
		}
	}
}

func BenchmarkRefusal(b *testing.B) {
	for name, c := range overLimit {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				yamldoc.Parse("f", []byte(c.text))
			}
		})
	}
}

func TestTheLineOfAMistake(t *testing.T) {
	for text, line := range map[string]int{
		"a:\n  b: 1\n  c: 2\n d: 3\ne: 4\n": 4,
		"a: 1\nb: \"open\nc: 2\n":           2,
		"a: 1\nb: *nowhere\nc: 2\n":         2,
		"a: 1\nb: \x07\n":                   2,
		"a: 1\nb:\n  c：2\n":                 3,
		"a: 1 # \xd6\xd0\nname: caf\xe9\n":  2,
		"a\x00:\x00":                        1,
	} {
		if _, problems := yamldoc.Parse("f", []byte(text)); len(problems) != 1 || problems[0].Line != line {
			t.Errorf("%q: want line %d, got %+v", text, line, problems)
		}
	}
}

func TestValidLookalikes(t *testing.T) {
	for _, text := range []string{"", "# nothing\n", "a: 1 # caf\xe9\n", "a: \ufffd\n", "---\na: 1\n---\n", "reason: 原因：旧\n", "run: |\n  make\n  \tindented\n  注意：\n", "- 说明：一.md\n"} {
		if _, problems := yamldoc.Parse("f", []byte(text)); problems != nil {
			t.Errorf("%q: %+v", text, problems)
		}
	}
}
