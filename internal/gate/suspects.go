package gate

import (
	"errors"
	"slices"

	"github.com/owners/owners/gitscan"
	"github.com/owners/owners/internal/base/memo"
	"github.com/owners/owners/internal/base/paths"
	"github.com/owners/owners/internal/result"
	"github.com/owners/owners/kernels"
)

// Suspects finds the commits that may have broken a kernel.
type Suspects struct {
	repo *gitscan.Repo
	// sets and changed go by a commit's hash.
	sets    memo.Map[string, *kernels.Set]
	changed memo.Map[string, []string]
}

// mostCommits bounds the search, which lists the files of each commit.
const mostCommits = 1000

// NewSuspects searches a repository's history.
func NewSuspects(repo *gitscan.Repo) *Suspects { return &Suspects{repo: repo} }

// Between lists the commits after one and up to another that change a file which the kernel needs, newest
// first. known is false if the clone lacks some of that history, or if it is too long.
func (s *Suspects) Between(kernel, after, upTo string) (suspects []result.Revision, known bool, err error) {
	first, firstErr := s.repo.Resolve(after)
	last, lastErr := s.repo.Resolve(upTo)
	if err := errors.Join(firstErr, lastErr); err != nil {
		return nil, false, ignoring(err, gitscan.ErrUnknownRevision)
	}
	commits, err := s.repo.Log(first, last)
	if err != nil || len(commits) > mostCommits {
		return nil, false, err
	}
	needs, err := s.needsOf(kernel, upTo)
	if err != nil {
		return nil, false, ignoring(err, gitscan.ErrUnavailable)
	}
	var merges []result.Revision
	for _, commit := range commits {
		if commit.Parent == "" {
			return nil, false, nil
		}
		changed, err := s.changedBy(commit)
		switch {
		case err != nil:
			return nil, false, ignoring(err, gitscan.ErrUnknownRevision)
		case !slices.ContainsFunc(changed, needs):
		case commit.IsMerge:
			merges = append(merges, *Describe(commit.Hash, commit))
		default:
			suspects = append(suspects, *Describe(commit.Hash, commit))
		}
	}
	if len(suspects) == 0 {
		// A merge repeats its branch, so it is suspected only of what no branch did.
		return merges, true, nil
	}
	return suspects, true, nil
}

func ignoring(err, harmless error) error {
	if errors.Is(err, harmless) {
		return nil
	}
	return err
}

// needsOf tells the files that bear on a kernel at a commit. Deleted ones count if they were in its folder.
func (s *Suspects) needsOf(kernel, commit string) (func(file string) bool, error) {
	set, err := s.sets.Do(commit, func() (*kernels.Set, error) {
		c, err := open(Request{Repo: s.repo, Head: commit}, "report")
		if err != nil {
			return nil, err
		}
		_, head := c.kernelSets()
		return head, nil
	})
	if err != nil {
		return nil, err
	}
	var needed []string
	if k, err := set.Kernel(kernel); err != nil {
		return nil, err
	} else if k != nil && k.Manifest != nil {
		b, err := k.Bundle()
		if err != nil {
			return nil, err
		}
		for name := range b.Files {
			needed = append(needed, name)
		}
	}
	slices.Sort(needed)
	return func(file string) bool {
		// A submodule changes as one path.
		return paths.Listed(needed, file) || len(paths.Under(needed, file)) > 0 || paths.Within(file, kernel) && !kernels.IsDocument(file)
	}, nil
}

func (s *Suspects) changedBy(commit gitscan.Commit) ([]string, error) {
	return s.changed.Do(commit.Hash, func() ([]string, error) {
		before, err := s.repo.TreeOf(commit.Parent)
		if err != nil {
			return nil, err
		}
		after, err := s.repo.TreeAt(commit)
		if err != nil {
			return nil, err
		}
		return gitscan.Changed(before, after)
	})
}
