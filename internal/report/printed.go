package report

import (
	"slices"

	"github.com/owners/owners/internal/result"
)

// printout is what one case printed, or several alike.
type printout struct {
	cases []string
	Text  string
}

// Title introduces the text.
func (p printout) Title() string {
	if len(p.cases) == 1 {
		return "case " + p.cases[0] + " printed:"
	}
	return "cases " + some(p.cases, 3) + " printed:"
}

// Printouts has all that the result holds.
func (k kernelDigest) Printouts() []printout {
	return k.printouts(func(result.Case) bool { return true })
}

// printoutsFor keeps a gate's report to the cases that its new faults describe.
func (k kernelDigest) printoutsFor(r *result.Result) []printout {
	return k.printouts(func(c result.Case) bool {
		return r.Command != "gate" || slices.ContainsFunc(k.Current, func(f fault) bool { return f.Case == c.Name })
	})
}

func (k kernelDigest) printouts(wanted func(result.Case) bool) (all []printout) {
	for _, c := range k.Cases {
		if c.Printed == "" || !wanted(c) {
			continue
		}
		if i := slices.IndexFunc(all, func(p printout) bool { return p.Text == c.Printed }); i >= 0 {
			all[i].cases = append(all[i].cases, c.Name)
		} else {
			all = append(all, printout{[]string{c.Name}, c.Printed})
		}
	}
	return all
}

// caseOutput follows a kernel's faults.
func (t *terminal) caseOutput(k *kernelDigest, r *result.Result) {
	for _, p := range k.printoutsFor(r) {
		t.line(2, span{bold, p.Title()})
		for _, line := range linesOf(p.Text) {
			t.line(6, span{plain, line})
		}
		t.gap()
	}
	for _, c := range k.Cases {
		if c.Kept != "" {
			t.line(2, span{styleOf(c.Status), string(c.Status)}, span{plain, " " + display.Truncate(c.Name, 80, "…") + " is kept in " + c.Kept})
		}
	}
}
