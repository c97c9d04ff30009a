package main

import (
	"cmp"

	"github.com/urfave/cli/v2"

	"github.com/owners/owners/gitscan"
	"github.com/owners/owners/internal/gate"
	"github.com/owners/owners/internal/result"
)

func kernelsCommand() *cli.Command {
	var out outputs
	return &cli.Command{
		Name:  "kernels",
		Usage: "list the kernels, or those that a change affects and why",
		UsageText: `owners kernels
owners kernels --base origin/main
owners kernels --changed common/tiling.h`,
		Flags: append([]cli.Flag{
			&cli.StringFlag{Name: "base", Usage: "only those affected since the merge base with `REVISION`"},
			&cli.StringSliceFlag{Name: "changed", Usage: "only those that a change to `PATH` would affect; may be repeated"},
			includeFlag(),
		}, out.flags()...),
		Action: inRepository(func(c *cli.Context, repo *gitscan.Repo) error {
			return out.conclude(c, func() (*result.Result, error) {
				request, err := kernelRequest(c, repo)
				changed, pathErr := fromRoot(repo, c.StringSlice("changed"))
				if err := cmp.Or(err, pathErr); err != nil {
					return nil, err
				}
				return gate.List(request, changed)
			})
		}),
	}
}
