// Package result is what a command concluded: the JSON that users save, and the input of every report.
package result

import (
	"slices"
	"strings"
	"time"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/model"
)

// Schema is the version of the JSON. Fields may be added without changing it.
const Schema = 1

// Status is a verdict, or the state of a kernel or case.
type Status string

// A verdict is Pass or Fail.
const (
	Pass        Status = "pass"
	Fail        Status = "fail"
	Unsupported Status = "unsupported"
	Untested    Status = "untested"
)

// PartlyChecked and NotChecked are what reports show for a Pass whose changed lines did not all run.
// They are never saved.
const (
	PartlyChecked Status = "partly checked"
	NotChecked    Status = "not checked"
)

func (s Status) shown(checked Checked) Status {
	switch {
	case s == Pass && checked == Partial:
		return PartlyChecked
	case s == Pass && checked == None:
		return NotChecked
	}
	return s
}

// Result is the conclusion of one command.
type Result struct {
	Schema  int     `json:"schema"`
	Verdict Status  `json:"verdict"`
	Checked Checked `json:"checked,omitempty"`
	// Tested rates the kernels of a test or a report: Full if all passed, and None if no case did.
	Tested Checked `json:"tested,omitempty"`
	// Command is check, test, run, gate, kernels or report.
	Command string    `json:"command"`
	Base    *Revision `json:"base,omitempty"`
	Head    *Revision `json:"head,omitempty"`
	Shard   *Shard    `json:"shard,omitempty"`
	// Team is set where the result is only that team's share of a report.
	Team string `json:"team,omitempty"`
	// KernelsOnly marks a report on several runs, none of which checked the ownership.
	KernelsOnly bool `json:"kernels_only,omitempty"`

	Findings []finding.Finding `json:"findings"`
	// Fixed holds the base's findings that are gone, at their lines in the base.
	Fixed   []finding.Finding `json:"fixed,omitempty"`
	Kernels []Kernel          `json:"kernels"`
	// Owners are the teams of a gate's changed files, by name, and then the files that have none.
	Owners []Owner `json:"owners,omitempty"`
	// Coverage joins that of the kernels, by file. Only a report has it.
	Coverage []FileCoverage `json:"coverage,omitempty"`
	// Changes has the files of kernel and tiling code that a gated change edits, in order of name.
	Changes []Change `json:"changes,omitempty"`
	// Notes say what limits the result's meaning, such as settings that could not be read.
	Notes []string `json:"notes,omitempty"`

	// Lines has every statement of the kernels that ran as Compiled. It is nil unless it was asked for.
	Lines model.Coverage `json:"-"`
	// Costs has the time that each kernel takes on one core. It is not saved, since no two runs give the same.
	Costs map[string]time.Duration `json:"-"`
}

// Shown is the verdict as people are told it.
func (r *Result) Shown() Status {
	if r.Tested == None || !r.Checked.Incomplete() {
		return r.Verdict.shown(r.Tested)
	}
	return r.Verdict.shown(r.Checked)
}

// Owner is one team's share of a change. Team is empty for the files that nobody owns.
type Owner struct {
	Team   string   `json:"team,omitempty"`
	People []string `json:"people,omitempty"`
	Files  []string `json:"files"`
}

// CheckedOwnership reports whether the lack of a finding about the ownership means anything.
func (r *Result) CheckedOwnership() bool {
	return !r.KernelsOnly && !slices.Contains([]string{"test", "run", "kernels"}, r.Command)
}

// Revision is one side of a comparison.
type Revision struct {
	// Name is the revision as the user knows it, such as "origin/main" or "work tree".
	Name string `json:"name"`
	// Commit and Time are those of HEAD for the work tree, and absent before the first commit.
	Commit  string    `json:"commit,omitempty"`
	Time    time.Time `json:"time,omitzero"`
	Author  string    `json:"author,omitempty"`
	Subject string    `json:"subject,omitempty"`
	// Parent is absent for a merge.
	Parent string `json:"parent,omitempty"`
	// Edited is set for a work tree that differs from HEAD, in a run with kernels.
	Edited bool `json:"edited,omitempty"`
}

