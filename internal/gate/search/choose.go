package search

import (
	"fmt"
	"math/bits"
	"slices"

	"github.com/owners/owners/internal/cann/cases"
	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/internal/model/tensor"
	"github.com/owners/owners/internal/system/cache"
)

// The worth of running a call that is the first to have a trait.
const (
	worthOfEarlyKey    = 400
	worthOfChangedLine = 100
	worthOfWidth       = 100
	worthOfKey         = 40
	worthOfGivenCall   = 8
	worthOfShape       = 4
)

// chooser picks the call that adds the most to those that have run.
type chooser struct {
	*searcher
	// kernelEdits are the changed files of the kernel, and seeking says that some of their lines have not run.
	kernelEdits []string
	seeking     bool
	// seen holds the traits of the calls that have run.
	seen map[string]bool
	// seenAtChange holds those of the calls that executed changed lines of the kernel.
	seenAtChange map[string]bool
	// ways holds each build and set of changed lines that a call was deepened for.
	ways map[string]bool
	// judged holds the changed lines of host code that those calls have executed.
	judged map[line]bool
	// faulty is set once one of them has shown a new error.
	faulty bool
	// nearness is how close each tiling key has come to the kernel's changed lines, as [Goal.nearness] counts.
	nearness map[uint64]int
	// works says of each build that was tried whether it compiled.
	works map[cache.Key]bool
	// elements and instructions are the work that is left in the budget.
	elements     int
	instructions int64
	// largest bounds the elements for each tiling key that has had a call too heavy to run.
	largest map[uint64]int
}

func (s *searcher) newChooser() *chooser {
	edits := s.Goal.among(s.head.KernelFiles)
	return &chooser{
		searcher: s, kernelEdits: edits, seeking: len(edits) > 0, seen: map[string]bool{}, judged: map[line]bool{},
		seenAtChange: map[string]bool{}, ways: map[string]bool{},
		nearness: map[uint64]int{}, works: map[cache.Key]bool{}, elements: mostElements + s.Budget*usualElements/2,
		instructions: model.MostInstructions * int64(2+s.Budget/12), largest: map[uint64]int{},
	}
}

// next returns nil once no call would add anything.
func (ch *chooser) next() (best *candidate) {
	highest := 0.0
	for _, c := range ch.pool {
		if c.ran || !c.runnable() || c.elements > ch.elements && !c.lastResort || ch.instructions <= 0 {
			continue
		}
		if most, bounded := ch.largest[c.head.Launch.TilingKey]; bounded && c.elements > most {
			continue
		}
		works, tried := ch.works[c.head.Launch.Build]
		if !works && (tried || !ch.mayBuild(c)) {
			continue
		}
		score := ch.worth(c) / (1 + float64(c.elements)/usualElements)
		if !tried {
			score /= 2
		}
		if hasEmptyInput(c.head.Call) {
			// It runs little of the kernel.
			score /= 8
		} else if c.elements < fewElements {
			// It hides a wrong address, and may have no axis to stretch.
			score /= 2
		}
		if !c.given && !c.fitted {
			score /= 2
		}
		if c.base.Launch == nil && ch.planningBase() != nil {
			// Only a golden could judge it.
			score /= 4
		}
		if score > highest {
			best, highest = c, score
		}
	}
	return best
}

// mayBuild says whether a call is worth another build, which costs as much as many runs.
func (ch *chooser) mayBuild(c *candidate) bool {
	failed := 0
	for _, works := range ch.works {
		if !works {
			failed++
		}
	}
	_, triedKey := ch.nearness[c.head.Launch.TilingKey]
	switch {
	case failed >= 2 && failed == len(ch.works):
		// A kernel that lacks a name mostly lacks it for every dtype.
		return false
	case ch.seeking || len(ch.freshLines(c)) > 0:
		return len(ch.works) < max(2, ch.Budget/3)
	case ch.faulty:
		return false
	case !triedKey:
		return len(ch.works) < max(2, ch.Budget/4)
	}
	return len(ch.works) < max(2, ch.Budget/8)
}

// freshLines are the changed lines of host code that only a run of this call would be the first to judge.
func (ch *chooser) freshLines(c *candidate) []line {
	if c.plannedAlike() {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(c.changed), func(l line) bool { return ch.judged[l] })
}

// sameAtBase is true if the call would run the same code on the same data at both revisions.
func (s *searcher) sameAtBase(c *candidate) bool {
	return s.head.KernelDigest != "" && s.head.KernelDigest == s.base.KernelDigest && c.base.Launch != nil && c.base.Launch.Digest == c.head.Launch.Digest
}

