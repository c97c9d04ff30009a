package main

import (
	"github.com/urfave/cli/v2"

	"github.com/owners/owners/gitscan"
	"github.com/owners/owners/internal/command/export"
	"github.com/owners/owners/internal/repo/ownership"
)

func exportCommand() *cli.Command {
	return &cli.Command{
		Name:      "export",
		Usage:     "write classify_rule.yaml as a CODEOWNERS file, for GitHub or GitLab",
		UsageText: "owners export --output .github/CODEOWNERS",
		Flags: []cli.Flag{
			revisionFlag(),
			&cli.StringFlag{Name: "output", Usage: "write to `FILE`, not to standard output"},
		},
		Action: withOwnership(&outputs{}, func(c *cli.Context, _ *gitscan.Repo, loaded *ownership.Loaded) error {
			data, notes, err := export.Codeowners(loaded)
			if err != nil {
				return err
			}
			printNotes(c, notes)
			out := outputs{targets: []target{{file: c.String("output")}}}
			if err := out.check(); err != nil {
				return err
			}
			return out.targets[0].deliver(c.App.Writer, data)
		}),
	}
}
