package main

import (
	"io"

	"github.com/urfave/cli/v2"

	"github.com/owners/owners/gitscan"
	"github.com/owners/owners/internal/gate"
	"github.com/owners/owners/internal/report"
	"github.com/owners/owners/internal/report/teams"
	"github.com/owners/owners/internal/result"
)

func reportCommand() *cli.Command {
	var out outputs
	write := func(c *cli.Context, r *teams.Report) error {
		return out.write(c, func(w io.Writer, format report.Format, options report.Options) error {
			return report.WriteTeams(w, format, r, options)
		})
	}
	asItStands := inRepository(func(c *cli.Context, repo *gitscan.Repo) error {
		survey, ownership, files, err := gate.Survey(repo)
		if err != nil {
			return err
		}
		r, err := teams.New([]*result.Result{survey}, teams.Inventory{Ownership: ownership, Files: files}, c.String("team"))
		if err != nil {
			return err
		}
		return write(c, r)
	})
	return &cli.Command{
		Name:  "report",
		Args:  true,
		Usage: "report by team on saved results, or on the repository as it stands",
		UsageText: `owners report --format html --output report.html
owners report nightly/*.json --team index@ops
owners report shard*.json --format junit         merge a split run, and exit with its verdict`,
		Flags: append([]cli.Flag{
			&cli.StringFlag{Name: "team", Usage: "only the share of `TEAM`, or of '" + teams.Nobody + "'"},
		}, out.flags()...),
		Action: func(c *cli.Context) error {
			if len(arguments(c)) == 0 {
				return asItStands(c)
			}
			r, blocked, err := teams.FromFiles(arguments(c), c.String("team"))
			if err == nil {
				err = write(c, r)
			}
			if err == nil && blocked {
				return errBlocked
			}
			return err
		},
	}
}
