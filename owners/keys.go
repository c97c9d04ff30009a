package owners

import (
	"fmt"
	"slices"

	"gopkg.in/yaml.v3"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/base/textfile"
	"github.com/owners/owners/internal/base/yamldoc"
)

// The keys of a classify_rule.yaml that mean something here, under a team and under src.
var (
	teamKeys   = []string{"src", "llt", "committer", "commiter", "team"}
	sourceKeys = []string{"release", "unrelease"}
)

// checkKey warns of a key that is passed over, but looks misspelt or wrongly indented. known is nil at
// the top level, where any name may be a team's.
func (r *classifyReader) checkKey(pair yamldoc.Pair, known []string) {
	key := pair.Key.Value
	holds := func(keys ...string) bool {
		return slices.ContainsFunc(pairs(pair.Value), func(inner yamldoc.Pair) bool { return slices.Contains(keys, inner.Key.Value) })
	}
	near := slices.IndexFunc(known, func(name string) bool { return slipsBetween(key, name) <= 1+len(name)/6 })
	var cause string
	switch kind := yamldoc.Resolve(pair.Value).Kind; {
	case slices.Contains(known, key), known == nil && holds("src", "committer", "commiter"):
		return
	case slices.Contains(sourceKeys, key):
		cause = "indent it under `src:`"
	case slices.Contains(teamKeys, key) && (known != nil || kind != yaml.ScalarNode):
		cause = "indent it directly under its team"
	case near >= 0:
		cause = fmt.Sprintf("did you mean `%s`?", known[near])
	case known != nil && holds("src"):
		cause = "a team's name starts at the beginning of the line"
	case holds(sourceKeys...):
		cause = "`release` and `unrelease` belong under `src:`"
	case slices.Equal(known, sourceKeys) && kind != yaml.ScalarNode:
		cause = "entries belong under `release:` or `unrelease:`"
	default:
		return
	}
	found := ignoredKey(r.text, pair.Key, cause)
	if !slices.ContainsFunc(r.warnings, func(w finding.Finding) bool { return w.Line == found.Line }) && len(r.warnings) < mostKeyWarnings {
		r.warnings = append(r.warnings, found)
	}
}

func ignoredKey(text *textfile.File, key *yaml.Node, cause string) finding.Finding {
	found := text.Finding(finding.Syntax, key.Line, key.Column, "the key `%s` is ignored here, with all that it holds; %s", key.Value, cause)
	found.Severity = finding.Warning
	return found
}

const mostKeyWarnings = 100
