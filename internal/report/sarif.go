package report

import (
	"fmt"
	"io"
	"net/url"
	"strings"
	"unicode/utf8"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/base/inert"
	"github.com/owners/owners/internal/result"
)

// What GitHub's code scanning asks beyond SARIF 2.1.0: every rule has all three texts, every result
// has one location with a whole region and a primaryLocationLineHash, a related location shows only
// if the message links to it, and a run with too many results is refused.
const mostSARIFResults = 25000

// object is a JSON object. SARIF nests too many that are used once to give each a type.
type object = map[string]any

// In a SARIF message, brackets make links and braces make placeholders.
var escapeSARIF = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`, "{", "{{", "}", "}}").Replace

func writeSARIF(w io.Writer, r *result.Result, _ Options) error {
	var rules []object
	for _, rule := range finding.Rules() {
		summary := object{"text": rule.Summary()}
		rules = append(rules, object{
			"id": rule, "shortDescription": summary, "fullDescription": summary, "help": summary,
			"defaultConfiguration": object{"level": rule.Severity()},
		})
	}
	alerts := alertsOf(r)
	notifications := []object{}
	notify := func(text string) {
		notifications = append(notifications, object{"level": "note", "message": object{"text": escapeSARIF(inert.Line(text))}})
	}
	d := digestOf(r)
	notify(d.verdict() + ": " + d.headline())
	for _, note := range r.Notes {
		notify(note)
	}
	if len(alerts) > mostSARIFResults {
		notify(fmt.Sprintf("%d less urgent findings are left out; --format json has them all", len(alerts)-mostSARIFResults))
		alerts = alerts[:mostSARIFResults]
	}
	results := []object{}
	for _, a := range alerts {
		results = append(results, sarifResult(a, r.Base != nil))
	}
	run := object{
		"tool":             object{"driver": object{"name": "owners", "language": "en-US", "rules": rules}},
		"invocations":      []object{{"executionSuccessful": true, "toolExecutionNotifications": notifications}},
		"columnKind":       "unicodeCodePoints",
		"language":         "en-US",
		"newlineSequences": []string{"\r\n", "\n"},
		"results":          results,
	}
	if d.split() {
		// Uploads of one category replace each other, so each shard has its own.
		run["automationDetails"] = object{"id": fmt.Sprintf("owners/%d-of-%d/", r.Shard.Index, r.Shard.Count)}
	}
	return inert.WriteJSON(w, object{"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": []object{run}})
}

func sarifResult(a alert, compared bool) object {
	lines := []string{escapeSARIF(a.title() + ": " + a.explanation())}
	start := max(a.Column, 1)
	region := object{
		"startLine": a.line, "endLine": a.line,
		"startColumn": start, "endColumn": max(utf8.RuneCountInString(a.Source), start) + 1,
	}
	out := object{
		"ruleId": a.Rule, "level": a.Severity,
		"locations":           []object{{"physicalLocation": sarifPlace(a.path, region)}},
		"partialFingerprints": object{"primaryLocationLineHash": a.fingerprint},
	}
	var related []object
	for _, other := range a.Related {
		if other.File != "" {
			id := len(related) + 1
			related = append(related, object{"id": id, "physicalLocation": sarifPlace(other.File, object{"startLine": max(other.Line, 1)})})
			lines = append(lines, fmt.Sprintf("[related place %d](%d)", id, id))
		}
	}
	out["message"] = object{"text": strings.Join(lines, "\n")}
	if related != nil {
		out["relatedLocations"] = related
	}
	if compared {
		out["baselineState"] = map[bool]string{true: "new", false: "unchanged"}[a.New]
	}
	if a.Accepted != "" {
		// GitHub ignores suppressions, so the level must fall too.
		out["level"], out["suppressions"] = finding.Note, []object{{"kind": "external", "justification": inert.Line(a.Accepted)}}
	}
	return out
}

func sarifPlace(path string, region object) object {
	// With a colon, a file's name could read as a URI's scheme.
	uri := strings.ReplaceAll((&url.URL{Path: path}).EscapedPath(), ":", "%3A")
	return object{"artifactLocation": object{"uri": uri}, "region": region}
}
