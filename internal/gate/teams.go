package gate

import (
	"cmp"
	"errors"
	"slices"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/repo/ownership"
	"github.com/owners/owners/internal/result"
	"github.com/owners/owners/kernels"
	"github.com/owners/owners/owners"
)

// teams says who answers for a kernel. Either file may be nil.
type teams struct{ base, head *owners.File }

// readTeams is for commands that can do without an ownership file.
func (c *change) readTeams() (teams, error) {
	loaded, err := ownership.Load(c.Repo, c.head, c.settings)
	switch _, unreadable := errors.AsType[*ownership.UnreadableError](err); {
	case err == nil:
		return teams{head: loaded.File}, nil
	case unreadable:
		c.note("kernels have no teams, because the ownership file cannot be read; `owners check` says why")
	case !errors.Is(err, ownership.ErrNoFile):
		return teams{}, err
	}
	return teams{}, nil
}

func (t teams) of(path string) []string {
	if t.head == nil {
		return t.base.TeamsOf(path)
	}
	return t.head.TeamsOf(path)
}

// ofKernel gives the owners of the kernel's own sources, not those of the headers that it borrows:
// it is they who must hear that it broke.
func (t teams) ofKernel(s kernels.Selection) []string {
	var names []string
	for _, source := range cmp.Or(s.Head, s.Base).OwnSources() {
		names = append(names, t.of(source)...)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// kernelsFor keeps a team's own kernels, and those that use code of the team which its own do not,
// such as its tiling or its shared headers.
func (t teams) kernelsFor(team string, all []kernels.Selection) ([]kernels.Selection, error) {
	isOwn := func(s kernels.Selection) bool { return slices.Contains(t.ofKernel(s), team) }
	used, inOwn := map[string][]string{}, map[string]bool{}
	for _, s := range all {
		code, err := s.Code()
		if err != nil {
			return nil, err
		}
		own := isOwn(s)
		for name := range code {
			if slices.Contains(t.of(name), team) {
				used[s.Name()], inOwn[name] = append(used[s.Name()], name), inOwn[name] || own
			}
		}
	}
	return slices.DeleteFunc(all, func(s kernels.Selection) bool {
		return !isOwn(s) && !slices.ContainsFunc(used[s.Name()], func(name string) bool { return !inOwn[name] })
	}), nil
}

// assign gives each finding to a kernel and one of its teams: the one that owns its file, if any does.
func (t teams) assign(findings []finding.Finding, k result.Kernel) {
	for i := range findings {
		findings[i].Kernel = k.Name
		candidates := append(t.of(findings[i].File), k.Teams...)
		if at := slices.IndexFunc(candidates, func(team string) bool { return slices.Contains(k.Teams, team) }); at >= 0 {
			findings[i].Team = candidates[at]
		}
	}
}
