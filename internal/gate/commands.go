package gate

import (
	"context"
	"errors"
	"fmt"
	"os"

	"golang.org/x/sync/errgroup"

	"github.com/owners/owners/gitscan"
	"github.com/owners/owners/internal/repo/ci"
	"github.com/owners/owners/internal/repo/ownership"
	"github.com/owners/owners/internal/result"
	"github.com/owners/owners/kernels"
)

// Check lints the ownership file. With a base, only new findings block. A team, if one is named, gets only its share.
func Check(request Request, team string) (*result.Result, error) {
	c, err := open(request, "check")
	if err != nil {
		return nil, err
	}
	report, err := c.checkOwnership()
	if err != nil {
		return nil, err
	}
	if team == "" {
		return c.conclude(), nil
	}
	return report.ShareOf(team, c.conclude())
}

// Gate judges a change: its ownership file, its approvals and the kernels that it affects.
func Gate(ctx context.Context, request Request) (_ *result.Result, err error) {
	if request.Base == "" {
		if request.Base, err = ci.Base(request.Repo, os.Getenv); err != nil {
			return nil, err
		}
	}
	c, err := open(request, "gate")
	if err != nil {
		return nil, err
	}
	changed, err := c.changed()
	if err != nil {
		return nil, err
	}
	var report *ownership.Report
	var selections []kernels.Selection
	var noOwners error
	var hasKernels bool
	var group errgroup.Group
	group.Go(func() (err error) {
		if report, err = c.checkOwnership(); errors.Is(err, ownership.ErrNoFile) && !c.asksForOwners() {
			report, noOwners, err = &ownership.Report{}, err, nil
		}
		return err
	})
	group.Go(func() (err error) {
		files, err := c.changedInCheckout()
		if err == nil {
			base, head := c.kernelSets()
			selections, err = kernels.Affected(base, head, files)
			hasKernels = len(head.Names()) > 0 || len(selections) > 0
		}
		return err
	})
	if err := group.Wait(); err != nil {
		return nil, err
	}
	if noOwners != nil {
		if !hasKernels {
			return nil, fmt.Errorf("%w; there is no kernel to check either", noOwners)
		}
		c.note("ownership was not checked: %v", noOwners)
	}
	c.result.Owners = c.ownersOf(report, changed)
	if c.RequireApproval && c.isFirstShard() {
		c.result.Findings = append(c.result.Findings, c.apply(c.missingApprovals(report, changed))...)
	}
	if err := c.simulate(ctx, selections, teams{base: report.Base, head: report.Head}, Filter{}); err != nil {
		return nil, err
	}
	return c.conclude(), nil
}

// asksForOwners reports whether the user counts on an ownership file.
func (c *change) asksForOwners() bool {
	return c.RequireApproval || c.settings.Ownership.File != "" || len(c.settings.Ownership.Required) > 0
}

func (c *change) checkOwnership() (*ownership.Report, error) {
	trailers, err := c.readTrailers()
	if err != nil {
		return nil, err
	}
	report, err := ownership.Check(ownership.Request{
		Repo: c.Repo, Head: c.head, Base: c.base, Settings: c.settings, AcceptLoss: trailers.acceptLoss,
		KernelSources: func(tree *gitscan.Tree) []string { return kernels.Sources(tree.Files(), c.settings.Exclude) },
	})
	if err != nil || !c.isFirstShard() {
		return report, err
	}
	c.result.Findings = append(c.result.Findings, c.apply(report.Findings)...)
	c.result.Fixed = append(c.result.Fixed, c.settings.Apply(report.Fixed)...)
	c.result.Notes = append(c.result.Notes, report.Notes...)
	c.covered.Ownership = true
	return report, nil
}
