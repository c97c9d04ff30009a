package owners

import (
	"maps"
	"slices"
	"strings"
)

// reconcileShared keeps what cannot be edited: an entry in an intricate form, and text that serves
// several entries through a YAML anchor if they need different edits.
func (p *planner) reconcileShared() {
	sharing := map[span][]*entry{}
	for _, e := range p.entries {
		sharing[e.place.value] = append(sharing[e.place.value], e)
	}
	for _, group := range sharing {
		p.ownershipLeads(group)
		reason := p.obstacle(group)
		for _, e := range group {
			if d := p.decisions[e]; reason != "" && d != nil && d.action != Kept {
				p.decisions[e] = &decision{action: Kept, reason: d.reason + "; " + reason, blocked: true}
			}
		}
	}
}

// ownershipLeads lets an llt entry go where the src entry with the same text goes, and no further.
func (p *planner) ownershipLeads(group []*entry) {
	for _, leader := range group {
		if d := p.decisions[leader]; leader.role != testing && d != nil && d.action == Rewritten {
			for _, e := range group {
				if e.role == testing && e.path == leader.path && p.decisions[e] != nil && p.decisions[e].action == Rewritten {
					p.decisions[e] = d
				}
			}
		}
	}
}

// obstacle says why entries that share one written path cannot be edited as decided.
func (p *planner) obstacle(group []*entry) string {
	const shared = "it is shared through a YAML anchor, so edit it by hand"
	outcome := func(e *entry) string {
		if d := p.decisions[e]; d != nil && d.action != Kept {
			return string(d.action) + strings.Join(p.spellAll(e, d.targets), "\x00")
		}
		return ""
	}
	outcomes, anchor := map[span]string{}, group[0].place
	for _, e := range group {
		if e.place.layout == intricate {
			return "it is not on a line of its own, so edit it by hand"
		}
		if other, seen := outcomes[e.place.item]; seen && other != outcome(e) {
			return shared
		}
		outcomes[e.place.item] = outcome(e)
		if d := p.decisions[e]; d != nil && len(d.targets) > 1 && anchor.aliases > 0 {
			return shared
		}
		if !e.place.isAlias() {
			anchor = e.place
		}
	}
	// An alias can be edited by itself. The anchor can only take all of its aliases with it.
	if anchor.isAlias() || outcomes[anchor.item] == "" {
		return ""
	}
	for _, other := range outcomes {
		if len(outcomes) <= anchor.aliases || other != outcomes[anchor.item] && other != string(Removed) {
			return shared
		}
	}
	return ""
}

// unblock takes the decisions that a second run would take on entries that are blocked, since the
// other edits may have settled what their sharers need. It reports whether there were any.
func (p *planner) unblock(edited *File, trace Tracer) (bool, error) {
	blocked := slices.DeleteFunc(slices.Clone(p.entries), func(e *entry) bool { return p.decisions[e] == nil || !p.decisions[e].blocked })
	if len(blocked) == 0 {
		return false, nil
	}
	second, err := edited.plan(trace, p.PruneOptions)
	if err != nil {
		return false, err
	}
	// The edited file lists a blocked entry's equals in the same order as this one.
	later := map[identity][]*entry{}
	for _, e := range edited.entries {
		later[e.identity()] = append(later[e.identity()], e)
	}
	adopted := map[*entry]*decision{}
	for _, e := range blocked {
		same := later[e.identity()]
		later[e.identity()] = same[1:]
		d := second.decisions[same[0]]
		if d == nil || d.action == Kept {
			continue
		}
		if e.role != testing && slices.ContainsFunc(p.filesOf(d.targets), func(file string) bool {
			return !p.entitled(e, file) && !slices.Equal(p.TeamsOf(file), e.teams)
		}) {
			return false, nil
		}
		d.reason = "it is listed twice"
		if went := p.fates[e]; went != nil && len(went.moves) > 0 {
			d.reason = went.describe()
		}
		adopted[e] = d
	}
	maps.Copy(p.decisions, adopted)
	return len(adopted) > 0, nil
}
