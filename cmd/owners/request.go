package main

import (
	"errors"
	"fmt"
	"path/filepath"

	"github.com/urfave/cli/v2"

	"github.com/owners/owners/gitscan"
	"github.com/owners/owners/internal/base/inert"
	"github.com/owners/owners/internal/gate"
)

func shardFlag() cli.Flag {
	return &cli.StringFlag{Name: "shard", Usage: "run only part `I/N` of the kernels, counting from 1"}
}

func includeFlag() cli.Flag {
	return &cli.StringSliceFlag{Name: "I", Usage: "also look for headers in `DIR`; may be repeated"}
}

func budgetFlag() cli.Flag {
	return &cli.IntFlag{Name: "budget", Usage: "run at most `N` cases of each operator and chip", DefaultText: "from the settings, else 24"}
}

// kernelRequest reads the flags that the commands about kernels share.
func kernelRequest(c *cli.Context, repo *gitscan.Repo) (request gate.Request, err error) {
	request = gate.Request{Repo: repo, Base: c.String("base"), Progress: func(line string) {
		fmt.Fprintln(c.App.ErrWriter, inert.Line(line))
	}}
	if request.Budget = c.Int("budget"); c.IsSet("budget") && request.Budget < 1 {
		return request, errors.New("--budget is at least 1")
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
