package gate

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/base/paths"
)

const trailerKey = "Owners-Accept"

// A trailer counts on any line of a message, since squashing moves it from the end.
var trailerLine = regexp.MustCompile(`(?im)^[ \t]*` + trailerKey + `:[ \t]*([^\r\n]*)`)

// intendable are the rules for differences that a change may mean to make. The others are faults,
// which only a waiver in the base's settings lets through.
var intendable = []finding.Rule{
	finding.ChangedResult, finding.Occupancy, finding.Spill, finding.Cost, finding.WeakenedTest, finding.Unsupported, finding.Tiling,
	finding.LostOwner,
}

// trailer is an author's word that one kernel's findings of one rule are intended.
type trailer struct {
	kernel string
	rule   finding.Rule
	// quote is the line, with its commit.
	quote string
}

type trailers []trailer

func (c *change) readTrailers() (trailers, error) {
	if c.base == nil {
		return nil, nil
	}
	commits, err := c.Repo.Log(c.base.Commit(), c.head.Commit())
	var found trailers
	for _, commit := range commits {
		for _, match := range trailerLine.FindAllStringSubmatch(commit.Message, -1) {
			kernel, rule := parseTrailer(match[1])
			found = append(found, trailer{kernel, rule, fmt.Sprintf("%s (commit %.9s)", strings.TrimSpace(match[0]), commit.Hash)})
		}
	}
	return found, err
}

var trailerWord = regexp.MustCompile(`"[^"]*"|'[^']*'|\S+`)

// parseTrailer takes all that comes before the rule for the kernel's name, which may hold spaces,
// with or without quotes or backslashes.
func parseTrailer(text string) (kernel string, rule finding.Rule) {
	for i, word := range trailerWord.FindAllStringIndex(text, -1) {
		if rule = finding.Rule(strings.Trim(text[word[0]:word[1]], ":,;`")); i > 0 && slices.Contains(finding.Rules(), rule) {
			name := strings.Trim(strings.TrimSpace(text[:word[0]]), "\"'`")
			return path.Clean(strings.ReplaceAll(name, `\ `, " ")), rule
		}
	}
	return "", ""
}

// trailerName quotes a name with spaces, since one of its words may be that of a rule.
func trailerName(kernel string) string {
	if strings.Contains(kernel, " ") {
		return `"` + kernel + `"`
	}
	return kernel
}

// canIntend also covers whatever a dropped or edited case finds: a change that redefines a kernel's
// inputs may well make the old ones fail.
func canIntend(f finding.Finding, inherited bool) bool {
	return inherited || slices.Contains(intendable, f.Rule)
}

func (ts trailers) accept(f *finding.Finding, inherited bool) {
	i := slices.IndexFunc(ts, func(t trailer) bool { return t.kernel == f.Kernel && t.rule == f.Rule })
	if i >= 0 && f.Accepted == "" && canIntend(*f, inherited) {
		f.Accepted = ts[i].quote
	}
}

// acceptLoss quotes the trailer that lets a file lose its team. It names a file, folder or glob in place of a kernel.
func (ts trailers) acceptLoss(file string) string {
	for _, t := range ts {
		if t.rule == finding.LostOwner && paths.Covers(strings.TrimPrefix(t.kernel, "/"), file) {
			return t.quote
		}
	}
	return ""
}

// unused explains each trailer that accepted nothing, among those for the kernels that mine accepts.
func (ts trailers) unused(findings []finding.Finding, mine func(kernel string) bool) []string {
	var notes []string
	for _, t := range ts {
		used := slices.ContainsFunc(findings, func(f finding.Finding) bool {
			return f.Accepted == t.quote || f.Kernel == t.kernel && f.Rule == t.rule && f.Accepted != ""
		})
		if !used && mine(t.kernel) {
			notes = append(notes, fmt.Sprintf("%s accepts nothing; a trailer reads `%s: KERNEL RULE REASON`, and its rule is one of %v, or that of a finding in a (base) case", t.quote, trailerKey, intendable))
		}
	}
	return notes
}