// Shard says which part of a split run this is.
type Shard struct {
	// Index counts from 1.
	Index int `json:"index"`
	Count int `json:"count"`
}

// Kernel is the state of one kernel.
type Kernel struct {
	// Name is the kernel's folder.
	Name   string   `json:"name"`
	Target string   `json:"target,omitempty"`
	Teams  []string `json:"teams"`
	// Status is Fail for any error at head, even an old one that does not block. `owners kernels`
	// runs nothing, so it gives Untested for a kernel with no cases and otherwise no status.
	Status Status `json:"status,omitempty"`
	// Changed lists the kernel's files among the result's Changes, and Checked rates them.
	Changed []string `json:"changed,omitempty"`
	Checked Checked  `json:"checked,omitempty"`
	// WritesNothing is set if no case wrote an output, so that only faults could be found.
	WritesNothing bool `json:"writes_nothing,omitempty"`
	// Because holds the chains of files through which a change reaches the kernel.
	Because []string `json:"because,omitempty"`
	// Missing names the vendor's calls or instructions that made the kernel unsupported.
	Missing []string `json:"missing,omitempty"`
	Cases   []Case   `json:"cases,omitempty"`
	// Files counts the kernel's own sources.
	Files int `json:"files,omitempty"`
	// Coverage is set by a test of all the kernel's cases.
	Coverage []FileCoverage `json:"coverage,omitempty"`
}

// Shown is the status as people are told it.
func (k Kernel) Shown() Status {
	if k.WritesNothing {
		return k.Status.shown(None)
	}
	return k.Status.shown(k.Checked)
}

// Case is the state of one case at head, beside the base's figures where it ran there.
type Case struct {
	Name          string            `json:"name"`
	Status        Status            `json:"status"`
	Counters      map[string]int64  `json:"counters,omitempty"`
	BaseCounters  map[string]int64  `json:"base_counters,omitempty"`
	Resources     []model.Resources `json:"resources,omitempty"`
	BaseResources []model.Resources `json:"base_resources,omitempty"`
	// NotCompared says why nothing judged the outputs: there is no reference and no base run.
	NotCompared string   `json:"not_compared,omitempty"`
	Notes       []string `json:"notes,omitempty"`
	// Printed is what the case printed, if it failed or if that was asked for.
	Printed string `json:"printed,omitempty"`
	// Kept is the folder with the case's data and scripts, if they were asked for.
	Kept string `json:"kept,omitempty"`
}

// rateKernels leaves a whole gate to its changed lines, and a result with no kernels to its findings. A team
// with no kernel had nothing tested.
func (r *Result) rateKernels() Checked {
	anyPassed := func(k Kernel) bool {
		return k.Shown() != NotChecked && (k.Status == Pass || slices.ContainsFunc(k.Cases, func(c Case) bool { return c.Status == Pass }))
	}
	switch {
	case r.Team == "" && (len(r.Kernels) == 0 || r.Command != "test" && r.Command != "report"):
		return ""
	case !slices.ContainsFunc(r.Kernels, anyPassed):
		return None
	case slices.ContainsFunc(r.Kernels, func(k Kernel) bool { return k.Shown() != Pass }):
		return Partial
	}
	return Full
}

// Conclude puts the lists in order and sets the verdict. It is the last step of every command.
func (r *Result) Conclude() {
	r.Schema = Schema
	// Programs that read the JSON get empty lists, never null.
	r.Findings = append([]finding.Finding{}, r.Findings...)
	r.Kernels = append([]Kernel{}, r.Kernels...)
	for i := range r.Kernels {
		r.Kernels[i].Teams = append([]string{}, r.Kernels[i].Teams...)
	}
	finding.Sort(r.Findings)
	finding.Sort(r.Fixed)
	slices.Sort(r.Notes)
	slices.SortStableFunc(r.Kernels, func(a, b Kernel) int { return strings.Compare(a.Name, b.Name) })
	r.Verdict, r.Checked, r.Tested = Pass, CheckedOf(r.Changes), r.rateKernels()
	if slices.ContainsFunc(r.Findings, finding.Finding.Blocks) {
		r.Verdict = Fail
	}
}
