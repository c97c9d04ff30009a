package search

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/cann/cases"
	"github.com/owners/owners/internal/model"
)

const (
	// mostShrunk bounds the faults that are shrunk, since more are mostly echoes of the first.
	mostShrunk = 2
	shrinkRuns = 20
)

func (s *searcher) runChosen(ctx context.Context) error {
	differs := func(c *candidate) bool { return c.head.Launch != nil && !s.sameAtBase(c) }
	if s.SameLaunches = !s.Rebuilt && s.anyRunnable() && !slices.ContainsFunc(s.pool, differs); s.SameLaunches {
		return nil
	}
	ch := s.newChooser()
	var invalid []Pair
	heavy := 0
	for range s.Budget {
		c := ch.next()
		if c == nil {
			break
		}
		pair, err := s.runWithValidData(ctx, c)
		if err != nil {
			return err
		}
		if ch.instructions -= pair.work; pair.tooHeavy() {
			ch.avoid(c)
			heavy++
			continue
		}
		// A guess on which the base stops, or with no base on which head does, was probably no valid call.
		witness := cmp.Or(pair.Base, pair.Head)
		if pair.Guessed && !witness.Finished && built(pair.Head) && len(witness.Missing) == 0 {
			invalid = append(invalid, pair)
		} else {
			s.Pairs = append(s.Pairs, pair)
		}
		ch.faulty = ch.faulty || len(s.Faults(pair)) > 0
		ch.learn(c, pair.Head, pair.Head.Finished && witness.Finished)
		if timedOut(pair.Head) || timedOut(witness) {
			// Each further case might take as long.
			break
		}
		if err := ch.deepen(ctx, c, pair); err != nil {
			return err
		}
	}
	if len(s.Pairs) == 0 && len(invalid) > 0 {
		s.Pairs, invalid = invalid[:1], invalid[1:]
	}
	if heavy > 0 {
		s.Notes = append(s.Notes, fmt.Sprintf("cases that were not checked, because they need too many instructions: %d", heavy))
	}
	if len(invalid) > 0 {
		s.Notes = append(s.Notes, fmt.Sprintf("guessed cases that were not checked, because the kernel does not finish them even without the change: %d", len(invalid)))
	}
	return nil
}

// tooHeavy is true of a call that ran out of instructions, unless the base needs only a small part of them.
func (p Pair) tooHeavy() bool {
	return p.work > model.MostInstructions || timedOut(p.Head) && p.work > model.MostInstructions/4
}

// runWithValidData tries other guesses at indices and counts, if the first makes even the base fault.
func (s *searcher) runWithValidData(ctx context.Context, c *candidate) (Pair, error) {
	first, guessedData, err := s.run(ctx, c, c.head.Call)
	faults := func(p Pair) bool { return slices.ContainsFunc(cmp.Or(p.Base, p.Head).Findings, isFault) }
	if err != nil || !guessedData || !built(first.Head) || !faults(first) || timedOut(first.Head) {
		return first, err
	}
	for _, call := range cases.Fallbacks(s.head.Definition, c.head.Call) {
		pair, _, err := s.run(ctx, c, call)
		if err != nil || !faults(pair) {
			pair.Selector = cases.Text(s.head.Definition, call)
			return pair, err
		}
	}
	return first, nil
}

func (s *searcher) run(ctx context.Context, c *candidate, call model.Call) (pair Pair, guessedData bool, err error) {
	base := s.planningBase()
	if c.base.Launch == nil || s.sameAtBase(c) {
		base = nil
	}
	before, after, err := both(ctx, base, s.Head, func(op Operator, ctx context.Context) (model.CallRun, error) { return op.Run(ctx, call) })
	pair = s.pairOf(c, call)
	pair.Head, pair.Guessed = &after.Run, pair.Guessed || after.GuessedData
	if c.base.Launch != nil && c.head.Launch != nil && !c.plannedAlike() {
		pair.OtherCores = call.Cores > 0 && c.base.Launch.Blocks != c.head.Launch.Blocks
		pair.OtherOrder = after.GuessedData && cases.RepeatsIndices(s.head.Definition, call)
	}
	if pair.work = after.Instructions; base != nil {
		pair.Base, pair.work = &before.Run, before.Instructions
	} else if c.base.Launch != nil {
		same := after.Run
		pair.Base = &same
	}
	return pair, after.GuessedData, err
}

// pairOf has no runs yet.
func (s *searcher) pairOf(c *candidate, call model.Call) Pair {
	if c.given {
		return Pair{Call: call, Selector: call.Name}
	}
	return Pair{Call: call, Selector: cases.Text(s.head.Definition, call), Guessed: true}
}

// isFault leaves out a wrong result, which may be the golden's own mistake.
func isFault(f finding.Finding) bool {
	return f.Severity == finding.Error && f.Rule != finding.WrongResult
}

