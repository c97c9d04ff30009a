package main

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/owners/owners/gitscan"
	"github.com/owners/owners/internal/gate"
	"github.com/owners/owners/internal/inert"
	"github.com/owners/owners/internal/result"
)

func gateCommand() *cli.Command {
	var out outputs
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
			shardFlag(), includeFlag(),
		}, out.flags()...),
		Action: inRepository(func(c *cli.Context, repo *gitscan.Repo) error {
			return out.conclude(c, func() (*result.Result, error) {
				request, err := kernelRequest(c, repo)
				if err := cmp.Or(noArguments(c), err); err != nil {
					return nil, err
				}
				request.Head = c.String("head")
				request.RequireApproval = c.IsSet("approved-by")
				request.Approvers = strings.Fields(strings.ReplaceAll(strings.Join(c.StringSlice("approved-by"), " "), ",", " "))
				return gate.Gate(c.Context, request)
			})
		}),
	}
}

func shardFlag() cli.Flag {
	return &cli.StringFlag{Name: "shard", Usage: "run only part `I/N` of the kernels, counting from 1"}
}

func includeFlag() cli.Flag {
	return &cli.StringSliceFlag{Name: "I", Usage: "also look for headers in `DIR`; may be repeated"}
}

// kernelRequest reads the flags that the commands about kernels share.
func kernelRequest(c *cli.Context, repo *gitscan.Repo) (request gate.Request, err error) {
	request = gate.Request{Repo: repo, Base: c.String("base"), Progress: func(line string) {
		fmt.Fprintln(c.App.ErrWriter, inert.Line(line))
	}}
	if c.IsSet("base") && request.Base == "" {
		// An unset variable in a CI script must not turn into a comparison with something else.
		return request, errors.New("--base is empty")
	}
	if c.IsSet("shard") {
		if request.Shard, err = gate.ParseShard(c.String("shard")); err != nil {
			return request, err
		}
	}
	for _, dir := range c.StringSlice("I") {
		if inside, outside := fromRoot(repo, []string{dir}); outside == nil {
			dir = inside[0]
		} else if dir, err = filepath.Abs(dir); err != nil {
			return request, err
		}
		request.IncludeDirs = append(request.IncludeDirs, dir)
	}
	return request, nil
}
