package suggest

import (
	"cmp"
	"maps"
	"slices"

	"github.com/owners/owners/gitscan"
	"github.com/owners/owners/owners"
)

// How much each clue counts. They were chosen on other entries than those of the manual's measurement.
const layoutWeight, nameWeight, authorsWeight, majorityWeight = 0.4, 0.25, 0.2, 0.15

const (
	// likelyLead is how far a likely team is ahead of the next.
	likelyLead = 0.2
	// worthSaying is the least that a clue adds to a team's score if it is given as a reason.
	worthSaying = 0.05
)

// votes maps a candidate to its weight. Sums run in the order of the names, so every run rounds alike.
type votes map[string]float64

// cast divides one weight among candidates.
func (v votes) cast(candidates []string, weight float64) {
	for _, name := range candidates {
		v[name] += weight / float64(len(candidates))
	}
}

func (v votes) add(other votes, weight float64) {
	for name, value := range other {
		v[name] += value * weight
	}
}

// shares scales the weights to a sum of 1.
func (v votes) shares() votes {
	sum, scaled := 0.0, votes{}
	for _, name := range slices.Sorted(maps.Keys(v)) {
		sum += v[name]
	}
	scaled.add(v, 1/sum)
	return scaled
}

func (v votes) ranked() []string {
	return slices.SortedFunc(maps.Keys(v), func(a, b string) int { return cmp.Or(cmp.Compare(v[b], v[a]), cmp.Compare(a, b)) })
}

func (v votes) leader() string { return v.ranked()[0] }

// clue is one kind of evidence about a path.
type clue struct {
	teams votes
	// why words it for a team that has votes.
	why func(team string) string
}

// evidence is what a repository says about who owns what.
type evidence struct {
	files   []string
	teamsOf map[string][]string
	history []gitscan.Authorship
	authors map[string]*author
	// shares remembers the answers of sharesOf.
	shares map[string]votes
	// names counts the folders, and namesWith those that have a word in their name.
	names     int
	namesWith map[string]int
}

func gather(file *owners.File, files []string, history []gitscan.Authorship) *evidence {
	e := &evidence{files: files, teamsOf: map[string][]string{}, history: history, shares: map[string]votes{}, namesWith: map[string]int{}}
	e.countWords()
	for _, name := range files {
		e.teamsOf[name] = file.TeamsOf(name)
	}
	e.authors = profiles(history, e.teamsOf)
	return e
}

// guess names no team if no file has one.
func (e *evidence) guess(name string) Suggestion {
	parent, neighbours := e.neighbours(name)
	clues := []clue{e.byLayout(name, neighbours), e.byName(name, neighbours), e.byAuthors(name), byMajority(parent, neighbours)}
	weights, scores := []float64{layoutWeight, nameWeight, authorsWeight, majorityWeight}, votes{}
	for i, c := range clues {
		scores.add(c.teams, weights[i])
	}
	s := Suggestion{Path: name, Reasons: []string{}}
	ranked := append(scores.ranked(), "", "")
	if s.Team, s.Likely = ranked[0], scores[ranked[0]]-scores[ranked[1]] >= likelyLead; !s.Likely {
		s.RunnerUp = ranked[1]
	}
	for i, c := range clues {
		if part := c.teams[s.Team] * weights[i]; part > 0 && part >= min(worthSaying, scores[s.Team]/float64(len(clues))) {
			s.Reasons = append(s.Reasons, c.why(s.Team))
		}
	}
	return s
}
