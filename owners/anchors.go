package owners

import (
	"slices"
	"strings"
)

// sharing groups the entries by the text that they are read from. Only YAML aliases make groups of several.
func (f *File) sharing() map[span][]*entry {
	groups := map[span][]*entry{}
	for _, e := range f.entries {
		groups[e.place.value] = append(groups[e.place.value], e)
	}
	return groups
}

// reconcileShared keeps what cannot be edited: an entry in an intricate form, and text that serves
// several entries if they need different edits.
func (p *planner) reconcileShared(sharing map[span][]*entry) {
	for spreading := true; spreading; {
		for _, group := range sharing {
			if reason := p.obstacle(group); reason != "" {
				for _, e := range group {
					p.block(e, reason)
				}
			}
		}
		spreading = p.blockRivals()
	}
}

// block keeps an entry that was to be edited, and reports whether it was.
func (p *planner) block(e *entry, reason string) bool {
	d := p.decisions[e]
	if d == nil || d.action == Kept {
		return false
	}
	p.decisions[e] = &decision{action: Kept, reason: d.reason + "; " + reason, blocked: true}
	return true
}

// blockRivals keeps the entries that compete with a blocked one for a moved file. Without them, a
// later run could not tell which of the two had owned it.
func (p *planner) blockRivals() (spread bool) {
	contested := map[string]bool{}
	for e, went := range p.fates {
		for _, move := range went.survivors() {
			contested[move.From] = contested[move.From] || p.decisions[e].blocked
		}
	}
	for e, went := range p.fates {
		if slices.ContainsFunc(went.moves, func(m Move) bool { return contested[m.From] }) {
			spread = p.block(e, "another entry for the same file cannot be edited, so edit both by hand") || spread
		}
	}
	return spread
}

// ownershipLeads lets an llt entry go where the src entry with the same text goes, and no further.
func (p *planner) ownershipLeads(group []*entry) {
	for _, leader := range group {
		if d := p.decisions[leader]; leader.role != testing && d != nil && d.action == Rewritten {
			for _, e := range group {
				if e.role == testing && e.path == leader.path && p.decisions[e] != nil && p.decisions[e].action == Rewritten {
					p.decisions[e] = &decision{action: Rewritten, targets: slices.Clone(d.targets), reason: d.reason}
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
