package main

import (
	"errors"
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
		if err := addHistory(c, r); err != nil {
			return err
		}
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
owners report nightly/*.json --since 2026-01-31     what broke, and in whose commit
owners report shard*.json --format junit            merge a split run, and exit with its verdict`,
		Flags: append([]cli.Flag{
			&cli.StringFlag{Name: "team", Usage: "only the share of `TEAM`, or of '" + teams.Nobody + "'"},
			&cli.StringFlag{Name: "since", Usage: "list the kernels that broke after `WHEN`: a date, such as 2026-01-31, or a commit"},
		}, out.flags()...),
		Action: func(c *cli.Context) error {
			if len(arguments(c)) == 0 {
				if c.IsSet("since") {
					return errors.New("--since needs saved results, from `owners test` or `gate` with --format json")
				}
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

// addHistory uses the repository if there is one. Saved results can do without.
func addHistory(c *cli.Context, r *teams.Report) error {
	if len(r.Commits) == 0 && !c.IsSet("since") {
		return nil
	}
	repo, noRepo := gitscan.Open(".")
	if noRepo == nil {
		defer repo.Close()
		if err := r.Blame(gate.NewSuspects(repo).Between); err != nil {
			return err
		}
	}
	if !c.IsSet("since") {
		return nil
	}
	since, err := r.Moment(c.String("since"), func(name string) (*result.Revision, error) {
		if noRepo != nil {
			return nil, noRepo
		}
		commit, err := repo.Resolve(name)
		return gate.Describe(name, commit), err
	})
	if err == nil {
		r.SetSince(since)
	}
	return err
}
