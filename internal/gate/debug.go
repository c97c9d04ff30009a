package gate

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/gate/keep"
	"github.com/owners/owners/internal/gate/regression"
	"github.com/owners/owners/internal/result"
)

// Debug asks for more of each case than its findings.
type Debug struct {
	// Verbose gives what every case printed. Otherwise only a failing case gives it, shortened.
	Verbose bool
	// Keep, if set, takes the builds and the data of each case. No result then comes from the cache.
	Keep *keep.Folder
}

// addDebug takes from a verdict's runs what people need of them, and lets the runs go.
func (s *simulation) addDebug(v *verdict) error {
	for i := range v.Cases {
		trials, shown := v.Cases[i].Trials, &v.Kernel.Cases[i]
		if v.Cases[i].Trials = nil; len(trials) == 0 {
			continue
		}
		addFullMismatches(v.findings, shown.Name, trials)
		chosen := slices.MinFunc(trials, easierToDebug)
		if s.Debug.Verbose {
			shown.Printed = printedBy(trials...)
		} else if shown.Status == result.Fail && !repeats(v.findings, shown.Name, chosen.Head.Printed) {
			shown.Printed = shortened(printedBy(chosen))
		}
		if s.Debug.Keep != nil {
			var err error
			if shown.Kept, err = s.Debug.Keep.Save(v.Kernel.Name, shown.Name, chosen); err != nil {
				return err
			}
		}
	}
	return nil
}

// easierToDebug puts first the smallest of a family's cases that fail.
func easierToDebug(a, b regression.Trial) int {
	rank := func(t regression.Trial) int {
		switch {
		case slices.ContainsFunc(t.Findings, finding.Finding.Blocks):
			return 0
		case slices.ContainsFunc(t.Findings, finding.Finding.FailsKernel):
			return 1
		case t.Head.Finished:
			return 2
		}
		return 3
	}
	return cmp.Or(rank(a)-rank(b), cmp.Compare(a.Head.Sample.Bytes(), b.Head.Sample.Bytes()))
}

func printedBy(trials ...regression.Trial) string {
	var text strings.Builder
	for _, t := range trials {
		printed := strings.TrimRight(t.Head.Printed, "\n")
		if printed == "" {
			continue
		}
		if sample := t.Head.Sample; sample.Generated() {
			fmt.Fprintf(&text, "(with %s)\n", sample.Variables())
		}
		text.WriteString(printed + "\n")
	}
	return text.String()
}

// repeats reports whether a finding of the case already quotes all that it printed.
func repeats(findings []finding.Finding, name, printed string) bool {
	return slices.ContainsFunc(findings, func(f finding.Finding) bool {
		return f.Case == name && strings.Contains(f.Detail, strings.TrimSpace(printed))
	})
}

// shortened keeps more of the end, which is nearer to the fault.
func shortened(text string) string {
	const first, last, width = 10, 20, 400
	var lines []string
	for line := range strings.Lines(text) {
		if runes := []rune(line); len(runes) > width {
			line = string(runes[:width]) + "…\n"
		}
		lines = append(lines, line)
	}
	if left := len(lines) - first - last; left > 1 {
		lines = slices.Replace(lines, first, first+left, fmt.Sprintf("… %d lines left out; --verbose shows them\n", left))
	}
	return strings.Join(lines, "")
}

// addFullMismatches gives a wrong output that was reported for a small case the picture from the family's
// largest, in which a pattern shows.
func addFullMismatches(findings []finding.Finding, name string, trials []regression.Trial) {
	for i, f := range findings {
		if f.Case != name || f.Mismatch == nil {
			continue
		}
		for _, t := range trials {
			for _, other := range t.Findings {
				if other.Rule == f.Rule && other.Subject == f.Subject && other.New == f.New {
					findings[i].Mismatch = findings[i].Mismatch.WithLarger(other.Mismatch)
				}
			}
		}
	}
}