func (ch *chooser) worth(c *candidate) (worth float64) {
	launch := c.head.Launch
	if len(ch.seen) == 0 {
		// One call always runs, to show the state of the kernel.
		worth = 1
	}
	if ch.sameAtBase(c) {
		return worth
	}
	retiled := !c.plannedAlike()
	if !retiled && !ch.Rebuilt && len(ch.Goal.edits) == 0 && len(ch.seen) > 0 {
		// Only comments and layout differ.
		return worth
	}
	if fresh := ch.freshLines(c); len(fresh) > 0 {
		worth += worthOfChangedLine + float64(len(fresh))
	}
	nearness, tried := ch.nearness[launch.TilingKey]
	switch {
	case !tried && ch.seeking && len(ch.nearness) < ch.Budget/3:
		// Otherwise ever more shapes for the first key that comes near would crowd out those that reach the other lines.
		worth += worthOfEarlyKey
	case !tried && (ch.seeking || retiled):
		worth += worthOfKey
	}
	interest := float64(nearness * nearness)
	if retiled || ch.Rebuilt {
		interest = max(interest, 2)
	} else if !tried {
		interest = 1
	}
	for _, trait := range ch.traits(c) {
		if c.deepened && !ch.seenAtChange[trait] {
			// One key may have many branches, so only the calls that took the changed one count.
			worth += worthOfShape * interest * 2
		} else if !ch.seen[trait] {
			worth += worthOfShape * interest
		}
	}
	if c.widened && !ch.faulty {
		worth += worthOfWidth
	}
	if c.given && ch.Base == nil {
		worth += worthOfGivenCall
	}
	return worth
}

// traits are the ways in which calls with one tiling key may still take other branches of the kernel.
func (ch *chooser) traits(c *candidate) []string {
	launch, call := c.head.Launch, c.head.Call
	perCore, last := c.elements/launch.Blocks, lastExtent(call)
	described := []string{
		"build " + string(launch.Build),
		fmt.Sprint("host path ", c.path),
		fmt.Sprint("cores ", min(launch.Blocks, 3)),
		fmt.Sprint("work for each core ", bits.Len(uint(perCore))/3),
		fmt.Sprint("tail ", last%8 != 0, min(launch.Blocks, 2), perCore > usualElements/8),
		fmt.Sprint("row ", bits.Len(uint(last))/3),
		fmt.Sprint("data ", call.Pattern, launch.Build, min(launch.Blocks, 2)),
		fmt.Sprint("data on a busy core ", call.Pattern, perCore > usualElements/32),
	}
	for _, length := range cases.Lengths(ch.head.Definition, call) {
		described = append(described, fmt.Sprint("last block ", (length+63)/64%4, length%64 == 0, length > 256))
	}
	for name, value := range call.Attributes {
		if flag, isFlag := value.(bool); isFlag {
			described = append(described, fmt.Sprint(name, flag))
		}
	}
	for i := range described {
		described[i] = fmt.Sprint(launch.TilingKey, " ", described[i])
	}
	return described
}

func hasEmptyInput(call model.Call) bool {
	return slices.ContainsFunc(call.Inputs, func(operand model.Operand) bool {
		return slices.ContainsFunc(operand.Tensors, func(spec model.TensorSpec) bool { return slices.Contains(spec.Shape, 0) })
	})
}

// lastExtent is the length of the rows of the largest input.
func lastExtent(call model.Call) (extent int) {
	most := 0
	for _, operand := range call.Inputs {
		for _, spec := range operand.Tensors {
			if count, _ := tensor.Elements(spec.DType, spec.Shape); count > most && len(spec.Shape) > 0 {
				most, extent = count, spec.Shape[len(spec.Shape)-1]
			}
		}
	}
	return extent
}

// avoid keeps to far smaller calls for the key of one that was too heavy.
func (ch *chooser) avoid(c *candidate) {
	ch.largest[c.head.Launch.TilingKey], ch.works[c.head.Launch.Build] = c.elements/8-1, true
}

// learn takes in a call that ran. If it was not judged, others may yet show what it could not.
func (ch *chooser) learn(c *candidate, run *model.Run, judged bool) {
	launch := c.head.Launch
	c.ran, ch.elements = true, ch.elements-c.elements
	ch.works[launch.Build] = built(run)
	if !built(run) {
		return
	}
	nearness := ch.Goal.nearness(run.Coverage, ch.kernelEdits)
	ch.nearness[launch.TilingKey] = max(ch.nearness[launch.TilingKey], nearness)
	for _, trait := range ch.traits(c) {
		ch.seen[trait], ch.seenAtChange[trait] = true, ch.seenAtChange[trait] || nearness == atChange
	}
	if judged {
		for _, l := range c.changed {
			ch.judged[l] = true
		}
		ch.Goal.runs.Add(run.Coverage)
		ch.seeking = ch.Goal.remains(ch.kernelEdits)
	}
}
