package ownership

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/gitscan"
	"github.com/owners/owners/internal/base/paths"
	"github.com/owners/owners/internal/base/textfile"
	"github.com/owners/owners/internal/repo/config"
	"github.com/owners/owners/owners"
)

// ErrNoFile means that a tree has no ownership file.
var ErrNoFile = errors.New("no ownership file")

// Chromium and Gerrit also have files called OWNERS, in formats of their own.
var (
	kubernetesKey  = regexp.MustCompile(`\b(approvers|reviewers|filters)\W*[:：]`)
	errOtherOwners = fmt.Errorf("%w: OWNERS is not in Kubernetes' format, which has a list of `approvers:`", ErrNoFile)
)

// source is an ownership file that has been found but not parsed.
type source struct {
	name    string
	data    []byte
	options owners.Options
	// nestedProblems are the mistakes in the OWNERS files.
	nestedProblems []finding.Finding
}

// places lists where the ownership file is looked for, in order. The hosts' orders are their own.
func places(settings config.Ownership) []string {
	classifyRule := []string{"classify_rule.yaml"}
	gitHub := []string{".github/CODEOWNERS", "CODEOWNERS", "docs/CODEOWNERS"}
	switch {
	case settings.Dialect == owners.Kubernetes:
		return []string{owners.NestedName}
	case settings.File != "":
		return []string{settings.File}
	case settings.Dialect == owners.ClassifyRule:
		return classifyRule
	case settings.Dialect == owners.GitHub:
		return gitHub
	case settings.Dialect == owners.GitLab:
		return []string{"CODEOWNERS", "docs/CODEOWNERS", ".gitlab/CODEOWNERS"}
	default:
		return slices.Concat(classifyRule, gitHub, []string{".gitlab/CODEOWNERS", owners.NestedName})
	}
}

func find(tree *gitscan.Tree, settings config.Ownership) (source, error) {
	found := source{name: owners.NestedName, options: owners.Options{Dialect: settings.Dialect, Prefix: settings.Prefix}}
	if settings.Dialect == owners.Kubernetes && slices.ContainsFunc(tree.Files(), owners.IsNested) {
		return found.withNested(tree) // the root need not have one
	}
	for _, name := range places(settings) {
		data, err := tree.ReadFile(name)
		if errors.Is(err, fs.ErrNotExist) || name == owners.NestedName && len(paths.Under(tree.Files(), name)) > 0 {
			continue
		}
		if found.name, found.data = name, data; err != nil {
			return found, err
		}
		if name == owners.NestedName && settings.File == "" {
			if !kubernetesKey.MatchString(textfile.Text(data)) {
				return source{}, errOtherOwners
			}
			found.options.Dialect = owners.Kubernetes
		}
		return found.withNested(tree)
	}
	return source{}, fmt.Errorf("%w: looked for %s", ErrNoFile, strings.Join(places(settings), ", "))
}

// withNested reads the OWNERS files, unless the ownership file is a CODEOWNERS, whose host ignores them.
func (s source) withNested(tree *gitscan.Tree) (source, error) {
	if s.options.Dialect.IsCodeowners() || s.options.Dialect == "" && !owners.NamesClassifyRule(s.name) {
		return s, nil
	}
	files := map[string][]byte{}
	for _, name := range tree.Files() {
		if !owners.IsNested(name) {
			continue
		}
		switch data, err := tree.ReadFile(name); {
		case errors.Is(err, fs.ErrNotExist), errors.Is(err, gitscan.ErrOutsideTree):
			s.nestedProblems = append(s.nestedProblems, finding.Syntax.At(name, 0, "the link leads to no file of the repository"))
		case err != nil:
			return s, err
		default:
			files[name] = data
		}
	}
	nested, problems := owners.ParseNested(files)
	s.options.Nested, s.nestedProblems = nested, append(s.nestedProblems, problems...)
	return s, nil
}

// explainMissing adds the likely cause to ErrNoFile: the file is on disk, but git does not know it.
func explainMissing(err error, repo *gitscan.Repo, settings config.Ownership) error {
	if errors.Is(err, errOtherOwners) {
		return err
	}
	for _, name := range places(settings) {
		if _, statErr := os.Stat(filepath.Join(repo.Root(), name)); statErr == nil && errors.Is(err, ErrNoFile) {
			return fmt.Errorf("%w: %s is on disk but not in the tree that was read; if it is new, run `git add %[2]s`", ErrNoFile, name)
		}
	}
	return err
}

func (s source) parse(tree *gitscan.Tree) (*owners.File, []finding.Finding) {
	listing, nestedProblems := owners.Tree{Files: tree.Files(), Submodules: tree.Submodules()}, slices.Clone(s.nestedProblems)
	if s.options.Dialect == owners.Kubernetes {
		return s.options.Nested.Alone(listing), nestedProblems
	}
	// Beside a classify_rule.yaml, a broken OWNERS file takes no file's team away.
	for i := range nestedProblems {
		nestedProblems[i].Severity = finding.Warning
	}
	file, problems := owners.Parse(s.name, s.data, listing, s.options)
	return file, append(problems, nestedProblems...)
}
