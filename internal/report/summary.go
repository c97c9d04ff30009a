package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/owners/owners/internal/result"
)

// verdict is FAIL, PASS, PARTLY CHECKED or NOT CHECKED.
func (d digest) verdict() string { return strings.ToUpper(string(d.result.Shown())) }

// headline follows the verdict. It names whatever was not checked, so that a pass never hides it.
func (d digest) headline() string {
	counts := map[urgency]int{}
	for _, f := range d.all.Current {
		counts[f.urgency()]++
	}
	age := ""
	// A report on several runs has no one base, but may have old errors.
	if d.result.Base != nil || len(d.all.Old) > 0 {
		age = "new "
	}
	parts := []string{"no " + age + "errors"}
	if counts[blocks] > 0 {
		parts[0] = plural(counts[blocks], "error")
		if d.result.Command == "gate" {
			parts[0] += " blocking the merge"
		}
	}
	if counts[newWarning] > 0 {
		parts = append(parts, plural(counts[newWarning], age+"warning"))
	}
	if counts[newNote] > 0 {
		parts = append(parts, plural(counts[newNote], "note"))
	}
	parts = append(parts, counted(counts[accepted], "accepted"))
	if d.countsOld {
		olds := map[result.Kind]int{}
		for _, f := range d.all.Old {
			olds[f.Kind()]++
		}
		for _, kind := range kinds {
			parts = append(parts, countOfKind(olds[kind], kind))
		}
	}
	parts = append(parts, counted(len(d.all.Fixed), "fixed"))
	return joinNonEmpty("; ", joinNonEmpty(", ", parts...), d.kernelTally(), d.notCompared(), linesTally(d.result.Changes...))
}

// kernelTally writes "3 kernels: 2 passed, 1 unsupported (1 not checked)".
func (d digest) kernelTally() string {
	kernels := d.result.Kernels
	if len(kernels) == 0 && d.split() {
		return "no kernel in this shard"
	} else if len(kernels) == 0 {
		return map[string]string{"gate": "no kernel affected", "test": "no kernel ran"}[d.result.Command]
	}
	var statuses []result.Status
	unchecked := 0
	for _, k := range kernels {
		statuses = append(statuses, k.Shown())
		if k.Status != result.Pass && k.Status != result.Fail {
			unchecked++
		}
	}
	tally := joinNonEmpty(": ", plural(len(kernels), "kernel"), byStatus(statuses))
	// A report by team has a column of that name, for other kernels.
	if unchecked > 0 && !d.countsOld && !slices.Contains(statuses, result.NotChecked) {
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

// split is false for "shard 1 of 1", which is what a CI job without shards asks for.
func (d digest) split() bool { return d.result.Shard != nil && d.result.Shard.Count > 1 }

// scope says what was compared with what.
func (d digest) scope() string {
	var comparison, shard string
	if r := d.result; r.Base != nil {
		comparison = "against " + revisionName(r.Base)
		if r.Head != nil {
			comparison = r.Head.Name + " " + comparison
		}
	}
	if s := d.result.Shard; d.split() {
		shard = fmt.Sprintf("shard %d of %d", s.Index, s.Count)
	}
	if slices.ContainsFunc(d.result.Changes, func(c result.Change) bool { return c.Pending != nil }) {
		shard += "; other shards may run lines that this one did not, so `owners report` on all of them has the last word"
	}
	return joinNonEmpty(", ", comparison, shard)
}

// oldSummary counts the faults that are not listed: those that the base has too, and a great many fixed ones.
func (d digest) oldSummary() string {
	var fixed, old string
	if d.fixesMany() {
		fixed = "Fixed: " + byRule(d.Loose.Fixed)
	}
	if len(d.all.Old) > 0 {
		old = "Already at the base, and not blocking: " + byRule(d.all.Old)
	}
	return joinNonEmpty(". ", fixed, old)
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