func timedOut(run *model.Run) bool {
	return slices.ContainsFunc(run.Findings, func(f finding.Finding) bool { return f.Rule == finding.Timeout })
}

// runNamed runs the calls that the user asks for. Whoever writes a call out vouches for it.
func (s *searcher) runNamed(ctx context.Context) error {
	listed, recorded := s.head.Tables.Calls, false
	names := s.Only
	if slices.ContainsFunc(names, model.IsPattern) {
		recording, err := s.Head.Record(ctx)
		if err != nil {
			return err
		}
		listed, recorded = slices.Concat(listed, recording.Calls), true
		names = s.expand(listed)
	}
	for _, name := range names {
		named := func(call model.Call) bool { return call.Name == name }
		call, err := cases.Parse(s.head.Definition, name)
		if call.Name = name; err != nil {
			if !recorded && !slices.ContainsFunc(listed, named) {
				recording, err := s.Head.Record(ctx)
				if err != nil {
					return err
				}
				listed, recorded = slices.Concat(listed, recording.Calls), true
			}
			i := slices.IndexFunc(listed, named)
			if i < 0 {
				continue
			}
			call = listed[i]
		}
		added, err := s.add(ctx, []model.Call{call}, true)
		for _, c := range added {
			var pair Pair
			if pair, _, err = s.run(ctx, c, c.head.Call); err == nil {
				c.ran, pair.Guessed = true, false
				s.Pairs = append(s.Pairs, pair)
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// expand replaces each pattern by the names of the calls that match it, as far as the budget goes.
func (s *searcher) expand(listed []model.Call) []string {
	var matched []string
	for _, call := range listed {
		if slices.ContainsFunc(s.Only, func(typed string) bool { return model.IsPattern(typed) && model.NameMatches(typed, call.Name) }) {
			matched = append(matched, call.Name)
		}
	}
	if left := len(matched) - s.Budget; left > 0 {
		matched, s.Notes = matched[:s.Budget], append(s.Notes, fmt.Sprintf("cases that match, but were not run because of --budget: %d", left))
	}
	return append(slices.DeleteFunc(slices.Clone(s.Only), model.IsPattern), matched...)
}

// shrinkFailures adds a smaller call for each of the first new faults.
func (s *searcher) shrinkFailures(ctx context.Context) error {
	var known []string
	shrunk := 0
	slices.SortStableFunc(s.Pairs, func(a, b Pair) int { return cases.Elements(a.Call) - cases.Elements(b.Call) })
	for i, pair := range slices.Clone(s.Pairs) {
		faults := s.Faults(pair)
		if len(faults) == 0 || slices.Contains(known, faults[0]) || !built(pair.Head) || timedOut(pair.Head) || shrunk == mostShrunk {
			continue
		}
		known, shrunk = append(known, faults...), shrunk+1
		smaller, err := s.shrink(ctx, pair, faults[0])
		if err != nil {
			return err
		}
		if s.Pairs[i].Shrunk = smaller == nil; smaller != nil {
			smaller.Call.Name = pair.Call.Name + "-small"
			s.Pairs = append(s.Pairs, *smaller)
		}
	}
	return nil
}

// shrink returns nil if no smaller call has the fault and nothing new. A further fault may only mean that the call is no longer valid.
func (s *searcher) shrink(ctx context.Context, failed Pair, fault string) (smallest *Pair, _ error) {
	original, err := s.plan(ctx, []model.Call{failed.Call})
	if err != nil {
		return nil, err
	}
	runs, known := shrinkRuns, s.Faults(failed)
	isNew := func(fault string) bool { return !slices.Contains(known, fault) }
	cases.Minimize(s.head.Definition, failed.Call, 4*shrinkRuns, func(call model.Call) (model.Call, bool) {
		var planned []*candidate
		if err == nil && runs > 0 {
			planned, err = s.plan(ctx, []model.Call{call})
		}
		// Another build would cost more than the smaller case is worth.
		if len(planned) == 0 || planned[0].head.Launch == nil || planned[0].head.Launch.Build != original[0].head.Launch.Build {
			return call, false
		}
		var pair Pair
		pair, _, err = s.run(ctx, planned[0], planned[0].head.Call)
		pair.Guessed, pair.Shrunk = failed.Guessed, true
		if runs--; err == nil && timedOut(pair.Head) {
			runs = 0
		}
		if err != nil || (pair.Base == nil) != (failed.Base == nil) {
			return call, false
		}
		if faults := s.Faults(pair); !slices.Contains(faults, fault) || slices.ContainsFunc(faults, isNew) {
			return call, false
		}
		smallest = &pair
		return pair.Call, true
	})
	return smallest, err
}
