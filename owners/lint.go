package owners

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/owners/owners/finding"
)

// Lint checks the file against its tree: stale, foreign, shadowed and duplicate entries, duplicate teams,
// and overlaps. Given a tracer, it also says where the files of a stale entry went.
func (f *File) Lint(trace Tracer) ([]finding.Finding, error) {
	if f.options.Dialect == Kubernetes {
		return f.options.Nested.staleFilters(f.tree), nil
	}
	stale := f.stale()
	fates, err := f.fates(stale, trace)
	if err != nil {
		return nil, err
	}
	findings := slices.Concat(f.duplicateTeams(), f.duplicateEntries(), f.overlaps(), f.shadowed(stale))
	for _, e := range stale {
		findings = append(findings, f.staleFinding(e, fates[e]))
	}
	for _, e := range f.entries {
		if e.foreign {
			findings = append(findings, f.about(e, finding.ForeignEntry, "%s lies outside this repository, so it is not checked", e.written))
		}
	}
	finding.Sort(findings)
	return findings, nil
}

func (f *File) about(e *entry, rule finding.Rule, format string, args ...any) finding.Finding {
	found := f.text.Finding(rule, e.line, e.column, format, args...)
	found.Team, found.Subject = e.team(), cmp.Or(e.path, ".")
	return found
}

// stale lists the entries that match nothing.
func (f *File) stale() []*entry {
	live := map[*entry]bool{}
	var floating []*entry
	for _, e := range f.entries {
		switch p, root := &e.pattern, e.pattern.root(); {
		case e.foreign || f.tree.inSubmodule(root) || p.files && f.tree.isFile(root) && p.matches(root):
			live[e] = true
		case root == "" && p.glob != "":
			floating = append(floating, e)
		default:
			live[e] = slices.ContainsFunc(f.tree.under(root), p.matches)
		}
		for _, submodule := range f.tree.Submodules {
			live[e] = live[e] || e.pattern.matches(submodule) || e.pattern.matches(submodule+"/")
		}
	}
	// Patterns that could match anywhere share one pass over the files.
	if m := newMatcher(floating); len(floating) > 0 {
		var matching []*entry
		for _, file := range f.tree.Files {
			matching = m.matching(matching[:0], file)
			for _, e := range matching {
				live[e] = true
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(f.entries), func(e *entry) bool { return live[e] })
}

func (f *File) staleFinding(e *entry, went *fate) finding.Finding {
	found := f.about(e, finding.StaleEntry, "%s matches no file", e.written)
	found.Hint = "run `owners prune`"
	typo := f.typo(e)
	switch spelling, misspelt := f.misspelling(e); {
	case e.pattern.wild:
		found.Severity, found.Hint = finding.Warning, cmp.Or(typo, "correct or remove the glob; `owners prune` leaves globs alone")
	case misspelt:
		found.Hint = "write it as " + spelling
	case went != nil && len(went.moves) > 0:
		found.Message += ": " + went.describe()
		if given := (&planner{File: f}).handedOver(e, went); len(given) > 0 {
			found.Hint += ", which hands " + several(given) + ", to " + strings.Join(f.TeamsOf(given[0]), " and ") + "; add `--keep PATH` to keep what moved"
		}
	case typo != "":
		found.Message, found.Hint = found.Message+": "+typo, "correct the line by hand"
	default:
		if near, ok := f.tree.nearMiss(e.path); ok {
			found.Message += "; a similar path is " + near
			if !f.alreadySays(e, near) {
				found.Hint = "correct or remove the entry by hand"
			}
		}
	}
	return found
}

func (f *File) duplicateTeams() []finding.Finding {
	var findings []finding.Finding
	first := map[string]*team{}
	for _, t := range f.teams {
		earlier, seen := first[t.name]
		if !seen {
			first[t.name] = t
			continue
		}
		found := f.text.Finding(finding.DuplicateTeam, t.line, t.column, "the team %s is already declared on line %d", t.name, earlier.line)
		found.Team, found.Subject = t.name, t.name
		found.Hint = "join the two blocks; most YAML readers keep only the last"
		found.Related = []finding.Location{{File: f.Name(), Line: earlier.line, Message: "first declared here"}}
		findings = append(findings, found)
	}
	return findings
}

// identity is equal for entries that say the same thing in the same list.
type identity struct {
	list, prefix string
	pattern      pattern
	role         role
}

func (e *entry) identity() identity { return identity{e.list, e.prefix, e.pattern, e.role} }

// repeats pairs each entry that repeats another with the one before it.
func (f *File) repeats() (earlier, later []*entry) {
	last := make(map[identity]*entry, len(f.entries))
	for _, e := range f.entries {
		if before, seen := last[e.identity()]; seen {
			earlier, later = append(earlier, before), append(later, e)
		}
		last[e.identity()] = e
	}
	return earlier, later
}

func (f *File) duplicateEntries() []finding.Finding {
	var findings []finding.Finding
	earlier, later := f.repeats()
	for i, e := range later {
		found := f.about(e, finding.DuplicateEntry, "%s is already listed on line %d", e.written, earlier[i].line)
		found.Related = []finding.Location{{File: f.Name(), Line: earlier[i].line, Message: "also listed here"}}
		switch {
		case !slices.Equal(e.teams, earlier[i].teams):
			found.Hint = "only the later line counts; put all owners on it"
		case e.pattern.wild || e.foreign:
			found.Hint = "remove one of the two"
		default:
			found.Hint = "run `owners prune`"
		}
		findings = append(findings, found)
	}
	return findings
}

// overlaps reports each pair of entries that tie for a file. In CODEOWNERS there are no ties.
func (f *File) overlaps() []finding.Finding {
	if f.options.Dialect != ClassifyRule {
		return nil
	}
	shared := map[[2]*entry][]string{}
	var tied []*entry
	for _, file := range f.tree.Files {
		tied = f.decide(f.matcher.matching(tied[:0], file))
		// A team that says it twice overlaps once.
		for i := len(tied) - 1; i > 0; i-- {
			if slices.ContainsFunc(tied[:i], tied[i].sameTeam) {
				tied = slices.Delete(tied, i, i+1)
			}
		}
		for i, later := range tied {
			for _, earlier := range tied[:i] {
				shared[[2]*entry{earlier, later}] = append(shared[[2]*entry{earlier, later}], file)
			}
		}
	}
	var findings []finding.Finding
	for pair, files := range shared {
		earlier, later := pair[0], pair[1]
		found := f.about(later, finding.Overlap, "%s and %s (line %d) both claim %s", later.team(), earlier.team(), earlier.line, several(files))
		found.Subject = strings.Join(sortedSet([]string{earlier.path, later.path}), " & ")
		found.Hint = "remove one of the entries, or make one more specific"
		found.Related = []finding.Location{{File: f.Name(), Line: earlier.line, Team: earlier.team(), Message: earlier.team() + " claims " + earlier.written}}
		findings = append(findings, found)
	}
	return findings
}

func several(files []string) string {
	if len(files) == 1 {
		return "1 file, " + files[0]
	}
	return fmt.Sprintf("%d files, such as %s", len(files), files[0])
}
