//go:build mutation

package main

import (
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"gopkg.in/yaml.v3"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/result"
	"github.com/owners/owners/internal/testkit/must"
)

// operators are applied wherever they match, so that nobody picks the mutants.
var operators = []struct {
	kind        string
	pattern     *regexp.Regexp
	replacement string
}{
	{"off by one", regexp.MustCompile(` < `), " <= "},
	{"off by one", regexp.MustCompile(` > `), " >= "},
	{"off by one", regexp.MustCompile(` ([<>])= `), " $1 "},
	{"off by one", regexp.MustCompile(` = 0;`), " = 1;"},
	{"wrong operator", regexp.MustCompile(` \+ `), " - "},
	{"wrong operator", regexp.MustCompile(` - `), " + "},
	{"wrong operator", regexp.MustCompile(` \+= `), " = "},
	{"wrong operator", regexp.MustCompile(` && `), " || "},
	{"wrong stride", regexp.MustCompile(` \* ([a-zA-Z_][\w.]*)([ ,;)\]])`), " * ($1 + 1)$2"},
	{"dropped step", regexp.MustCompile(`^\s*[\w.:]*(?i:free|enque|sync|wait|barrier|pre|post|flush|close)\w*(<.*>)?\(.*\);`), ""},
}

type mutant struct {
	kind, file, source string
	// name is the file and the mutated line's text, which survive edits elsewhere.
	name string
}

func mutantsOf(file, source string) []mutant {
	var mutants []mutant
	lines := strings.Split(source, "\n")
	for i, line := range lines {
		code, _, _ := strings.Cut(line, "//")
		for _, operator := range operators {
			for _, match := range operator.pattern.FindAllStringSubmatchIndex(code, -1) {
				mutated := code[:match[0]] + string(operator.pattern.ExpandString(nil, operator.replacement, code, match)) + code[match[1]:]
				shown := strings.TrimSpace(mutated)
				if shown == "" {
					shown = "without " + strings.TrimSpace(code)
				}
				mutants = append(mutants, mutant{
					kind: operator.kind, file: file, name: path.Base(file) + ": " + shown,
					source: strings.Join(slices.Concat(lines[:i], []string{mutated}, lines[i+1:]), "\n"),
				})
			}
		}
	}
	return mutants
}

func TestMutantsAreBlockedAndCommentsAreNot(t *testing.T) {
	listed, err := os.ReadFile(filepath.Join("..", "..", "testdata", "equivalent_mutants.yaml"))
	must.Do(t, err)
	var equivalent map[string]string
	must.Do(t, yaml.Unmarshal(listed, &equivalent))

	var blocked, missed, harmless, uncompilable, comments int
	sources := bundledRepository(t)
	for _, file := range slices.Sorted(maps.Keys(sources)) {
		source := sources[file]
		for _, commented := range []string{"// A note.\n\n" + source, strings.ReplaceAll(source, ";\n", ";  // A note.\n// Another.\n")} {
			if comments++; gateEdit(t, file, commented).Verdict != result.Pass {
				t.Errorf("a comment in %s was blocked", file)
			}
		}
		for _, m := range mutantsOf(file, source) {
			switch r := gateEdit(t, m.file, m.source); {
			case slices.ContainsFunc(r.Findings, func(f finding.Finding) bool { return f.Rule == finding.Build }):
				uncompilable++
			case r.Verdict == result.Fail:
				blocked++
			case equivalent[m.name] != "":
				harmless++
			default:
				missed++
				t.Logf("missed (%s) %q", m.kind, m.name)
			}
		}
	}
	fmt.Printf("blocked %d of %d mutants that change behaviour; %d more are equivalent and %d do not compile; %d comment-only edits\n",
		blocked, blocked+missed, harmless, uncompilable, comments)
	if blocked+missed < 40 || 100*blocked < 95*(blocked+missed) {
		t.Error("want at least 95% of at least 40")
	}
}
