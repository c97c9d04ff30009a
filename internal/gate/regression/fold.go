package regression

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/model"
)

// maxShrunk bounds the faults of one kernel that are shrunk; more are mostly echoes of the first.
const maxShrunk = 4

// sighting is a finding with the case that has it.
type sighting struct {
	finding.Finding
	sample model.Sample
}

// sightings keeps one for each site: a new one if there is any, from the smallest case.
func (f *family) sightings(head *side) []sighting {
	var kept []sighting
	for _, t := range f.trials {
		for _, found := range t.findings {
			now := sighting{found, t.run.Sample}
			i := slices.IndexFunc(kept, func(other sighting) bool {
				return head.siteOf(other.Finding) == head.siteOf(found) && other.sample.Case != now.sample.Case
			})
			if i < 0 {
				kept = append(kept, now)
			} else if old := kept[i]; now.New && !old.New || now.New == old.New && now.sample.Bytes() < old.sample.Bytes() {
				kept[i] = now
			}
		}
	}
	return kept
}

// fold turns a family's many cases into one list of findings, and shrinks the new errors.
func (s *tester) fold(ctx context.Context, c *comparison, f *family) ([]finding.Finding, error) {
	var findings []finding.Finding
	var pasted []string
	for _, seen := range f.sightings(c.head) {
		if !seen.sample.Generated() || slices.Contains([]finding.Rule{finding.Build, finding.Syntax, finding.Unsupported}, seen.Rule) {
			findings = append(findings, seen.Finding)
			continue
		}
		if seen.New && seen.Severity == finding.Error && seen.Rule != finding.Timeout && s.shrunk < maxShrunk {
			s.shrunk++
			var err error
			if seen, err = s.shrinker(c, f, seen.Rule).shrink(ctx, seen.sample, seen.Finding); err != nil {
				return nil, err
			}
			if values := seen.sample.Variables(); !slices.Contains(pasted, values) {
				pasted = append(pasted, values)
				text, err := seen.sample.YAML(fmt.Sprintf("%s_small_%d", f.trials[0].run.ID.Name, len(pasted)))
				if err != nil {
					return nil, err
				}
				seen.Detail = strings.TrimLeft(seen.Detail+"\nThe smallest such case found, to paste under `cases`:\n"+text, "\n")
			}
		}
		seen.Message += " (with " + seen.sample.Variables() + ")"
		findings = append(findings, seen.Finding)
	}
	return findings, nil
}

func (s *tester) shrinker(c *comparison, f *family, rule finding.Rule) shrinker {
	search := shrinker{head: f.of.runner, id: f.trials[0].run.ID, manifestPath: c.head.manifestPath}
	if rule == finding.ChangedResult {
		search.base = s.base.runner
	}
	return search
}
