package main

import (
	"cmp"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/owners/owners/gitscan"
	"github.com/owners/owners/internal/gate"
	"github.com/owners/owners/internal/result"
)

func testCommand() *cli.Command {
	out := outputs{hasLines: true}
	return &cli.Command{
		Name:  "test",
		Args:  true,
		Usage: "run kernels' regression tests on the work tree",
		UsageText: `owners test                                   every kernel
owners test norm                              those in a folder
owners test index/gather --case ragged_tail
owners test index/gather --case 'ragged*' --verbose --keep
owners test --team index@ops`,
		Flags: slices.Concat([]cli.Flag{
			&cli.StringFlag{Name: "team", Usage: "only the kernels of `TEAM`, and those that run its other code"},
			&cli.StringSliceFlag{Name: "case", Usage: "only the case called `NAME`, in which * and ? are wildcards; may be repeated"},
			&cli.StringFlag{Name: "base", Usage: "compare with the merge base with `REVISION`, as the gate does"},
			shardFlag(), includeFlag(), budgetFlag(), saveCostsFlag(),
		}, debugFlags(), out.flags()),
		Action: inRepository(func(c *cli.Context, repo *gitscan.Repo) error {
			debug, err := startDebugging(c)
			if err != nil {
				return err
			}
			err = out.conclude(c, func() (*result.Result, error) {
				request, err := kernelRequest(c, repo)
				if err != nil {
					return nil, err
				}
				request.AllLines, request.Debug = out.wantsLines(), debug.Debug
				filter := gate.Filter{Team: c.String("team"), Cases: c.StringSlice("case")}
				for _, name := range arguments(c) {
					// A kernel's name, as a report prints it, works from any folder.
					local, _ := fromRoot(repo, []string{name})
					filter.Kernels = append(filter.Kernels, append(local, name))
				}
				tested, err := savingCosts(c, func() (*result.Result, error) { return gate.Test(c.Context, request, filter) })
				if err == nil {
					debug.see(tested)
				}
				return tested, err
			})
			return cmp.Or(debug.finish(), err)
		}),
	}
}
