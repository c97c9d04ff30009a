package report

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"github.com/owners/owners/internal/result"
)

// alert is a fault for a host that keeps its own record from one pipeline to the next.
type alert struct {
	fault
	// fingerprint is unique in the result, and stays when lines shift.
	fingerprint string
	// path and line are always set, because these hosts refuse a finding without a place.
	path string
	line int
}

// alertsOf includes old faults: a host would take their absence for a fix.
func alertsOf(r *result.Result) []alert {
	faults := locatedFaults(r)
	// Twins are numbered in the order of their lines, which does not depend on which is new.
	slices.SortStableFunc(faults, func(a, b fault) int { return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line) })
	var alerts []alert
	twins := map[string]int{}
	for _, f := range faults {
		identity := fmt.Sprintf("%q", []string{string(f.Rule), f.File, f.Kernel, f.Team, cmp.Or(f.Subject, strings.TrimSpace(f.Source))})
		twins[identity]++
		sum := sha256.Sum256(fmt.Append(nil, identity, twins[identity]))
		alerts = append(alerts, alert{f, fmt.Sprintf("%x", sum[:16]), cmp.Or(f.File, f.Kernel, "."), max(f.Line, 1)})
	}
	slices.SortStableFunc(alerts, func(a, b alert) int { return moreUrgent(a.fault, b.fault) })
	return alerts
}
