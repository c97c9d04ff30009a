package teams

import (
	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/result"
)

// Figures count the kernels and the findings of a result. A fault that repeats in several cases
// counts once.
type Figures struct {
	Passed      int `json:"passed"`
	Failed      int `json:"failed"`
	Unsupported int `json:"unsupported"`
	Untested    int `json:"untested"`
	// NotRun counts kernels that have tests, which none of the results ran.
	NotRun int `json:"not_run"`
	// PartlyChecked and NotChecked count those of the Passed whose changed lines did not all run.
	PartlyChecked int `json:"partly_checked,omitempty"`
	NotChecked    int `json:"not_checked,omitempty"`

	New   int `json:"new"`
	Old   int `json:"old"`
	Fixed int `json:"fixed"`
	// The rest count new and old findings together.
	Errors      int `json:"errors"`
	Warnings    int `json:"warnings"`
	Stale       int `json:"stale"`
	Overlapping int `json:"overlapping"`
	Unowned     int `json:"unowned"`

	// Lines counts the statements whose coverage is known.
	Lines       int `json:"lines,omitempty"`
	LinesNotRun int `json:"lines_not_run,omitempty"`

	// Kinds counts the findings that reports list, as they label them.
	Kinds map[result.Kind]int `json:"-"`
}

// Kernels is the number of kernels in any state.
func (f Figures) Kernels() int { return f.Passed + f.Failed + f.Unsupported + f.Untested + f.NotRun }

func figuresOf(r *result.Result) Figures {
	statuses, shown := map[result.Status]int{}, map[result.Status]int{}
	for _, k := range r.Kernels {
		statuses[k.Status]++
		shown[k.Shown()]++
	}
	rules, severities, isNew := map[finding.Rule]int{}, map[finding.Severity]int{}, map[bool]int{}
	kinds := map[result.Kind]int{}
	for _, f := range result.Fold(r.Findings) {
		if !r.ListsAsLines(f.Finding) {
			kinds[result.KindOf(f.Finding)]++
		}
		rules[f.Rule]++
		severities[f.Severity]++
		isNew[f.New]++
	}
	var ran, notRun int
	for _, file := range r.Coverage {
		ran, notRun = ran+file.Ran.Len(), notRun+file.NotRun.Len()
	}
	return Figures{
		Lines: ran + notRun, LinesNotRun: notRun, Kinds: kinds,
		Passed: statuses[result.Pass], Failed: statuses[result.Fail], Unsupported: statuses[result.Unsupported],
		Untested: statuses[result.Untested], NotRun: statuses[""],
		PartlyChecked: shown[result.PartlyChecked], NotChecked: shown[result.NotChecked],
		New: isNew[true], Old: isNew[false], Fixed: len(result.Fold(r.Fixed)),
		Errors: severities[finding.Error], Warnings: severities[finding.Warning],
		Stale: rules[finding.StaleEntry], Overlapping: rules[finding.Overlap], Unowned: rules[finding.Unowned],
	}
}
