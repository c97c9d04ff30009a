// Package ownership joins ownership files to a repository: it finds the file, gives it the history
// of its paths, and compares a change with its base.
package ownership

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/gitscan"
	"github.com/owners/owners/internal/repo/config"
	"github.com/owners/owners/internal/result"
	"github.com/owners/owners/owners"
)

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

	Repo *gitscan.Repo
	Tree *gitscan.Tree
	// Data is what File was read from.
	Data []byte
}

// Open reads the settings and the ownership file of a revision, or of the work tree if that is empty.
// The error may be [ErrNoFile] or an [*UnreadableError].
func Open(repo *gitscan.Repo, name string) (*Loaded, error) {
	tree, err := repo.TreeOf(name)
	if err != nil {
		return nil, err
	}
	return OpenTree(repo, tree)
}

// OpenTree is [Open] for a tree that has been read.
func OpenTree(repo *gitscan.Repo, tree *gitscan.Tree) (*Loaded, error) {
	settings, problems, err := config.Load(tree)
	if err != nil {
		return nil, err
	}
	if problems != nil {
		return nil, &UnreadableError{problems}
	}
	return Load(repo, tree, settings)
}

// Load is [OpenTree] with the given settings in place of the tree's own.
func Load(repo *gitscan.Repo, tree *gitscan.Tree, settings *config.Settings) (*Loaded, error) {
	found, err := find(tree, settings.Ownership)
	if err != nil {
		return nil, explainMissing(err, repo, settings.Ownership)
	}
	file, problems := found.parse(tree)
	if file == nil {
		return nil, &UnreadableError{problems}
	}
	l := &Loaded{File: file, Settings: settings, Notes: untrackedSettings(repo, tree), Repo: repo, Tree: tree, Data: found.data}
	for _, problem := range problems {
		l.Notes = append(l.Notes, located(problem))
	}
	return l, nil
}

// OnGitLab reads a CODEOWNERS file as GitLab would, if the settings name no dialect and GitLab has a file to read.
func (l *Loaded) OnGitLab() *Loaded {
	if l.File.Dialect() != owners.GitHub || l.Settings.Ownership.Dialect != "" {
		return l
	}
	settings := *l.Settings
	settings.Ownership.Dialect = owners.GitLab
	if reread, err := Load(l.Repo, l.Tree, &settings); err == nil {
		return reread
	}
	return l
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
