// Package ownership joins ownership files to a repository: it finds the file, compares a change with
// its base, follows moves, and answers who owns what.
package ownership

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/gitscan"
	"github.com/owners/owners/internal/config"
	"github.com/owners/owners/internal/result"
	"github.com/owners/owners/owners"
)

// ErrNoFile means that a tree has no ownership file.
var ErrNoFile = errors.New("no ownership file")

// source is an ownership file that has been found but not parsed.
type source struct {
	name    string
	data    []byte
	options owners.Options
}

func places(settings config.Ownership) []string {
	if settings.File != "" {
		return []string{settings.File}
	}
	return settings.Dialect.Places()
}

func find(tree *gitscan.Tree, settings config.Ownership) (source, error) {
	for _, name := range places(settings) {
		if data, err := tree.ReadFile(name); !errors.Is(err, fs.ErrNotExist) {
			return source{name, data, owners.Options{Dialect: settings.Dialect, Prefix: settings.Prefix}}, err
		}
	}
	return source{}, fmt.Errorf("%w: looked for %s", ErrNoFile, strings.Join(places(settings), ", "))
}

// explainMissing adds the likely cause to ErrNoFile: the file is on disk, but git does not know it.
func explainMissing(err error, repo *gitscan.Repo, settings config.Ownership) error {
	for _, name := range places(settings) {
		if _, statErr := os.Stat(filepath.Join(repo.Root(), name)); statErr == nil && errors.Is(err, ErrNoFile) {
			return fmt.Errorf("%w: %s is on disk but not in the tree that was read; if it is new, run `git add %[2]s`", ErrNoFile, name)
		}
	}
	return err
}

func listing(tree *gitscan.Tree) owners.Tree {
	return owners.Tree{Files: tree.Files(), Submodules: tree.Submodules()}
}

func (s source) parse(tree *gitscan.Tree) (*owners.File, []finding.Finding) {
	return owners.Parse(s.name, s.data, listing(tree), s.options)
}

// UnreadableError means that a command could not go on, because a file has `syntax` findings.
type UnreadableError struct{ Findings []finding.Finding }

func (e *UnreadableError) Error() string { return located(e.Findings[0]) }

// Result is the verdict that `owners check` would reach.
func (e *UnreadableError) Result() *result.Result {
	r := &result.Result{Command: "check", Findings: slices.Clone(e.Findings)}
	for i := range r.Findings {
		r.Findings[i].New = true
	}
	r.Conclude()
	return r
}

func located(f finding.Finding) string { return fmt.Sprintf("%s:%d: %s", f.File, f.Line, f.Message) }

// Loaded is the ownership of one tree, for the commands that reach no verdict.
type Loaded struct {
	File     *owners.File
	Settings *config.Settings
	// Notes say what limits the answers, such as lines that the host skips.
	Notes []string

	repo   *gitscan.Repo
	tree   *gitscan.Tree
	source source
}

// Open reads the settings and the ownership file of a revision, or of the work tree if that is empty.
// The error may be [ErrNoFile] or an [*UnreadableError].
func Open(repo *gitscan.Repo, revision string) (*Loaded, error) {
	tree, err := treeAt(repo, revision)
	if err != nil {
		return nil, err
	}
	return openTree(repo, tree)
}

func treeAt(repo *gitscan.Repo, revision string) (*gitscan.Tree, error) {
	if revision == "" {
		return repo.WorkTree()
	}
	commit, err := repo.Resolve(revision)
	if err != nil {
		return nil, err
	}
	return repo.TreeAt(commit)
}

func openTree(repo *gitscan.Repo, tree *gitscan.Tree) (*Loaded, error) {
	settings, problems, err := config.Load(tree)
	if err != nil {
		return nil, err
	}
	if problems != nil {
		return nil, &UnreadableError{problems}
	}
	return load(repo, tree, settings)
}

// Load reads a tree's ownership file with the given settings. Its errors are those of [Open].
func Load(repo *gitscan.Repo, tree *gitscan.Tree, settings *config.Settings) (*owners.File, error) {
	l, err := load(repo, tree, settings)
	if err != nil {
		return nil, err
	}
	return l.File, nil
}

func load(repo *gitscan.Repo, tree *gitscan.Tree, settings *config.Settings) (_ *Loaded, err error) {
	var problems []finding.Finding
	l := &Loaded{Settings: settings, Notes: untrackedSettings(repo, tree), repo: repo, tree: tree}
	if l.source, err = find(tree, settings.Ownership); err != nil {
		return nil, explainMissing(err, repo, settings.Ownership)
	}
	if l.File, problems = l.source.parse(tree); l.File == nil {
		return nil, &UnreadableError{problems}
	}
	for _, problem := range problems {
		l.Notes = append(l.Notes, located(problem))
	}
	return l, nil
}

// untrackedSettings warns of settings that the user sees on disk, but that are not in force.
func untrackedSettings(repo *gitscan.Repo, tree *gitscan.Tree) []string {
	_, onDisk := os.Stat(filepath.Join(repo.Root(), config.FileName))
	if _, inTree := tree.Stat(config.FileName); onDisk != nil || inTree == nil {
		return nil
	}
	if head, _ := repo.Resolve("HEAD"); head.Hash != tree.Commit().Hash { // before the first commit both are empty
		return nil
	}
	return []string{fmt.Sprintf("%s is not tracked, so it is not read; run `git add %[1]s`", config.FileName)}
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
