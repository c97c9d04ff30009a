package report

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/report/teams"
	"github.com/owners/owners/internal/result"
)

// plural writes "1 kernel" or "2 kernels".
func plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// some lists the first few names and counts the rest.
func some(names []string, most int) string {
	if len(names) <= most+1 {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
}

// andMore stands for what a list leaves out.
func andMore(n int, noun string) string {
	return "and " + plural(n, "more "+noun) + "; --format json or html has them all"
}

func joinNonEmpty(separator string, parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), separator)
}

// mostFirst returns the keys of counts, the most frequent first.
func mostFirst[K cmp.Ordered](counts map[K]int) []K {
	return slices.SortedFunc(maps.Keys(counts), func(a, b K) int {
		return cmp.Or(cmp.Compare(counts[b], counts[a]), cmp.Compare(a, b))
	})
}

// byRule writes "93 stale-entry, 4 overlap".
func byRule(faults []fault) string {
	counts := map[finding.Rule]int{}
	for _, f := range faults {
		counts[f.Rule]++
	}
	var parts []string
	for _, rule := range mostFirst(counts) {
		parts = append(parts, fmt.Sprintf("%d %s", counts[rule], rule))
	}
	return strings.Join(parts, ", ")
}

// byStatus writes "3 passed, 1 unsupported".
func byStatus(statuses []result.Status) string {
	counts := map[result.Status]int{}
	for _, status := range statuses {
		counts[status]++
	}
	return joinNonEmpty(", ",
		counted(counts[result.Fail], "failed"), counted(counts[result.Pass], "passed"),
		counted(counts[result.PartlyChecked], "partly checked"), counted(counts[result.NotChecked], "not checked"),
		counted(counts[result.Unsupported], "unsupported"), counted(counts[result.Untested], "untested"), counted(counts[""], notRun))
}

// counted writes "2 fixed", or nothing for none.
func counted(n int, what string) string {
	if n == 0 {
		return ""
	}
	return fmt.Sprintf("%d %s", n, what)
}

func shortCommit(commit string) string { return commit[:min(len(commit), 9)] }

// revisionName writes "origin/main (1a2b3c4d5)".
func revisionName(r *result.Revision) string {
	switch {
	case r == nil:
		return ""
	case r.Commit == "":
		return r.Name
	case strings.HasPrefix(r.Commit, r.Name):
		return shortCommit(r.Commit)
	}
	return fmt.Sprintf("%s (%s)", r.Name, shortCommit(r.Commit))
}

// teamsName is the heading for what these teams own together.
func teamsName(names ...string) string { return cmp.Or(strings.Join(names, ", "), teams.Nobody) }

func parenthesised(text string) string {
	if text == "" {
		return ""
	}
	return "(" + text + ")"
}

// Test programs colour their logs. That is noise, not something to show escaped.
var colourCode = regexp.MustCompile("\x1b\\[[0-9;]*[mK]")

// linesOf splits a log into its lines.
func linesOf(text string) []string {
	text = strings.TrimRight(strings.ReplaceAll(colourCode.ReplaceAllString(text, ""), "\r\n", "\n"), "\n")
	if text == "" {
		return nil
	}
	return strings.Split(text, "\n")
}
