package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/result"
)

// digest is a result arranged for reading, shared by the formats that people read.
type digest struct {
	result *result.Result
	// current, old and fixed hold every fault; sections hold them again by team and kernel.
	current, old, fixed []fault
	sections            []*section
}

// section is what one team, or several together, must look at.
type section struct {
	teams string
	// current and fixed are the faults of no kernel.
	current, fixed []fault
	kernels        []*kernelDigest
	blocks         bool
}

func digestOf(r *result.Result) digest {
	d := digest{result: r, fixed: faultsOf(r.Fixed)}
	sections := map[string]*section{}
	sectionOf := func(teams ...string) *section {
		name := teamsName(teams...)
		if sections[name] == nil {
			sections[name] = &section{teams: name}
		}
		return sections[name]
	}
	kernels := map[string]*kernelDigest{}
	for _, k := range r.Kernels {
		kernels[k.Name] = &kernelDigest{Kernel: k}
		s := sectionOf(k.Teams...)
		s.kernels = append(s.kernels, kernels[k.Name])
	}
	for _, f := range faultsOf(r.Findings) {
		k := kernels[f.Kernel]
		if !isCurrent(f.Finding) {
			d.old = append(d.old, f)
			if k != nil {
				k.Old = append(k.Old, f)
			}
			continue
		}
		d.current = append(d.current, f)
		var s *section
		if k != nil {
			k.Current, s = append(k.Current, f), sectionOf(k.Teams...)
		} else {
			s = sectionOf(f.Team)
			s.current = append(s.current, f)
		}
		s.blocks = s.blocks || f.Blocks()
	}
	for _, f := range d.fixed {
		if k := kernels[f.Kernel]; k != nil {
			k.Fixed = append(k.Fixed, f)
		} else {
			s := sectionOf(f.Team)
			s.fixed = append(s.fixed, f)
		}
	}
	d.sections = slices.SortedFunc(maps.Values(sections), func(a, b *section) int {
		return cmp.Or(trueFirst(a.blocks, b.blocks), trueFirst(a.teams != noTeam, b.teams != noTeam), cmp.Compare(a.teams, b.teams))
	})
	return d
}

func trueFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	}
	return 1
}

// verdict is PASS or FAIL.
func (d digest) verdict() string { return strings.ToUpper(string(d.result.Verdict)) }

// headline follows the verdict. It names whatever was not checked, so that a pass never hides it.
func (d digest) headline() string {
	var blocking, warnings, notes, accepted int
	for _, f := range d.current {
		switch {
		case f.Blocks():
			blocking++
		case f.Accepted != "":
			accepted++
		case f.Severity == finding.Note:
			notes++
		default:
			warnings++
		}
	}
	age := ""
	if d.result.Base != nil {
		age = "new "
	}
	parts := []string{"no " + age + "errors"}
	if blocking > 0 {
		parts[0] = plural(blocking, "error")
		if d.result.Command == "gate" {
			parts[0] += " blocking the merge"
		}
	}
	if warnings > 0 {
		parts = append(parts, plural(warnings, age+"warning"))
	}
	if notes > 0 {
		parts = append(parts, plural(notes, "note"))
	}
	parts = append(parts, counted(accepted, "accepted"), counted(len(d.fixed), "fixed"))
	return joinNonEmpty("; ", joinNonEmpty(", ", parts...), d.kernelTally(), d.notCompared())
}

// kernelTally writes "3 kernels: 2 passed, 1 unsupported (1 not checked)".
func (d digest) kernelTally() string {
	kernels := d.result.Kernels
	if len(kernels) == 0 {
		return map[string]string{"gate": "no kernel affected", "test": "no kernel ran"}[d.result.Command]
	}
	var statuses []result.Status
	unchecked := 0
	for _, k := range kernels {
		statuses = append(statuses, k.Status)
		if k.Status == result.Unsupported || k.Status == result.Untested {
			unchecked++
		}
	}
	tally := joinNonEmpty(": ", plural(len(kernels), "kernel"), byStatus(statuses))
	if unchecked > 0 {
		tally += fmt.Sprintf(" (%d not checked)", unchecked)
	}
	return tally
}

func (d digest) notCompared() string {
	n := 0
	for _, c := range d.cases() {
		if c.NotCompared != "" {
			n++
		}
	}
	if n == 0 {
		return ""
	}
	return plural(n, "case") + " not compared"
}

func (d digest) cases() []result.Case {
	var cases []result.Case
	for _, k := range d.result.Kernels {
		cases = append(cases, k.Cases...)
	}
	return cases
}

// scope says what was compared with what.
func (d digest) scope() string {
	var comparison, shard string
	if r := d.result; r.Base != nil {
		comparison = "against " + revisionName(r.Base)
		if r.Head != nil {
			comparison = r.Head.Name + " " + comparison
		}
	}
	if s := d.result.Shard; s != nil {
		shard = fmt.Sprintf("shard %d of %d", s.Index, s.Count)
	}
	return joinNonEmpty(", ", comparison, shard)
}

// oldSummary counts the faults that the base has too.
func (d digest) oldSummary() string {
	if len(d.old) == 0 {
		return ""
	}
	return "Already at the base, and not blocking: " + byRule(d.old)
}

// mostMissed names the calls whose absence leaves the most kernels unsupported.
func (d digest) mostMissed() string {
	kernels := map[string]int{}
	for _, k := range d.result.Kernels {
		for _, name := range slices.Compact(slices.Sorted(slices.Values(k.Missing))) {
			kernels[name]++
		}
	}
	var names []string
	for _, name := range mostFirst(kernels) {
		names = append(names, fmt.Sprintf("%s (%d)", name, kernels[name]))
	}
	if len(names) == 0 {
		return ""
	}
	return "Not simulated, with the kernels that need each: " + some(names, 10)
}
