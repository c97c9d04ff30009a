package owners

import (
	"fmt"
	"slices"
	"strings"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/base/paths"
)

// Action is what pruning does with an entry.
type Action string

// The actions.
const (
	Rewritten Action = "rewritten"
	Removed   Action = "removed"
	Kept      Action = "kept"
)

// decision is the action for one entry.
type decision struct {
	action Action
	// targets are the paths that take a rewritten entry's place.
	targets []string
	reason  string
	// blocked is set if the entry is kept only because of how it is written.
	blocked bool
	// below is the line of a CODEOWNERS file that the rewritten entry must follow in order to win, or 0.
	below int
}

func keep(reason string) *decision { return &decision{action: Kept, reason: reason} }

func remove(format string, args ...any) *decision {
	return &decision{action: Removed, reason: fmt.Sprintf(format, args...)}
}

// planner decides each entry against the unedited file, so that the order of entries does not matter.
type planner struct {
	*File
	PruneOptions
	fates     map[*entry]*fate
	decisions map[*entry]*decision
	// claims lists, for each moved file, the stale entries that owned it.
	claims map[string][]*entry
}

func (f *File) plan(trace Tracer, options PruneOptions) (*planner, error) {
	stale := f.stale()
	fates, err := f.fates(stale, trace)
	if err != nil {
		return nil, err
	}
	p := &planner{f, options, fates, map[*entry]*decision{}, map[string][]*entry{}}
	for e, went := range fates {
		for _, move := range went.survivors() {
			if slices.ContainsFunc(f.winners(move.From), e.agrees) {
				p.claims[move.To] = append(p.claims[move.To], e)
			}
		}
	}
	if err := p.checkKept(); err != nil {
		return nil, err
	}
	for _, e := range stale {
		p.decisions[e] = p.decideStale(e)
	}
	sharing := f.sharing()
	for _, group := range sharing {
		p.ownershipLeads(group)
	}
	p.dropRepeats()
	p.avoidRepeats()
	p.reconcileShared(sharing)
	p.protectPrefixes()
	p.reconcileShared(sharing)
	return p, nil
}

func (p *planner) inScope(e *entry) bool { return p.Team == "" || slices.Contains(e.teams, p.Team) }

func (p *planner) spared(e *entry, rule finding.Rule) bool {
	return !p.inScope(e) || p.Spare != nil && p.Spare(p.about(e, rule, "%s", e.written))
}

func (p *planner) decideStale(e *entry) *decision {
	if p.spared(e, finding.StaleEntry) {
		return keep("a waiver covers it")
	}
	if e.pattern.wild {
		return keep("a glob may be meant for files to come; correct or remove it by hand")
	}
	if spelling, ok := p.misspelling(e); ok {
		return keep("the path exists, but the host matches it only when it is written as " + spelling)
	}
	went := p.fates[e]
	typo := p.typo(e)
	switch {
	case slices.ContainsFunc(p.Untracked, e.pattern.matches):
		return keep("it is on disk, but git does not track it; run `git add`")
	case len(went.survivors()) == 0 && p.OnDisk != nil && p.OnDisk(e.path):
		return keep("it is on disk, but git does not track it; add it, or remove the entry by hand")
	case len(went.moves) == 0 && typo != "":
		return keep(typo)
	case went.unknown() && p.Force:
		return remove("its fate is unknown in this clone")
	case went.unknown() && len(went.moves) == 0:
		return keep("the clone is too shallow to tell whether it moved; run `git fetch --unshallow`, or remove it anyway with `owners prune --force`")
	case went.unknown():
		return keep(went.describe() + ", and the clone lacks the contents that would tell; fetch them, or remove it anyway with `owners prune --force`")
	case len(went.moves) == 0:
		return p.neverExisted(e)
	case len(went.survivors()) == 0:
		return remove("%s", went.describe())
	}
	return p.follow(e, went)
}

func (p *planner) neverExisted(e *entry) *decision {
	near, ok := p.tree.nearMiss(e.path)
	switch {
	case strings.ContainsFunc(e.path, mayBeMisread):
		return keep("never existed; if the name looks garbled, save the file as UTF-8, and otherwise remove the entry by hand")
	case !ok:
		return remove("never existed")
	case p.alreadySays(e, near):
		return remove("never existed; did you mean %s?", near)
	}
	return keep("never existed; did you mean " + near + "? Correct or remove it by hand")
}

