package suggest

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/owners/owners/gitscan"
	"github.com/owners/owners/internal/base/paths"
)

// author is what one person's commits say of their team.
type author struct {
	name  string
	teams votes
	// commits counts those that touch each team's files.
	commits map[string]int
}

// profiles goes by each author's address.
func profiles(history []gitscan.Authorship, teamsOf map[string][]string) map[string]*author {
	authors := map[string]*author{}
	for _, commit := range history {
		touched := votes{}
		for _, file := range commit.Files {
			touched.cast(teamsOf[file], 1)
		}
		if authors[commit.Email] == nil {
			authors[commit.Email] = &author{teams: votes{}, commits: map[string]int{}}
		}
		a := authors[commit.Email]
		a.name = commit.Author
		// A sweep over many teams' files says little of its author.
		a.teams.add(touched.shares(), 1/float64(len(touched)))
		for team := range touched {
			a.commits[team]++
		}
	}
	return authors
}

// byAuthors lets those who wrote a path vote for the teams whose files they otherwise edit. The votes
// sum to less than 1 if its main authors have edited nothing else.
func (e *evidence) byAuthors(name string) clue {
	written := votes{}
	for _, commit := range e.history {
		inside := float64(len(paths.Under(commit.Files, name)))
		if paths.Listed(commit.Files, name) {
			inside++
		}
		if inside > 0 {
			// A commit counts by how much it did there, and by how much of it was there.
			written[commit.Email] += math.Log1p(inside) * inside / float64(len(commit.Files))
		}
	}
	written = written.shares()
	all, emails := votes{}, slices.Sorted(maps.Keys(written))
	for _, email := range emails {
		all.add(e.authors[email].teams.shares(), written[email])
	}
	return clue{all, func(team string) string {
		backing := votes{}
		for _, email := range emails {
			backing[email] = written[email] * e.authors[email].teams.shares()[team]
		}
		main := e.authors[backing.leader()]
		return fmt.Sprintf("its author %s has edited that team's files (commits: %d)", main.name, main.commits[team])
	}}
}
