package result

import (
	"slices"

	"github.com/owners/owners/finding"
)

// Fault is a finding together with its repeats in other cases of the same kernel.
type Fault struct {
	finding.Finding
	// Cases starts with the case that the finding's message describes.
	Cases []string
}

// Fold joins repeats, so that people are shown one bug once, and count it once.
func Fold(findings []finding.Finding) []Fault {
	type identity struct {
		rule                            finding.Rule
		severity                        finding.Severity
		kernel, file, subject, accepted string
		line                            int
		isNew                           bool
	}
	var faults []Fault
	seen := map[identity][]int{}
	for _, f := range findings {
		if f.Case == "" {
			faults = append(faults, Fault{Finding: f})
			continue
		}
		id := identity{f.Rule, f.Severity, f.Kernel, f.File, f.Subject, f.Accepted, f.Line, f.New}
		// A wrong output or a cost points at its case, so its line differs where the fault does not.
		if f.Mismatch != nil {
			id.line, id.subject = 0, f.Mismatch.Output
		} else if f.Rule == finding.Cost {
			id.line, id.subject = 0, f.Message
		}
		// Two findings of one case are two faults, however alike.
		if i := slices.IndexFunc(seen[id], func(i int) bool { return !slices.Contains(faults[i].Cases, f.Case) }); i >= 0 {
			repeated := &faults[seen[id][i]]
			earlier := repeated.Mismatch
			if repeated.Detail == "" && f.Detail != "" {
				// The case that has more to say, such as a shrunk input, speaks for the others.
				*repeated = Fault{f, append([]string{f.Case}, repeated.Cases...)}
			} else {
				repeated.Cases = append(repeated.Cases, f.Case)
			}
			if repeated.Mismatch != nil {
				repeated.Mismatch = repeated.Mismatch.WithLarger(earlier).WithLarger(f.Mismatch)
			}
			continue
		}
		seen[id] = append(seen[id], len(faults))
		faults = append(faults, Fault{f, []string{f.Case}})
	}
	return faults
}
