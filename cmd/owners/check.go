package main

import (
	"errors"

	"github.com/urfave/cli/v2"

	"github.com/owners/owners/gitscan"
	"github.com/owners/owners/internal/gate"
	"github.com/owners/owners/internal/result"
)

func checkCommand() *cli.Command {
	var out outputs
	return &cli.Command{
		Name:  "check",
		Usage: "lint the ownership file against the tree",
		UsageText: `owners check                      every finding in the work tree
owners check --base origin/main   fail only on what this branch brings
owners check --team norm@ops      only what concerns one team
owners check --rev v2.0 --format json`,
		Flags: append([]cli.Flag{
			revisionFlag(),
			&cli.StringFlag{Name: "base", Usage: "fail only on findings that the merge base with `REVISION` lacks"},
			&cli.StringFlag{Name: "team", Usage: "only the findings that concern `TEAM`"},
		}, out.flags()...),
		Action: inRepository(func(c *cli.Context, repo *gitscan.Repo) error {
			return out.conclude(c, func() (*result.Result, error) {
				request := gate.Request{Repo: repo, Base: c.String("base"), Head: c.String("rev")}
				if request.Base == "HEAD" {
					// A pre-commit hook also runs for the first commit, which is new throughout.
					if _, err := repo.Resolve("HEAD"); errors.Is(err, gitscan.ErrUnknownRevision) {
						request.Base = ""
					}
				}
				return gate.Check(request, c.String("team"))
			})
		}),
	}
}
