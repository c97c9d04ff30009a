package main

import (
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/owners/owners/gitscan"
	"github.com/owners/owners/internal/gate"
	"github.com/owners/owners/internal/result"
)

func gateCommand() *cli.Command {
	out := outputs{hasLines: true}
	return &cli.Command{
		Name:  "gate",
		Usage: "the pre-merge check: ownership and the affected kernels, merge base against head",
		UsageText: `owners gate                                  the work tree against the default branch
owners gate --base origin/main --head HEAD
owners gate --shard 2/4 --format json --output shard2.json`,
		Flags: append([]cli.Flag{
			&cli.StringFlag{Name: "base", Usage: "the `REVISION` to merge into", DefaultText: "from the CI's variables, else the default branch"},
			&cli.StringFlag{Name: "head", Usage: "the `REVISION` to judge", DefaultText: "the work tree"},
			&cli.StringSliceFlag{Name: "approved-by", Usage: "require that each owning team has a member among `PEOPLE`, separated by commas"},
			shardFlag(), includeFlag(), budgetFlag(),
		}, out.flags()...),
		Action: inRepository(func(c *cli.Context, repo *gitscan.Repo) error {
			return out.conclude(c, func() (*result.Result, error) {
				request, err := kernelRequest(c, repo)
				if err != nil {
					return nil, err
				}
				request.Head, request.AllLines = c.String("head"), out.wantsLines()
				request.RequireApproval = c.IsSet("approved-by")
				request.Approvers = strings.Fields(strings.ReplaceAll(strings.Join(c.StringSlice("approved-by"), " "), ",", " "))
				return gate.Gate(c.Context, request)
			})
		}),
	}
}