// follow decides an entry whose files, or some of them, live on elsewhere.
func (p *planner) follow(e *entry, went *fate) *decision {
	var needed, reasons []string
	for _, move := range went.survivors() {
		if reason := p.redundant(e, move); reason == "" {
			needed = append(needed, move.To)
		} else if !slices.Contains(reasons, reason) {
			reasons = append(reasons, reason)
		}
	}
	const mostReasons = 3
	if len(reasons) > mostReasons {
		reasons = append(reasons[:mostReasons], "and so on")
	}
	if len(needed) == 0 {
		return remove("%s; %s", went.describe(), strings.Join(reasons, "; "))
	}
	d := &decision{action: Rewritten, targets: sortedSet(needed), reason: "moved " + went.when()}
	if p.options.Dialect.IsCodeowners() {
		d.below = p.lastRival(e, went)
	}
	if folder, ok := went.newFolder(); ok && slices.ContainsFunc(d.targets, func(file string) bool { return paths.Within(file, folder) }) {
		if gained, ok := p.mayTake(e, folder, d); ok {
			d.targets = append([]string{folder}, slices.DeleteFunc(d.targets, func(file string) bool { return paths.Within(file, folder) })...)
			if len(gained) > 0 {
				d.reason += "; the folder also holds " + several(gained) + ", that had no team"
			}
			return d
		}
	}
	if len(reasons) > 0 {
		d.reason += "; of its other files, " + strings.Join(reasons, "; ")
	}
	return d
}

// agrees reports whether two entries give a file to the same teams.
func (e *entry) agrees(other *entry) bool {
	return e.role >= unreleased && e.section == other.section && slices.Equal(e.teams, other.teams) && (e.role == excluding) == (other.role == excluding)
}

// rivals lists the entries of e's section that win a file.
func (f *File) rivals(e *entry, file string) []*entry {
	return slices.DeleteFunc(f.winners(file), func(other *entry) bool { return other.section != e.section })
}

// redundant says why an entry need not follow one of its files, or returns "" if it must.
func (p *planner) redundant(e *entry, move Move) string {
	if e.role == testing || p.keeps(e, move) {
		return ""
	}
	before, now := p.rivals(e, move.From), p.rivals(e, move.To)
	holders := teamsIn(now)
	lost := !slices.ContainsFunc(before, e.agrees)
	sameTeam := len(e.teams) > 0 && !slices.ContainsFunc(e.teams, func(team string) bool { return !slices.Contains(holders, team) })
	// An entry that won against the one that holds the file now was a deliberate exception to it.
	exception := slices.ContainsFunc(now, func(holder *entry) bool { return holder.pattern.matches(move.From) })
	// A line that names one team of several is an exception too: it takes the file from the rest.
	narrows := p.options.Dialect != ClassifyRule && len(holders) > len(sortedSet(slices.Clone(e.teams)))
	switch {
	case lost && (len(now) == 0 || !sameTeam):
		return fmt.Sprintf("line %d already overrode it", before[0].line)
	case len(now) == 0:
		return ""
	case sameTeam && e.role == unreleased && !lost:
		if marker := p.unreleasedBy(e, move.To, now); marker != nil {
			return fmt.Sprintf("already covered by line %d", marker.line)
		}
		return ""
	case sameTeam && (lost || !narrows || !exception):
		own := slices.IndexFunc(now, func(holder *entry) bool { return slices.Contains(holder.teams, e.team()) })
		return fmt.Sprintf("already covered by line %d", now[own].line)
	case exception:
		return ""
	case len(holders) == 0:
		return fmt.Sprintf("line %d leaves it without a team", now[0].line)
	}
	return fmt.Sprintf("handed over to %s (line %d)", strings.Join(holders, " and "), now[0].line)
}

// unreleasedBy finds the entry of e's team that already marks a file as not shipped.
func (p *planner) unreleasedBy(e *entry, file string, winners []*entry) *entry {
	for _, other := range p.matcher.matching(nil, file) {
		if other.team() == e.team() && (other.role == marking || other.role == unreleased && slices.Contains(winners, other)) {
			return other
		}
	}
	return nil
}

