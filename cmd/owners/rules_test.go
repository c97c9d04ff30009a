package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/owners/owners/finding"
)

var fencedBlock = regexp.MustCompile("(?ms)^```(\\w+)\n(.*?)^```$")

// TestRuleExamples makes a script of each example in docs/rules.md: it commits the files that the
// page starts from, applies the example's diff, and looks for the lines that the page shows.
func TestRuleExamples(t *testing.T) {
	page, err := os.ReadFile(filepath.Join("..", "..", "docs", "rules.md"))
	if err != nil {
		t.Fatal(err)
	}
	sections := map[string]string{}
	for _, section := range strings.Split(string(page), "\n## ")[1:] {
		title, body, _ := strings.Cut(section, "\n")
		sections[title] = body
	}
	var files string
	for _, block := range fencedBlock.FindAllStringSubmatch(sections["The examples' repository"], -1) {
		files += block[2]
	}
	dir := t.TempDir()
	for _, rule := range finding.Rules() {
		section := sections[string(rule)]
		if opening := fmt.Sprintf("%s Default: %s", rule.Summary(), rule.Severity()); !strings.Contains(section, opening) {
			t.Errorf("the section on %s must say %q", rule, opening)
		}
		script := scriptOf(section)
		if !strings.Contains(script, regexp.QuoteMeta("["+string(rule)+"]")) {
			t.Errorf("no example shows a finding of %s", rule)
		}
		if err := os.WriteFile(filepath.Join(dir, string(rule)+".txtar"), []byte(script+files), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	runScripts(t, dir)
}

func scriptOf(section string) string {
	script := "commit base\n"
	for _, block := range fencedBlock.FindAllStringSubmatch(section, -1) {
		if block[1] == "diff" {
			script += editsOf(block[2])
		} else {
			script += transcriptOf(block[2])
		}
	}
	return script
}

// editsOf reads hunks that each start with "--- FILE".
func editsOf(diff string) (script string) {
	for _, hunk := range strings.Split("\n"+strings.TrimSuffix(diff, "\n"), "\n--- ")[1:] {
		lines := strings.Split(hunk, "\n")
		var before, after string
		for _, line := range lines[1:] {
			if line[0] != '+' {
				before += line[1:] + `\n`
			}
			if line[0] != '-' {
				after += line[1:] + `\n`
			}
		}
		needs := map[string]string{".cpp": "cxx", ".cu": "clang", ".hip": "clang"}[filepath.Ext(lines[0])]
		script += fmt.Sprintf("require %s\nreplace %s %s %s\n", needs, lines[0], quoted(before), quoted(after))
	}
	return script
}

// transcriptOf runs each "$ " line. A transcript that shows an error must end with status 1, and
// "…" in a line of output stands for any text.
func transcriptOf(transcript string) (script string) {
	for line := range strings.Lines(transcript) {
		line = strings.TrimSpace(line)
		command, isCommand := strings.CutPrefix(line, "$ ")
		switch {
		case !isCommand:
			script += "stdout " + quoted(`^\s*`+strings.ReplaceAll(regexp.QuoteMeta(line), "…", ".*")+"$") + "\n"
		case strings.HasPrefix(command, "owners ") && strings.Contains(transcript, ": error: "):
			script += "status 1 " + command + "\n"
		default:
			script += "exec sh -c " + quoted(command) + "\n"
		}
	}
	return script
}

func quoted(word string) string { return "'" + strings.ReplaceAll(word, "'", "''") + "'" }
