package suggest

import (
	"fmt"
	"math"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/owners/owners/internal/base/paths"
)

// neighbour is a file or folder near an unowned one.
type neighbour struct {
	path string
	// teams has each team's share of its owned files.
	teams votes
}

// sharesOf divides the owned files at or below a path among their teams.
func (e *evidence) sharesOf(name string) votes {
	if e.shares[name] == nil {
		all := votes{}
		all.cast(e.teamsOf[name], 1)
		for _, file := range paths.Under(e.files, name) {
			all.cast(e.teamsOf[file], 1)
		}
		e.shares[name] = all.shares()
	}
	return e.shares[name]
}

// children lists the entries of a folder that are, or hold, an owned file.
func (e *evidence) children(folder string) (found []neighbour) {
	for files := paths.Under(e.files, folder); len(files) > 0; {
		child, _, _ := strings.Cut(strings.TrimPrefix(files[0], folder+"/"), "/")
		child = path.Join(folder, child)
		if teams := e.sharesOf(child); len(teams) > 0 {
			found = append(found, neighbour{child, teams})
		}
		files = files[max(1, len(paths.Under(files, child))):]
	}
	return found
}

// neighbours are the children of the nearest folder above name that has any.
func (e *evidence) neighbours(name string) (parent string, found []neighbour) {
	for parent = name; len(found) == 0 && parent != "."; {
		parent = path.Dir(parent)
		found = e.children(parent)
	}
	return parent, found
}

// byMajority gives each neighbour one vote.
func byMajority(parent string, neighbours []neighbour) clue {
	all := votes{}
	for _, n := range neighbours {
		all.add(n.teams, 1)
	}
	return clue{all.shares(), func(team string) string {
		held := slices.DeleteFunc(slices.Clone(neighbours), func(n neighbour) bool { return n.teams[team] == 0 })
		return fmt.Sprintf("it has files in %d of the %d owned entries of %s/", len(held), len(neighbours), parent)
	}}
}

// likeness says, from 0 to 1, how like the unowned path an owned one is.
type likeness struct {
	neighbour
	degree float64
}

type similar []likeness

// clue lets the likest paths vote. The votes sum to the best degree, so that a faint likeness counts
// for little. why gets the likest path of a team.
func (s similar) clue(why func(likest string) string) clue {
	const faintest, sharpness = 0.3, 4 // one close path outvotes many distant ones
	all, best := votes{}, 0.0
	for _, l := range s {
		if l.degree >= faintest {
			all.add(l.teams, math.Pow(l.degree, sharpness))
			best = max(best, l.degree)
		}
	}
	scaled := votes{}
	scaled.add(all.shares(), best)
	return clue{scaled, func(team string) string {
		backing := votes{}
		for _, l := range s {
			backing[l.path] = l.degree * l.teams[team]
		}
		return why(backing.leader())
	}}
}

// byName goes by the neighbours whose names share words with name's.
func (e *evidence) byName(name string, neighbours []neighbour) clue {
	// A word that many names hold, such as "op" or "grad", says little.
	weight := func(words []string) (sum float64) {
		for _, word := range words {
			sum += math.Log(float64(e.names+2) / float64(e.namesWith[word]+1))
		}
		return sum
	}
	var namesakes similar
	own := words(name)
	for _, n := range neighbours {
		other := words(n.path)
		if shared := slices.DeleteFunc(slices.Clone(own), func(word string) bool { return !slices.Contains(other, word) }); len(shared) > 0 {
			namesakes = append(namesakes, likeness{n, weight(shared) / math.Sqrt(weight(own)*weight(other))})
		}
	}
	return namesakes.clue(func(likest string) string { return "it owns " + likest + ", which has a similar name" })
}

// countWords counts the folders, and those with each word in their name.
func (e *evidence) countWords() {
	seen := map[string]bool{}
	for _, file := range e.files {
		for folder := range paths.Above(file) {
			if !seen[folder] {
				seen[folder] = true
				for _, word := range words(folder) {
					e.namesWith[word]++
				}
			}
		}
	}
	e.names = len(seen)
}

// words splits the last name of a path.
func words(name string) []string {
	split := strings.FieldsFunc(strings.ToLower(path.Base(name)), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	slices.Sort(split)
	return slices.Compact(split)
}
