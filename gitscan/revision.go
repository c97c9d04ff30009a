package gitscan

import (
	"cmp"
	"errors"
	"fmt"
	"os/exec"
	"regexp"
	"strconv"
	"time"

	"github.com/go-git/go-git/v5/plumbing"

	"github.com/owners/owners/gitscan/internal/gitcmd"
	"github.com/owners/owners/gitscan/internal/objects"
)

// ErrUnknownRevision means that a name stands for no commit of this clone.
var ErrUnknownRevision = errors.New("unknown revision")

// Commit is a revision pinned to its hash.
type Commit struct {
	Hash string
	// Time is when it was committed, in UTC.
	Time    time.Time
	Message string
	// Author is the name of who wrote the change.
	Author string
	// Parent is the hash of the first parent, or empty if this clone has none. IsMerge is set if there are more.
	Parent  string
	IsMerge bool
}

func describe(c *objects.Commit) Commit {
	commit := Commit{Hash: c.ID.String(), Time: c.Time, Message: c.Message, Author: c.Author, IsMerge: len(c.Parents) > 1}
	if len(c.Parents) > 0 {
		commit.Parent = c.Parents[0].String()
	}
	return commit
}

// Resolve finds the commit that a revision names, such as "origin/main", "HEAD~2" or a hash. Where a
// fetch could help, the error gives the command.
func (r *Repo) Resolve(revision string) (Commit, error) {
	commit, err := r.resolve(revision)
	if errors.Is(err, ErrUnknownRevision) {
		return Commit{}, fmt.Errorf("%w %q%s", ErrUnknownRevision, revision, r.fetchAdvice(revision))
	}
	if err != nil {
		return Commit{}, err
	}
	return describe(commit), nil
}

var (
	plainRevision = regexp.MustCompile(`^([^~^:{}\s]+)((?:[~^]\d{0,9})*)$`)
	ancestryStep  = regexp.MustCompile(`[~^]\d*`)
)

func (r *Repo) resolve(revision string) (*objects.Commit, error) {
	parts := plainRevision.FindStringSubmatch(revision)
	if parts == nil || r.refs == nil {
		return r.resolveWithGit(revision)
	}
	id, ok := r.lookUp(parts[1])
	if !ok {
		// git knows more spellings, and which of two objects with one abbreviation is a commit.
		commit, err := r.resolveWithGit(revision)
		if errors.Is(err, gitcmd.ErrNotInstalled) || err != nil && revision != "HEAD" {
			err = ErrUnknownRevision
		}
		return commit, err
	}
	commit, err := r.commit(id)
	if errors.Is(err, objects.ErrMissing) && id.String() == parts[1] {
		err = ErrUnknownRevision
	}
	for _, step := range ancestryStep.FindAllString(parts[2], -1) {
		if err == nil {
			commit, err = r.ancestor(commit, step)
		}
	}
	return commit, err
}

// ancestor takes one step such as "~3" or "^2".
func (r *Repo) ancestor(commit *objects.Commit, step string) (*objects.Commit, error) {
	n, err := strconv.Atoi(step[1:])
	if err != nil {
		n = 1
	}
	generations, parent := n, 1
	if step[0] == '^' {
		generations, parent = min(n, 1), n
	}
	for range generations {
		if parent > len(commit.Parents) {
			return nil, ErrUnknownRevision
		}
		if commit, err = r.commit(commit.Parents[parent-1]); err != nil {
			return nil, err
		}
	}
	return commit, nil
}

func (r *Repo) resolveWithGit(revision string) (*objects.Commit, error) {
	if revision == "" || revision[0] == '-' {
		return nil, ErrUnknownRevision
	}
	name, err := r.git.Output("rev-parse", "--verify", "--quiet", revision+"^{commit}")
	// Any failure but "no such revision" must not pass for one, or HEAD would seem to have no history.
	if exit, ok := errors.AsType[*exec.ExitError](err); err != nil && (!ok || exit.ExitCode() != 1) {
		return nil, fmt.Errorf("revision %q: %w", revision, err)
	}
	id, ok := r.objects.ParseID(name)
	if !ok {
		return nil, ErrUnknownRevision
	}
	return r.commit(id)
}

// lookUp tries a name in the order that gitrevisions(7) gives.
func (r *Repo) lookUp(name string) (objects.ID, bool) {
	if id, ok := r.objects.ParseID(name); ok {
		return id, true
	}
	for _, rule := range plumbing.RefRevParseRules {
		const longestChain = 5
		target := plumbing.ReferenceName(fmt.Sprintf(rule, name))
		for range longestChain {
			ref, err := r.refs.Ref(target)
			if err != nil {
				break
			}
			if hash := ref.Hash(); !hash.IsZero() {
				return objects.ID(hash[:]), true
			}
			target = ref.Target()
		}
	}
	if ids := r.objects.Abbreviated(name); len(ids) == 1 {
		return ids[0], true
	}
	return "", false
}

// commit reads a commit. At the edge of a shallow clone it has no parents.
func (r *Repo) commit(id objects.ID) (*objects.Commit, error) {
	commit, err := r.objects.Commit(id)
	if err == nil && r.shallow[commit.ID] {
		commit.Parents = nil
	}
	return commit, err
}

func (r *Repo) load(c Commit) (*objects.Commit, error) {
	id, ok := r.objects.ParseID(c.Hash)
	if !ok {
		return nil, fmt.Errorf("%w %q", ErrUnknownRevision, c.Hash)
	}
	return r.commit(id)
}

// TreeOf reads a revision as a user names it. An empty name is the work tree.
func (r *Repo) TreeOf(revision string) (*Tree, error) {
	if revision == "" {
		return r.WorkTree()
	}
	commit, err := r.Resolve(revision)
	if err != nil {
		return nil, err
	}
	return r.TreeAt(commit)
}

// MergeBaseTree reads the commit at which head left base. An empty head is HEAD.
func (r *Repo) MergeBaseTree(base, head string) (*Tree, error) {
	tip, err := r.Resolve(cmp.Or(head, "HEAD"))
	if err != nil {
		return nil, err
	}
	commit, err := r.Resolve(base)
	if err != nil {
		return nil, err
	}
	if commit, err = r.MergeBase(commit, tip); err != nil {
		return nil, err
	}
	return r.TreeAt(commit)
}