// mayTake reports whether e can name a whole folder with no other team losing a file. d's targets are
// the files that go back to e's team. It returns the files that get their first team.
func (p *planner) mayTake(e *entry, folder string, d *decision) (gained []string, ok bool) {
	if e.role == testing {
		return nil, true
	}
	moved := *e
	moved.pattern, moved.line = folderPattern(folder), max(e.line, d.below+1)
	for _, file := range p.tree.under(folder) {
		winners := p.winners(file)
		before := teamsIn(winners)
		winners = p.decide(append(winners, &moved))
		if paths.Listed(d.targets, file) {
			if !slices.Contains(winners, &moved) {
				return nil, false
			}
			continue
		}
		if slices.Equal(before, teamsIn(winners)) {
			continue
		}
		// A file that another stale entry is about to reclaim is only safe if that entry is the more specific, and is pruned too.
		contested := slices.ContainsFunc(p.claims[file], func(other *entry) bool {
			return !slices.Equal(other.teams, e.teams) && (!paths.Within(other.path, e.path) || p.precedence(other, e) < 0 || d.below > 0 || p.spared(other, finding.StaleEntry))
		})
		if len(before) > 0 || contested {
			return nil, false
		}
		if len(p.claims[file]) == 0 {
			gained = append(gained, file)
		}
	}
	return gained, true
}

// dropRepeats removes a path that its list holds twice.
func (p *planner) dropRepeats() {
	earlier, later := p.repeats()
	for i := range later {
		drop, stay := later[i], earlier[i]
		if p.options.Dialect != ClassifyRule { // there the later line is the one that counts
			drop, stay = stay, drop
		}
		if !drop.pattern.wild && !drop.foreign && slices.Equal(drop.teams, stay.teams) && !p.spared(drop, finding.DuplicateEntry) {
			p.decisions[drop] = remove("also listed on line %d", stay.line)
		}
	}
}

// avoidRepeats keeps rewriting from listing a path twice.
func (p *planner) avoidRepeats() {
	type listed struct {
		list, teams, path string
		role              role
	}
	key := func(e *entry, name string) listed { return listed{e.list, strings.Join(e.teams, " "), name, e.role} }
	holders := map[listed]*entry{}
	for _, e := range p.entries {
		if p.decisions[e] == nil && !e.foreign && e.pattern.glob == "" {
			holders[key(e, e.path)] = e
		}
	}
	entries := slices.Clone(p.entries)
	lastCounts := p.options.Dialect != ClassifyRule
	if lastCounts {
		slices.Reverse(entries)
	}
	for _, e := range entries {
		d := p.decisions[e]
		if d == nil || d.action != Rewritten {
			continue
		}
		var holder *entry
		d.targets = slices.DeleteFunc(d.targets, func(name string) bool {
			holder = holders[key(e, name)]
			if holder != nil && (!lastCounts || holder.line > e.line) {
				return true
			}
			if holder != nil {
				p.decisions[holder] = remove("line %d now says the same", e.line)
			}
			holders[key(e, name)] = e
			return false
		})
		if len(d.targets) == 0 {
			p.decisions[e] = remove("%s; already covered by line %d", p.fates[e].describe(), holder.line)
		}
	}
}

// protectPrefixes keeps a team's last prefixed entry. Without it the team's foreign entries would
// read as paths from the root, and the next run would remove them.
func (p *planner) protectPrefixes() {
	hasForeign, keepsPrefix, last := map[string]bool{}, map[string]bool{}, map[string]*entry{}
	for _, e := range p.entries {
		switch d := p.decisions[e]; {
		case e.foreign:
			hasForeign[e.team()] = true
		case e.prefix == "":
		case d == nil || d.action != Removed:
			keepsPrefix[e.team()] = true
		default:
			last[e.team()] = e
		}
	}
	for team, e := range last {
		if hasForeign[team] && !keepsPrefix[team] {
			p.decisions[e] = keep("it is the team's last entry for this repository, and marks the others as foreign; remove them together by hand")
		}
	}
}
