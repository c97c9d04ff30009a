package search

import (
	"cmp"
	"context"
	"fmt"
	"hash/fnv"
	"iter"
	"maps"
	"slices"

	"github.com/owners/owners/internal/cann/cases"
	"github.com/owners/owners/internal/model"
)

const (
	// usualElements is the size that calls are shrunk and varied to. It leaves room for a second pass
	// through one core's buffers. A larger call runs only for what no smaller one reaches, up to mostElements.
	usualElements = 400_000
	mostElements  = 6_000_000
	// An operator with no other call, such as one whose weights have fixed sizes, may run a few of lastResortElements.
	lastResortElements, lastResorts = 64_000_000, 2
	fewElements                     = 16
	mostWorkspace                   = 1 << 30
	// plansPerCase is how many variations are planned for each case of the budget.
	plansPerCase = 16
)

// candidate is a call with its plans.
type candidate struct {
	// base is zero if the base plans nothing.
	base, head model.Plan
	elements   int
	// given is set for a call as head's own tables or tests give it, and fitted for one that was only shrunk from that.
	given, fitted bool
	// path identifies the lines of host code that the call executes, and changed lists the changed ones.
	path    uint64
	changed []line
	// deepened is set for a call that was made from one which executed changed lines of the kernel, and
	// widened for such a call that has more axes above 1.
	deepened, widened bool
	// lastResort lets a call run that is over mostElements.
	lastResort bool
	ran        bool
}

func (c *candidate) runnable() bool {
	return c.head.Launch != nil && (c.elements <= mostElements || c.lastResort) && c.head.Launch.Workspace <= mostWorkspace
}

// route is equal for calls that take the same way through the host code to the same kernel.
func (c *candidate) route() string {
	if c.head.Launch == nil {
		return fmt.Sprint(c.path)
	}
	return fmt.Sprint(c.path, c.head.Launch.Build, c.head.Launch.TilingKey)
}

// plan plans calls at both revisions.
func (s *searcher) plan(ctx context.Context, calls []model.Call) ([]*candidate, error) {
	before, after, err := both(ctx, s.planningBase(), s.Head, func(op Operator, ctx context.Context) ([]model.Plan, error) {
		if op == s.Head {
			return op.Cover(ctx, calls...)
		}
		return op.Plan(ctx, calls...)
	})
	if err != nil {
		return nil, err
	}
	candidates := make([]*candidate, len(after))
	for i, plan := range after {
		path := fnv.New64a()
		for _, name := range slices.Sorted(maps.Keys(plan.Coverage)) {
			path.Write(plan.Coverage[name].Executed)
		}
		candidates[i] = &candidate{head: plan, elements: cases.Elements(plan.Call), path: path.Sum64(), changed: s.Goal.executed(plan.Coverage)}
		if before != nil {
			candidates[i].base = before[i]
		}
	}
	return candidates, nil
}

// add puts the calls that are new into the pool, and returns them.
func (s *searcher) add(ctx context.Context, calls []model.Call, given bool) ([]*candidate, error) {
	calls = slices.DeleteFunc(slices.Clone(calls), func(call model.Call) bool {
		fingerprint := cases.Fingerprint(call)
		known := s.planned[fingerprint]
		s.planned[fingerprint] = true
		return known
	})
	added, err := s.plan(ctx, calls)
	for _, c := range added {
		c.given = given
	}
	s.pool = append(s.pool, added...)
	return added, err
}

func (s *searcher) anyRunnable() bool { return slices.ContainsFunc(s.pool, (*candidate).runnable) }

// planSeeds takes the repository's calls, and guesses only if none of them can run.
func (s *searcher) planSeeds(ctx context.Context) error {
	if err := s.addListing(ctx, s.head.Tables); err != nil {
		return err
	}
	// Building the tiling tests takes seconds, so a table alone serves where no change is to be reached.
	if len(s.Goal.edits) > 0 || !s.anyRunnable() {
		recorded, err := s.Head.Record(ctx)
		if err == nil {
			err = s.addListing(ctx, recorded)
		}
		if err != nil {
			return err
		}
	}
	// The base's rows keep a change from passing by deleting its cases.
	if _, err := s.add(ctx, s.base.Tables.Calls, false); err != nil {
		return err
	}
	if base := s.planningBase(); base != nil && !s.anyRunnable() {
		recorded, err := base.Record(ctx)
		if err == nil {
			_, err = s.add(ctx, recorded.Calls, false)
		}
		if err != nil {
			return err
		}
	}
	if s.anyRunnable() {
		return nil
	}
	_, err := s.add(ctx, cases.Generate(s.head.Definition), false)
	if !s.anyRunnable() {
		s.allowLastResorts()
	}
	return err
}

// allowLastResorts takes the smallest call of each of a few routes.
func (s *searcher) allowLastResorts() {
	routes := map[string]bool{}
	for _, c := range slices.SortedStableFunc(slices.Values(s.pool), func(a, b *candidate) int { return a.elements - b.elements }) {
		if c.head.Launch != nil && c.elements <= lastResortElements && len(routes) < lastResorts && !routes[c.route()] {
			c.lastResort, routes[c.route()] = true, true
		}
	}
}

