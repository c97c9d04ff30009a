package report

import (
	"strings"

	"github.com/owners/owners/finding"
)

// A first check of a large repository has hundreds of findings that differ only in their path. In a
// terminal they would scroll the errors out of sight.
const (
	// crowd is the number of faults of one rule above which the text is abridged.
	crowd = 20
	// mostOfACrowd is the number of a team's faults that stand for those that do not block.
	mostOfACrowd = 3
)

// crowdedRules finds the rules that have too many faults to list in full.
func crowdedRules(faults []fault) map[finding.Rule]bool {
	counts, crowded := map[finding.Rule]int{}, map[finding.Rule]bool{}
	for _, f := range faults {
		counts[f.Rule]++
		crowded[f.Rule] = counts[f.Rule] > crowd
	}
	return crowded
}

// abridge lists every fault that blocks, and counts the rest of a crowd after its first few. A crowd
// also goes without the source lines that its messages quote.
func abridge(faults []fault, crowded map[finding.Rule]bool) (listed []fault, rest []string) {
	mild := map[finding.Rule]int{}
	for _, f := range faults {
		if crowded[f.Rule] && f.Subject != "" && strings.Contains(f.Message, f.Subject) {
			f.Source = ""
		}
		if crowded[f.Rule] && !f.Blocks() {
			if mild[f.Rule]++; mild[f.Rule] > mostOfACrowd {
				continue
			}
		}
		listed = append(listed, f)
	}
	for _, rule := range mostFirst(mild) {
		if n := mild[rule] - mostOfACrowd; n > 0 {
			rest = append(rest, andMore(n, string(rule)+" finding"))
		}
	}
	return listed, rest
}
