package main

import (
	"fmt"

	"github.com/urfave/cli/v2"

	"github.com/owners/owners/gitscan"
	"github.com/owners/owners/internal/base/inert"
	"github.com/owners/owners/internal/command/adopt"
	"github.com/owners/owners/internal/command/doctor"
)

func initCommand() *cli.Command {
	return &cli.Command{
		Name:  "init",
		Usage: "write a short .owners.yaml and, on request, a CI job; overwrites nothing",
		UsageText: `owners init
owners init --ci github --shards 4`,
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "ci", Usage: "also write a job for `SYSTEM`: github, gitlab or gitcode"},
			&cli.IntFlag{Name: "shards", Value: 1, Usage: "split the job into `N` parallel parts"},
		},
		Action: inRepository(func(c *cli.Context, repo *gitscan.Repo) error {
			said, err := adopt.Init(repo, adopt.Request{CI: c.String("ci"), Shards: c.Int("shards"), Version: programVersion()})
			for _, line := range said {
				fmt.Fprintln(c.App.Writer, inert.Line(line))
			}
			return err
		}),
	}
}

func doctorCommand() *cli.Command {
	var out outputs
	return &cli.Command{
		Name:      "doctor",
		Usage:     "say which back ends work on this machine, and how to get the rest",
		UsageText: "owners doctor",
		Flags:     out.plainFlags(),
		Action: func(c *cli.Context) error {
			if err := out.textOrJSON(c); err != nil {
				return err
			}
			return out.writePlain(c, doctor.Examine(c.Context, "."))
		},
	}
}
