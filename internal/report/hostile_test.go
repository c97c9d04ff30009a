package report_test

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	markdownhtml "github.com/yuin/goldmark/renderer/html"
	"golang.org/x/net/html"
	"pgregory.net/rapid"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/internal/report"
	"github.com/owners/owners/internal/report/teams"
	"github.com/owners/owners/internal/result"
)

var formats = []report.Format{report.Text, report.JSON, report.Markdown, report.HTML, report.GitHub, report.GitLab, report.JUnit, report.SARIF}

// hostilePieces each mean something to a terminal, a CI runner or a markup language.
var hostilePieces = []string{
	"::set-output name=x::y", "\n", "\r", "\t", " ", "##[group]x", "##vso[task.complete]", "#", "[", "%0A", ",line=9", "\x1b[2J", "\x1b[0m",
	"\x1b]0;title\a", "\u009b", "\u202e", "\u2028", "\x00", "\xff", "<script>alert(1)</script>", "<img src=x onerror=alert(1)>", `"'>`,
	"]]>", "&amp;", "`", "```", "~~~", "|", `\`, "(", ")", "[link](http://example.invalid)", "www.example.invalid", "@everyone", "/merge",
	"*x*", "_x_", "- [ ] ", "算子", "{0}",
}

// hostileRun puts text in every string that a repository or a kernel controls.
func hostileRun(text string) *result.Result {
	f := finding.Finding{
		Rule: finding.Crash, Severity: finding.Error, New: true, File: text, Line: 1, Column: 2, Team: text, Kernel: text, Case: text,
		Message: text, Subject: text, Source: text, Detail: text, Hint: text, Related: []finding.Location{{File: text, Message: text}},
		Mismatch: &finding.Mismatch{Output: text, DType: text, First: finding.Element{Got: text}, Map: finding.Heatmap{Rows: 3, Columns: 3}},
	}
	loose := f
	loose.Kernel, loose.File, loose.Accepted, f.Hint = "", "", text, result.RerunHint(text, text)
	r := &result.Result{
		Command: "gate", Base: &result.Revision{Name: text, Commit: text}, Head: &result.Revision{Name: text, Commit: text, Author: text, Subject: text, Parent: text}, Notes: []string{text},
		Owners:   []result.Owner{{Team: text, People: []string{text}, Files: []string{text}}},
		Findings: []finding.Finding{f, loose}, Fixed: []finding.Finding{f},
		Kernels: []result.Kernel{{Name: "unowned/" + text}, {
			Name: text, Target: text, Teams: []string{text}, Status: result.Fail, Because: []string{text}, Missing: []string{text},
			Coverage: []result.FileCoverage{{File: text, Teams: []string{text}, NotRun: result.LineSet(model.LinesOf(1))}},
			Cases: []result.Case{{
				Name: text, Status: result.Fail, NotCompared: text, Printed: text, Kept: text, Notes: []string{text}, Counters: map[string]int64{text: 2},
				BaseCounters: map[string]int64{text: 1}, Resources: []model.Resources{{Function: text, Limit: text}},
			}},
		}},
	}
	r.SetChanges([]result.Change{{File: "c/" + text, Team: text, Gaps: []result.Gap{{Lines: []int{1, 2}, Why: text, Source: []string{text}}}}})
	r.Findings = append(r.Findings, r.Changes[0].Finding(finding.Untested.At("", 0, "")))
	r.Conclude()
	return r
}

func TestHostileTextStaysText(t *testing.T) {
	checkEveryFormat(t, strings.Join(hostilePieces, ""))
	for _, piece := range hostilePieces {
		checkEveryFormat(t, piece)
	}
	rapid.Check(t, func(t *rapid.T) {
		checkEveryFormat(t, strings.Join(rapid.SliceOfN(rapid.SampledFrom(hostilePieces), 1, 8).Draw(t, "pieces"), ""))
	})
}

func checkEveryFormat(t rapid.TB, text string) {
	t.Helper()
	r := hostileRun(text)
	byTeam, err := teams.New([]*result.Result{blockedGate(), r}, teams.Inventory{}, "")
	if err != nil {
		t.Fatal(err)
	}
	byTeam.SetSince(result.Revision{Name: text})
	for _, format := range formats {
		var whole strings.Builder
		if err := report.WriteTeams(&whole, format, byTeam, report.Options{}); err != nil {
			t.Fatal(err)
		}
		for _, out := range []string{render(t, format, r), whole.String()} {
			if problem := problemIn(format, out); problem != "" {
				t.Fatalf("%s, with %q: %s", format, text, problem)
			}
		}
	}
	if _, err := readJUnit(render(t, report.JUnit, r)); err != nil {
		t.Fatalf("junit, with %q: %v", text, err)
	}
	var back result.Result
	if err := json.Unmarshal([]byte(render(t, report.JSON, r)), &back); err != nil || utf8.ValidString(text) && back.Notes[0] != text {
		t.Fatalf("JSON turned %q into %q: %v", text, back.Notes, err)
	}
}

var ourAnnotation = regexp.MustCompile(`^::(error|warning|notice) (file=[^,:]*,(line=\d+,)?(endLine=\d+,)?(col=\d+,)?)?title=[^,:]*::`)

func problemIn(format report.Format, out string) string {
	if !utf8.ValidString(out) || strings.ContainsFunc(out, func(r rune) bool {
		return r != '\n' && unicode.IsControl(r) || r == '\u202e' || r == '\u2028'
	}) {
		return "a control character or a broken one"
	}
	for line := range strings.Lines(out) {
		command := strings.HasPrefix(strings.TrimSpace(line), "::") && (format != report.GitHub || !ourAnnotation.MatchString(line))
		if command || strings.Contains(line, "##[") || strings.Contains(line, "##vso[") {
			return "a CI command in " + line
		}
	}
	switch format {
	case report.JSON, report.GitLab, report.SARIF:
		if !json.Valid([]byte(out)) {
			return "invalid JSON"
		}
	case report.HTML:
		if strings.Count(out, "<script") != 1 || strings.Contains(out, "<img src=x") {
			return "an element got in"
		}
	case report.Markdown:
		return problemInMarkdown(out)
	}
	return ""
}

// problemInMarkdown renders as GitHub does, but lets raw HTML through so that it would show.
func problemInMarkdown(text string) string {
	var rendered strings.Builder
	converter := goldmark.New(goldmark.WithExtensions(extension.GFM), goldmark.WithRendererOptions(markdownhtml.WithUnsafe()))
	if err := converter.Convert([]byte(text), &rendered); err != nil {
		return err.Error()
	}
	root, err := html.Parse(strings.NewReader(rendered.String()))
	if err != nil {
		return err.Error()
	}
	ours := strings.Fields("html head body h2 h3 p blockquote ul li strong code pre table thead tbody tr th td")
	for node := range root.Descendants() {
		if node.Type == html.ElementNode && !slices.Contains(ours, node.Data) {
			return "a " + node.Data + " element in\n" + text
		}
		if node.Type == html.TextNode && node.Parent.Data != "code" && strings.ContainsAny(node.Data, "@/#<`*") {
			return "a possible mention, quick action or stray mark in " + node.Data + "\n" + text
		}
	}
	if !strings.Contains(rendered.String(), "<h3>Next</h3>") && strings.Contains(text, "\n### Next\n") {
		return "a code block swallowed the end of\n" + text
	}
	return ""
}
