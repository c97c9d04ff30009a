package gate

import (
	"slices"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/gate/regression"
	"github.com/owners/owners/internal/result"
)

// policy sets the levels of findings, and accepts or drops them. of is nil for those of no one case.
type policy func(findings []finding.Finding, of *regression.Case) []finding.Finding

// verdict is what became of one kernel.
type verdict struct {
	*regression.Result
	// findings have been through the policy.
	findings []finding.Finding
	lines    lineCoverage
}

// conclude passes each finding of a comparison through the policy, and gives the kernel and its cases
// the statuses that follow.
func conclude(compared *regression.Result, apply policy) *verdict {
	v := &verdict{Result: compared}
	add := func(findings []finding.Finding, of *regression.Case) []finding.Finding {
		for i := range findings {
			if findings[i].Kernel = v.Kernel.Name; of != nil {
				findings[i].Case = of.Name
			}
		}
		findings = apply(findings, of)
		v.findings = append(v.findings, findings...)
		return findings
	}
	failed := slices.ContainsFunc(add(v.Findings, nil), finding.Finding.FailsKernel)
	statuses := map[result.Status]bool{}
	for _, c := range v.Cases {
		for _, f := range add(c.Findings, &c) {
			if f.FailsKernel() {
				// What a case said at the base already, before the change corrected that case, does not count.
				c.Status, failed = result.Fail, failed || f.New || !c.Inherited
			}
		}
		v.Kernel.Cases, statuses[c.Status] = append(v.Kernel.Cases, c.Case), true
	}
	switch {
	case failed || v.Unreadable:
		v.Kernel.Status = result.Fail
	case statuses[result.Unsupported]:
		v.Kernel.Status = result.Unsupported
	case statuses[result.Pass] && v.Ran:
		v.Kernel.Status = result.Pass
	default:
		v.Kernel.Status = result.Untested
	}
	// An old error does not block, but it may have kept the change from being checked.
	unchecked := v.Kernel.Status == result.Untested || failed && !v.Finished && !slices.ContainsFunc(v.findings, finding.Finding.Blocks)
	if unchecked && v.Untested.Rule != "" && !slices.ContainsFunc(v.findings, func(f finding.Finding) bool { return f.Rule == finding.Untested }) {
		add([]finding.Finding{v.Untested}, nil)
	}
	return v
}

// mayHaveCase is true of a kernel that failed before its cases were known, too.
func (v *verdict) mayHaveCase(name string) bool {
	return v.Kernel.Status == result.Fail && len(v.Cases) == 0 ||
		slices.ContainsFunc(v.Cases, func(c regression.Case) bool { return c.ID.Matches(name) })
}
