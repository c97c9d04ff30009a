package teams

import (
	"cmp"
	"maps"
	"slices"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/result"
)

// knowledge is what a series of runs has found. A run replaces only what it looked at, so a gate of
// one kernel does not hide the failures that last night's tests found in others.
type knowledge struct {
	runs    int
	latest  *result.Result
	kernels map[string]*part
	// Findings of no kernel come from the latest run that checked the ownership, and from the
	// latest that did not.
	ownership, other part
	checkedOwnership bool
	// changes are those of a gate, for as long as the runs are of its head.
	changes []result.Change
	// coverage goes by kernel. A gate runs only some cases, so it leaves this as it is.
	coverage map[string]measurement
}

// measurement is a kernel's coverage, with the number of the run that gave it.
type measurement struct {
	run   int
	files []result.FileCoverage
}

// part is a share of one run.
type part struct {
	kernel          result.Kernel
	findings, fixed []finding.Finding
}

func (k *knowledge) learn(run *result.Result) {
	if run.Command == "gate" || k.latest == nil || !run.Head.Same(k.latest.Head) {
		k.changes = run.Changes
	}
	k.runs, k.latest = k.runs+1, run
	loose := &k.other
	if run.CheckedOwnership() {
		k.checkedOwnership = true
		// It has also read the settings again.
		k.other.findings = slices.DeleteFunc(k.other.findings, func(f finding.Finding) bool { return f.Rule == finding.Syntax })
		loose = &k.ownership
	}
	*loose = part{}
	parts := map[string]*part{}
	for _, kernel := range run.Kernels {
		if kernel.Coverage != nil {
			k.coverage[kernel.Name] = measurement{k.runs, kernel.Coverage}
		}
		kernel.Coverage = k.coverage[kernel.Name].files
		parts[kernel.Name] = &part{kernel: kernel}
		// A kernel that was only listed keeps the status that it had.
		if kernel.Status != "" || k.kernels[kernel.Name] == nil {
			k.kernels[kernel.Name] = parts[kernel.Name]
		}
	}
	for _, f := range run.Findings {
		p := cmp.Or(parts[f.Kernel], loose)
		p.findings = append(p.findings, f)
	}
	for _, f := range run.Fixed {
		p := cmp.Or(parts[f.Kernel], loose)
		p.fixed = append(p.fixed, f)
	}
}

// state gives what is known as one result.
func (k *knowledge) state(notes []string) *result.Result {
	r := *k.latest
	r.Notes = slices.Clone(r.Notes)
	if r.Team == "" || k.runs > 1 {
		// A saved share keeps its own, to which other teams' kernels have added.
		r.Coverage = k.joinedCoverage()
	}
	if k.runs > 1 {
		// It is no longer one command's comparison with one base.
		r.Command, r.Base, r.Kernels, r.Notes = "report", nil, nil, slices.Compact(slices.Sorted(slices.Values(notes)))
		r.KernelsOnly, r.Changes, r.Owners, r.Team = !k.checkedOwnership, k.changes, nil, ""
		r.Findings, r.Fixed = slices.Clone(k.ownership.findings), slices.Concat(k.ownership.fixed, k.other.fixed)
		for _, f := range k.other.findings {
			if !slices.ContainsFunc(k.ownership.findings, func(g finding.Finding) bool { return f.File == g.File && f.Message == g.Message }) {
				r.Findings = append(r.Findings, f)
			}
		}
		for _, p := range k.kernels {
			r.Kernels, r.Findings, r.Fixed = append(r.Kernels, p.kernel), append(r.Findings, p.findings...), append(r.Fixed, p.fixed...)
		}
	}
	r.Conclude()
	return &r
}

func (k *knowledge) joinedCoverage() []result.FileCoverage {
	files := map[string]result.FileCoverage{}
	for _, m := range slices.SortedFunc(maps.Values(k.coverage), func(a, b measurement) int { return a.run - b.run }) {
		for _, file := range m.files {
			files[file.File] = files[file.File].Join(file)
		}
	}
	return slices.SortedFunc(maps.Values(files), func(a, b result.FileCoverage) int { return cmp.Compare(a.File, b.File) })
}
