package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/urfave/cli/v2"

	"github.com/owners/owners/internal/base/inert"
	"github.com/owners/owners/internal/command/comment"
	"github.com/owners/owners/internal/repo/ci"
)

func commentCommand() *cli.Command {
	const fromJob = "from the job's variables"
	return &cli.Command{
		Name:  "comment",
		Args:  true,
		Usage: "post a saved result on the merge request, or update the comment that is there",
		UsageText: `owners comment result.json
owners comment results/           the shards of one run
OWNERS_TOKEN=... owners comment --host gitcode --project acme/ops --number 7 result.json`,
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "host", Usage: "the `HOST`: github, gitlab or gitcode", DefaultText: fromJob},
			&cli.StringFlag{Name: "api", Usage: "the `URL` of its REST API", DefaultText: fromJob + ", else the public one"},
			&cli.StringFlag{Name: "project", Usage: "the `PATH` of the project, as in acme/ops", DefaultText: fromJob},
			&cli.StringFlag{Name: "number", Usage: "the `NUMBER` of the merge request", DefaultText: fromJob},
			&cli.StringFlag{Name: "commit", Usage: "do nothing unless `HASH` is still the head of the merge request", DefaultText: fromJob},
			&cli.StringFlag{Name: "name", Value: "gate", Usage: "keep a separate comment for each `NAME`"},
		},
		Action: func(c *cli.Context) error {
			if len(arguments(c)) == 0 {
				return errors.New("name a result that was saved with --format json; see `owners comment --help`")
			}
			poster, err := comment.NewPoster(ci.MergeRequest{
				Host: ci.Host(c.String("host")), API: c.String("api"), Project: c.String("project"), Number: c.String("number"), Commit: c.String("commit"),
			}, c.String("name"), os.Getenv)
			if err != nil {
				return err
			}
			text, unreadable := comment.Text(arguments(c))
			did, err := poster.Post(c.Context, text)
			if err == nil {
				fmt.Fprintln(c.App.Writer, inert.Line(did))
			}
			return errors.Join(unreadable, err)
		},
	}
}
