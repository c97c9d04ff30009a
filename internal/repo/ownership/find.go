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
	"github.com/owners/owners/internal/repo/config"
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

// places lists where the ownership file is looked for, in order. The hosts' orders are their own.
func places(settings config.Ownership) []string {
	classifyRule := []string{"classify_rule.yaml"}
	gitHub := []string{".github/CODEOWNERS", "CODEOWNERS", "docs/CODEOWNERS"}
	switch {
	case settings.File != "":
		return []string{settings.File}
	case settings.Dialect == owners.ClassifyRule:
		return classifyRule
	case settings.Dialect == owners.GitHub:
		return gitHub
	case settings.Dialect == owners.GitLab:
		return []string{"CODEOWNERS", "docs/CODEOWNERS", ".gitlab/CODEOWNERS"}
	default:
		return slices.Concat(classifyRule, gitHub, []string{".gitlab/CODEOWNERS"})
	}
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

func (s source) parse(tree *gitscan.Tree) (*owners.File, []finding.Finding) {
	return owners.Parse(s.name, s.data, owners.Tree{Files: tree.Files(), Submodules: tree.Submodules()}, s.options)
}
