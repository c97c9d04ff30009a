package ownership

import (
	"github.com/owners/owners/gitscan"
	"github.com/owners/owners/owners"
)

// History follows the moves of files through all of the tree's past.
func (l *Loaded) History() owners.Tracer {
	return tracer(l.Repo, l.Tree, gitscan.Commit{}, l.File.Name())
}

// tracer follows moves up to tree, and back to since unless that is zero.
func tracer(repo *gitscan.Repo, tree *gitscan.Tree, since gitscan.Commit, fileName string) owners.Tracer {
	return func(wanted func(string) bool) (owners.History, error) {
		moves, partial, err := tree.Moves(wanted, since)
		history := owners.History{Partial: partial}
		for _, move := range moves {
			history.Moves = append(history.Moves, owners.Move(move))
		}
		realName, _ := tree.RealPath(fileName) // it has just been read
		history.Before = func(commit string) []byte {
			parent, err := repo.Resolve(commit + "^")
			if err != nil {
				return nil
			}
			data, _ := repo.ReadFileAt(parent, realName) // a file that was not there named nothing
			return data
		}
		return history, err
	}
}