func (s *searcher) addListing(ctx context.Context, listing model.Listing) error {
	s.Notes = append(s.Notes, listing.Notes...)
	for _, call := range listing.Refused {
		s.expectedRefusals[cases.Fingerprint(call)] = true
	}
	var own, others []model.Call
	for _, call := range listing.Calls {
		if call.Borrowed {
			others = append(others, call)
		} else {
			own = append(own, call)
		}
	}
	given, err := s.add(ctx, own, true)
	if err != nil {
		return err
	}
	borrowed, err := s.add(ctx, others, false)
	if err != nil {
		return err
	}
	if _, err := s.add(ctx, listing.Refused, false); err != nil {
		return err
	}
	return s.fitLarge(ctx, slices.Concat(given, borrowed))
}

// fitLarge shrinks a large call for each route that no small one takes, those through changed lines first.
func (s *searcher) fitLarge(ctx context.Context, listed []*candidate) error {
	served := map[string]bool{}
	var large []*candidate
	for _, c := range s.pool {
		if c.runnable() && c.elements <= usualElements {
			served[c.route()] = true
		} else if (c.given || slices.Contains(listed, c)) && c.head.Launch != nil {
			large = append(large, c)
		}
	}
	slices.SortStableFunc(large, func(a, b *candidate) int { return cmp.Or(len(b.changed)-len(a.changed), a.elements-b.elements) })
	tries := max(2, s.Budget/2)
	for _, c := range large {
		if served[c.route()] || tries == 0 {
			continue
		}
		served[c.route()], tries = true, tries-1
		if err := s.fit(ctx, c); err != nil {
			return err
		}
	}
	return nil
}

// judge takes the calls that head launches in a way that suits. It takes none after an error, which it leaves in failure.
func (s *searcher) judge(ctx context.Context, failure *error, suits func(model.Plan) bool) cases.Judge {
	return func(call model.Call) (model.Call, bool) {
		var plans []model.Plan
		if *failure == nil {
			plans, *failure = s.Head.Plan(ctx, call)
		}
		if *failure != nil || plans[0].Launch == nil {
			return call, false
		}
		return plans[0].Call, suits(plans[0])
	}
}

// fit keeps the tiling key if it can. A call that stays large is still taken as far as it shrank.
func (s *searcher) fit(ctx context.Context, c *candidate) error {
	var err error
	for _, sameKey := range []bool{true, false} {
		small, ok := cases.Fit(s.head.Definition, c.head.Call, usualElements, s.judge(ctx, &err, func(p model.Plan) bool {
			return !sameKey || p.Launch.TilingKey == c.head.Launch.TilingKey
		}))
		if err != nil {
			return err
		}
		added, err := s.add(ctx, []model.Call{small}, false)
		for _, smaller := range added {
			smaller.fitted = true
		}
		if ok || err != nil {
			return err
		}
	}
	return nil
}

// planVariations varies one call of each route, and then those variations that found a new route.
func (s *searcher) planVariations(ctx context.Context) error {
	var given []model.Call
	for _, c := range s.pool {
		if c.given {
			given = append(given, c.head.Call)
		}
	}
	routes, fresh := map[string]bool{}, s.pool
	for _, share := range []int{plansPerCase * 2 / 3, plansPerCase / 3} {
		var sources []iter.Seq[model.Call]
		for _, c := range s.worthVarying(fresh, routes) {
			sources = append(sources, cases.Vary(s.head.Definition, c.head.Call, given, usualElements))
		}
		var err error
		if fresh, err = s.add(ctx, interleave(sources, share*s.Budget), false); err != nil {
			return err
		}
	}
	return nil
}

// worthVarying picks a small call for each route that is not yet known: first those through changed
// lines, and then one for each tiling key.
func (s *searcher) worthVarying(among []*candidate, known map[string]bool) (picked []*candidate) {
	rank, keys := map[*candidate]int{}, map[uint64]int{}
	for _, c := range among {
		if c.runnable() && c.elements <= usualElements && !known[c.route()] {
			known[c.route()] = true
			rank[c], picked = keys[c.head.Launch.TilingKey]-min(len(c.changed), 2), append(picked, c)
			keys[c.head.Launch.TilingKey]++
		}
	}
	slices.SortStableFunc(picked, func(a, b *candidate) int { return rank[a] - rank[b] })
	return picked[:min(len(picked), max(1, s.Budget/3))]
}

// interleave takes from each source in turn, up to limit calls.
func interleave(sources []iter.Seq[model.Call], limit int) (calls []model.Call) {
	var nexts []func() (model.Call, bool)
	for _, source := range sources {
		next, stop := iter.Pull(source)
		defer stop()
		nexts = append(nexts, next)
	}
	for len(nexts) > 0 && len(calls) < limit {
		next := nexts[0]
		nexts = nexts[1:]
		if call, ok := next(); ok {
			calls, nexts = append(calls, call), append(nexts, next)
		}
	}
	return calls
}
