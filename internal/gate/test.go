package gate

import (
	"context"
	"errors"
	"fmt"
	"path"
	"slices"

	"github.com/owners/owners/internal/base/paths"
	"github.com/owners/owners/internal/result"
	"github.com/owners/owners/kernels"
)

// Filter narrows `owners test`. Its zero value selects everything.
type Filter struct {
	// Kernels holds, for each argument, the folders that it may mean. The first that has kernels counts.
	Kernels [][]string
	Team    string
	Cases   []string
}

// Test runs kernels whether or not a change affects them.
func Test(ctx context.Context, request Request, filter Filter) (*result.Result, error) {
	c, err := open(request, "test")
	if err != nil {
		return nil, err
	}
	owning, err := c.readTeams()
	if err != nil {
		return nil, err
	}
	selections, err := kernels.All(c.kernelSets())
	if err != nil {
		return nil, err
	}
	for _, dir := range slices.Concat(filter.Kernels...) {
		if advice := c.untrackedManifest(dir); advice != "" && !slices.ContainsFunc(selections, func(s kernels.Selection) bool { return paths.Within(s.Name(), path.Clean(dir)) }) {
			return nil, errors.New(advice)
		}
	}
	if selections, err = filter.apply(selections, owning); err != nil {
		return nil, err
	}
	if err := c.simulate(ctx, selections, owning, filter); err != nil {
		return nil, err
	}
	c.covered.AllKernels = c.Shard == nil && filter.Kernels == nil && filter.Team == "" && filter.Cases == nil
	return c.conclude(), nil
}

// apply fails rather than select nothing, which would pass.
func (f Filter) apply(all []kernels.Selection, owning teams) ([]kernels.Selection, error) {
	if len(all) == 0 {
		return nil, errors.New("this repository has no kernels: no kernel.yaml and no op_kernel folder is tracked by git")
	}
	var folders []string
	for _, meanings := range f.Kernels {
		i := slices.IndexFunc(meanings, func(dir string) bool {
			return slices.ContainsFunc(all, func(s kernels.Selection) bool { return paths.Within(s.Name(), path.Clean(dir)) })
		})
		if i < 0 {
			return nil, fmt.Errorf("there is no kernel in %s; `owners kernels` lists them, and a new one needs `git add`", meanings[len(meanings)-1])
		}
		folders = append(folders, path.Clean(meanings[i]))
	}
	selected := slices.DeleteFunc(all, func(s kernels.Selection) bool {
		return folders != nil && !slices.ContainsFunc(folders, func(dir string) bool { return paths.Within(s.Name(), dir) })
	})
	if f.Team != "" {
		var err error
		if selected, err = owning.kernelsFor(f.Team, selected); err != nil {
			return nil, err
		}
	}
	if len(selected) == 0 {
		return nil, fmt.Errorf("team %s owns no code of these kernels; `owners kernels` lists each kernel's teams", f.Team)
	}
	return selected, nil
}
