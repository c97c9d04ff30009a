package gate

import (
	"cmp"

	"github.com/owners/owners/internal/base/paths"
	"github.com/owners/owners/internal/result"
	"github.com/owners/owners/kernels"
)

// List names the kernels that the change, or a change to the given files and folders, affects.
// With neither it names them all. It runs nothing.
func List(request Request, asked []string) (*result.Result, error) {
	c, err := open(request, "kernels")
	if err != nil {
		return nil, err
	}
	owning, err := c.readTeams()
	if err != nil {
		return nil, err
	}
	changed, err := c.changedInCheckout()
	if err != nil {
		return nil, err
	}
	for _, name := range asked {
		files := paths.Under(c.head.Checkout().Files(), name)
		if len(files) == 0 && !paths.Listed(c.head.Checkout().Files(), name) {
			c.note("%s is not in the repository", name)
		}
		changed = append(append(changed, name), files...)
	}
	var selections []kernels.Selection
	if base, head := c.kernelSets(); base == nil && len(asked) == 0 {
		selections, err = kernels.All(nil, head)
	} else {
		selections, err = kernels.Affected(base, head, changed)
	}
	if err != nil {
		return nil, err
	}
	for _, s := range selections {
		c.list(s, owning)
	}
	return c.conclude(), nil
}

func (c *change) list(s kernels.Selection, owning teams) {
	if !s.Remains() {
		c.note("the change removes kernel %s", s.Name())
		return
	}
	listed := result.Kernel{Name: s.Name(), Teams: owning.ofKernel(s), Because: s.Because}
	k := cmp.Or(s.Head, s.Base)
	if m := k.Manifest; m != nil {
		listed.Target = string(m.Target)
	}
	switch {
	case len(k.Findings) > 0:
		listed.Status = result.Fail
	case s.Head == nil || !k.HasTests():
		listed.Status = result.Untested
	}
	for _, f := range k.Findings {
		f.Kernel, f.New = k.Name, true
		c.result.Findings = append(c.result.Findings, f)
	}
	c.result.Kernels = append(c.result.Kernels, listed)
}
