package gate

import (
	"github.com/owners/owners/gitscan"
	"github.com/owners/owners/internal/result"
	"github.com/owners/owners/kernels"
	"github.com/owners/owners/owners"
)

// Survey checks the work tree's ownership and lists its kernels, without running any. It also
// returns the ownership file, which is nil if it cannot be read, and the files of the tree.
func Survey(repo *gitscan.Repo) (r *result.Result, file *owners.File, files []string, err error) {
	c, err := open(Request{Repo: repo}, "report")
	if err != nil {
		return nil, nil, nil, err
	}
	report, err := c.checkOwnership()
	if err != nil {
		return nil, nil, nil, err
	}
	if report.Head == nil {
		c.note("kernels have no teams, because the ownership file cannot be read")
	}
	selections, err := kernels.All(c.kernelSets())
	if err != nil {
		return nil, nil, nil, err
	}
	for _, s := range selections {
		c.list(s, teams{head: report.Head})
	}
	return c.conclude(), report.Head, c.head.Files(), nil
}
