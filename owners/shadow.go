package owners

import (
	"path"
	"regexp"
	"slices"

	"github.com/owners/owners/finding"
)

// anyName stands for a name that no pattern spells out.
const anyName = "\x01"

var wildcard = regexp.MustCompile(`\*+|\?`)

// samples returns paths that the entry matches, and that need not exist. An entry that wins one of
// them is a fallback for files to come.
func (f *File) samples(e *entry) []string {
	name := e.pattern.literal
	if e.pattern.glob != "" && (!e.pattern.hasLiteral || !f.tree.has(name)) {
		name = escaped.ReplaceAllString(wildcard.ReplaceAllString(e.pattern.glob, anyName), "$1")
	}
	samples := []string{name}
	if f.tree.isFolder(name) {
		samples = nil
	}
	if !f.tree.isFile(name) {
		inside := path.Join(name, anyName)
		samples = append(samples, inside, inside+"/"+anyName)
	}
	return slices.DeleteFunc(samples, func(sample string) bool { return !e.pattern.matches(sample) })
}

// overrider returns the entry that takes a file from e's teams, or nil if they have it.
func (f *File) overrider(e *entry, file string) *entry {
	var taker *entry
	for _, winner := range f.winners(file) {
		keepsTeams := len(e.teams) > 0 && !slices.ContainsFunc(e.teams, func(team string) bool { return !slices.Contains(winner.teams, team) })
		switch {
		case winner.section != e.section:
		case e.agrees(winner) || keepsTeams || e.alias != "" && e.sameTeam(winner):
			return nil
		default:
			taker = winner
		}
	}
	return taker
}

// shadowed reports the entries that lose every file that they match, now or later.
func (f *File) shadowed(stale []*entry) []finding.Finding {
	reported := map[*entry]bool{}
	repeated, _ := f.repeats()
	for _, e := range slices.Concat(stale, repeated) {
		reported[e] = true
	}
	var findings []finding.Finding
	for _, e := range f.entries {
		if e.foreign || e.role < unreleased || reported[e] {
			continue
		}
		wins := func(file string) bool { return e.pattern.matches(file) && f.overrider(e, file) == nil }
		samples := f.samples(e)
		if len(samples) == 0 || slices.ContainsFunc(samples, wins) || slices.ContainsFunc(f.tree.under(e.pattern.root()), wins) {
			continue
		}
		taker := f.overrider(e, samples[0])
		found := f.about(e, finding.ShadowedEntry, "%s never wins: line %d overrides it", e.written, taker.line)
		found.Related = []finding.Location{{File: f.Name(), Line: taker.line, Team: taker.team(), Message: taker.written + " wins"}}
		if found.Hint = "remove one of the entries"; f.options.Dialect != ClassifyRule && taker.role != excluding {
			found.Hint = "the last matching line wins, so move this line below that one"
		}
		findings = append(findings, found)
	}
	return findings
}
