package teams

import (
	"cmp"
	"slices"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/result"
)

// Onset is when a kernel got errors that it has had ever since.
type Onset struct {
	// FirstFailed is the first run that has them. If that run's base had them too, it is not to blame, and
	// is FailingBefore instead.
	FirstFailed   *result.Revision `json:"first_failed,omitempty"`
	FailingBefore *result.Revision `json:"failing_before,omitempty"`
	// LastPassed is absent if no earlier run passed.
	LastPassed *result.Revision `json:"last_passed,omitempty"`
	// Further is set if the kernel was failing already, with other errors.
	Further bool `json:"further,omitempty"`
	// The errors came in after After and no later than By. After is absent if no result is without them.
	After *result.Revision `json:"after,omitempty"`
	By    *result.Revision `json:"by,omitempty"`
	// Suspects are the commits in between that may have done it, newest first. It is absent if they are not
	// known, and empty if no commit changes a file of the kernel.
	Suspects []result.Revision `json:"suspects,omitzero"`
}

// observation is what one run says of one kernel.
type observation struct {
	run    *result.Result
	kernel result.Kernel
	errors []finding.Finding
}

func observationsOf(run *result.Result) map[string]*observation {
	all := map[string]*observation{}
	for _, k := range run.Kernels {
		if k.Status != "" {
			all[k.Name] = &observation{run: run, kernel: k}
		}
	}
	for _, f := range run.Findings {
		if o := all[f.Kernel]; o != nil && f.FailsKernel() {
			o.errors = append(o.errors, f)
		}
	}
	return all
}

// clears reports whether the run shows the kernel free of the errors. A gate picks the cases that reach its
// change, so its pass says nothing of other cases.
func (o *observation) clears(errors []finding.Finding) bool {
	missed := func(f finding.Finding) bool {
		fixed := slices.ContainsFunc(o.run.Fixed, func(g finding.Finding) bool { return identityOf(g) == identityOf(f) })
		return f.Case != "" && f.Rule != finding.Build && !fixed &&
			!slices.ContainsFunc(o.kernel.Cases, func(c result.Case) bool { return c.Name == f.Case })
	}
	return o.kernel.Status == result.Pass && (o.run.Command != "gate" || !slices.ContainsFunc(errors, missed))
}

// identity survives shifted lines and other cases.
type identity struct {
	rule                  finding.Rule
	kernel, file, subject string
}

func identityOf(f finding.Finding) identity { return identity{f.Rule, f.Kernel, f.File, f.Subject} }

// onsetsOf takes a kernel's runs, oldest first. It returns the start of the failures that last to the
// latest, and then each run that added further errors.
func onsetsOf(runs []*observation) []Onset {
	var onsets []Onset
	var errors []finding.Finding
	var previous *observation
	for i, o := range runs {
		if o.clears(errors) {
			onsets, errors = nil, nil
		}
		if o.kernel.Status != result.Fail {
			continue
		}
		head := headOf(o.run)
		hasBase := o.run.Base != nil
		isNew := func(f finding.Finding) bool { return f.New }
		unseen := slices.DeleteFunc(slices.Clone(o.errors), func(f finding.Finding) bool {
			return (!hasBase || !f.New) && slices.ContainsFunc(errors, func(g finding.Finding) bool { return identityOf(g) == identityOf(f) })
		})
		switch {
		case len(onsets) > 0 && !hasBase && len(unseen) > 0:
			onsets = append(onsets, Onset{FirstFailed: &head, Further: true, After: previous.run.Head, By: &head})
		case len(onsets) > 0:
		case !hasBase:
			passed := lastPass(runs[:i], o.errors, &head)
			onsets = append(onsets, Onset{FirstFailed: &head, LastPassed: passed, After: passed, By: &head})
		case len(o.errors) == 0 || slices.ContainsFunc(o.errors, func(f finding.Finding) bool { return !isNew(f) }):
			passed := lastPass(runs[:i], o.errors, o.run.Base)
			onsets = append(onsets, Onset{FailingBefore: &head, LastPassed: passed, After: passed, By: o.run.Base})
		}
		if hasBase && slices.ContainsFunc(unseen, isNew) {
			onset := Onset{FirstFailed: &head, Further: len(onsets) > 0, After: o.run.Base, By: &head}
			if !onset.Further {
				onset.LastPassed = lastPass(runs[:i], o.errors, &head)
			}
			onsets = append(onsets, onset)
		}
		errors, previous = append(errors, unseen...), o
	}
	for i := range onsets {
		onsets[i].suspectAlone()
	}
	return onsets
}

