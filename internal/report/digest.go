package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/owners/owners/internal/report/teams"
	"github.com/owners/owners/internal/result"
)

// digest is a result arranged for reading.
type digest struct {
	result *result.Result
	// all holds every fault. Each is also in Loose, or with its kernel.
	all, Loose faultSet
	Kernels    []*kernelDigest
	// Changes are those with lines that did not run.
	Changes []change
	// countsOld is set where old faults are listed too, so that the headline agrees with the list.
	countsOld bool
}

// faultSet sorts faults by what the change has to do with them.
type faultSet struct{ Current, Old, Fixed []fault }

func (s *faultSet) add(f fault) {
	switch {
	case f.fixed:
		s.Fixed = append(s.Fixed, f)
	case f.urgency() == old:
		s.Old = append(s.Old, f)
	default:
		s.Current = append(s.Current, f)
	}
}

// All lists the faults, the most urgent first.
func (s faultSet) All() []fault { return slices.Concat(s.Current, s.Old, s.Fixed) }

func (s faultSet) blocks() bool { return len(s.Current) > 0 && s.Current[0].Blocks() }

func digestOf(r *result.Result) digest {
	d := digest{result: r, Changes: changesWithGaps(r)}
	kernels := map[string]*kernelDigest{}
	for _, k := range r.Kernels {
		kernels[k.Name] = &kernelDigest{Kernel: k}
		d.Kernels = append(d.Kernels, kernels[k.Name])
	}
	for _, f := range append(faultsOf(r.Findings, false), faultsOf(r.Fixed, true)...) {
		if r.ListsAsLines(f.Finding) {
			continue
		}
		d.all.add(f)
		if k := kernels[f.Kernel]; k != nil {
			k.add(f)
		} else {
			d.Loose.add(f)
		}
	}
	return d
}

// section is what one team, or several together, must look at.
type section struct {
	teams   string
	loose   faultSet
	kernels []*kernelDigest
	changes []change
}

func (s *section) blocks() bool {
	return s.loose.blocks() || slices.ContainsFunc(s.kernels, (*kernelDigest).blocks)
}

// sections leaves out teams that have only old faults, and starts with those that block.
func (d digest) sections() []*section {
	sections := map[string]*section{}
	sectionOf := func(owners ...string) *section {
		name := teamsName(owners...)
		if sections[name] == nil {
			sections[name] = &section{teams: name}
		}
		return sections[name]
	}
	for _, k := range d.Kernels {
		s := sectionOf(k.Teams...)
		s.kernels = append(s.kernels, k)
	}
	for _, c := range d.Changes {
		s := sectionOf(c.Team)
		s.changes = append(s.changes, c)
	}
	listed := d.Loose.Current
	if !d.fixesMany() {
		listed = slices.Concat(listed, d.Loose.Fixed)
	}
	for _, f := range listed {
		sectionOf(f.Team).loose.add(f)
	}
	return slices.SortedFunc(maps.Values(sections), func(a, b *section) int {
		return cmp.Or(trueFirst(a.blocks(), b.blocks()), trueFirst(a.teams != teams.Nobody, b.teams != teams.Nobody), cmp.Compare(a.teams, b.teams))
	})
}

// otherOwners names the teams whose files break a kernel that is not theirs. The kernel's section does not.
func (d digest) otherOwners() (lines []string) {
	for _, owner := range d.result.Owners {
		for _, k := range d.Kernels {
			files := slices.DeleteFunc(slices.Clone(k.Changed), func(file string) bool { return !slices.Contains(owner.Files, file) })
			if owner.Team != "" && len(files) > 0 && k.blocks() && !slices.Contains(k.Teams, owner.Team) {
				lines = append(lines, fmt.Sprintf("%s owns changed code of %s: %s", owner.Team, k.Name, some(files, 3)))
				break
			}
		}
	}
	return lines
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

// maxFixedListed keeps a pruned ownership file from burying what the change did to its kernels.
const maxFixedListed = 12

func (d digest) fixesMany() bool { return len(d.Loose.Fixed) > maxFixedListed }
