package gitscan

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/go-git/go-git/v5/plumbing"
)

// fetchAdvice says how a clone might get a revision that it lacks.
func (r *Repo) fetchAdvice(revision string) string {
	parts := plainRevision.FindStringSubmatch(revision)
	remotes := r.remotes()
	if parts == nil || len(remotes) == 0 {
		return ""
	}
	name, fetch := parts[1], r.fetchCommand()
	if _, err := r.resolve(name); err == nil {
		if len(r.shallow) == 0 {
			return ""
		}
		return fmt.Sprintf("; the clone is shallow, so run `%s %s`", fetch, remotes[0])
	}
	if _, isHash := r.objects.ParseID(name); isHash {
		return fmt.Sprintf("; to fetch it, run `%s %s %s`", fetch, remotes[0], name)
	}
	if remote, branch, ok := strings.Cut(name, "/"); ok && slices.Contains(remotes, remote) {
		return fmt.Sprintf("; to fetch it, run `%s %s +refs/heads/%s:refs/remotes/%s`", fetch, remote, branch, name)
	}
	if _, err := r.resolve(remotes[0] + "/" + name); err == nil {
		return fmt.Sprintf("; did you mean %s/%s?", remotes[0], name)
	}
	return ""
}

func (r *Repo) fetchCommand() string {
	if len(r.shallow) > 0 {
		return "git fetch --unshallow"
	}
	return "git fetch"
}

// DefaultBranch names the branch that changes are merged into: a remote's HEAD, or else main or
// master, on a remote or here.
func (r *Repo) DefaultBranch() (string, error) {
	var candidates []string
	for _, remote := range r.remotes() {
		if branch, ok := strings.CutPrefix(r.symbolicTarget("refs/remotes/"+remote+"/HEAD"), "refs/remotes/"); ok {
			candidates = append(candidates, branch)
		}
		candidates = append(candidates, remote+"/main", remote+"/master")
	}
	if branch, ok := strings.CutPrefix(r.symbolicTarget("HEAD"), "refs/heads/"); ok && r.bare {
		candidates = append(candidates, branch)
	}
	for _, name := range append(candidates, "main", "master") {
		if _, err := r.resolve(name); !errors.Is(err, ErrUnknownRevision) {
			return name, err
		}
	}
	return "", errors.New("this clone has no default branch: no origin/HEAD, main or master")
}

func (r *Repo) symbolicTarget(name string) string {
	if r.refs == nil {
		target, _ := r.git.Output("symbolic-ref", "--quiet", name) // fails where there is none
		return target
	}
	ref, err := r.refs.Ref(plumbing.ReferenceName(name))
	if err != nil {
		return ""
	}
	return ref.Target().String()
}

// remotes lists the remotes' names, origin first.
func (r *Repo) remotes() []string {
	var names []string
	for _, remote := range r.section("remote").Subsections {
		if remote.Name == "origin" {
			names = slices.Insert(names, 0, remote.Name)
		} else {
			names = append(names, remote.Name)
		}
	}
	return names
}