// lastPass is the latest run without the errors that is no later than a revision which has them.
func lastPass(earlier []*observation, errors []finding.Finding, failing *result.Revision) *result.Revision {
	for _, o := range slices.Backward(earlier) {
		if head := headOf(o.run); o.clears(errors) && !head.Time.After(failing.Time) && (!head.Same(failing) || failing.Edited) {
			return &head
		}
	}
	return nil
}

// suspectAlone names the one commit that lies in between, which needs no repository.
func (o *Onset) suspectAlone() {
	if o.canBlame() && o.By.Parent == o.After.Commit {
		o.Suspects = []result.Revision{*o.By}
	}
}

func (o *Onset) canBlame() bool {
	return o.After != nil && o.After.Commit != "" && o.By.Commit != "" && !o.By.Edited && !o.After.Edited
}

// Failure is a failing kernel with the onset of its errors.
type Failure struct {
	Kernel string   `json:"kernel"`
	Teams  []string `json:"teams"`
	Onset
}

// Failures lists the failing kernels, the latest to break first.
func (r *Report) Failures() []Failure {
	return r.failures(func(onsets []Onset) int { return min(len(onsets)-1, 0) })
}

// SetSince lists what broke after a commit or a time: each failing kernel that is not known to have had all
// its errors by then.
func (r *Report) SetSince(since result.Revision) {
	position := func(revision *result.Revision) int {
		return slices.IndexFunc(r.order, func(other result.Revision) bool { return other.Same(revision) })
	}
	isLater := func(o Onset) bool {
		switch at, start := position(o.By), position(&since); {
		case o.By.Same(&since):
			return o.By.Edited
		case o.After != nil && o.After.Same(&since):
			return true
		case at >= 0 && start >= 0:
			return at > start
		case since.Commit == "":
			return !o.By.Time.Before(since.Time)
		}
		return o.By.Time.After(since.Time)
	}
	r.Since, r.Broke = &since, r.failures(func(onsets []Onset) int { return slices.IndexFunc(onsets, isLater) })
}

// failures has the onset that choose picks of each failing kernel. It returns -1 for none.
func (r *Report) failures(choose func([]Onset) int) []Failure {
	all := []Failure{}
	for _, k := range r.Kernels {
		if i := choose(r.onsets[k.Name]); i >= 0 {
			all = append(all, Failure{k.Name, orNobody(k.Teams), r.onsets[k.Name][i]})
		}
	}
	slices.SortStableFunc(all, func(a, b Failure) int {
		return cmp.Or(b.By.Time.Compare(a.By.Time), cmp.Compare(a.By.Commit, b.By.Commit))
	})
	return all
}

// Blame names the suspects of each failure. between is as [gate.Suspects.Between]. Call it before SetSince.
func (r *Report) Blame(between func(kernel, after, upTo string) (suspects []result.Revision, known bool, err error)) error {
	for kernel, onsets := range r.onsets {
		for i, o := range onsets {
			if !o.canBlame() || o.Suspects != nil {
				continue
			}
			suspects, known, err := between(kernel, o.After.Commit, o.By.Commit)
			if err != nil {
				return err
			}
			if known {
				onsets[i].Suspects = append([]result.Revision{}, suspects...)
			}
		}
		if h, has := r.History[kernel]; has {
			r.History[kernel] = History{h.Statuses, onsets[0]}
		}
	}
	return nil
}
