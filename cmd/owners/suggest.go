package main

import (
	"errors"

	"github.com/urfave/cli/v2"

	"github.com/owners/owners/gitscan"
	"github.com/owners/owners/internal/command/suggest"
	"github.com/owners/owners/internal/repo/ownership"
)

func suggestCommand() *cli.Command {
	var out outputs
	return &cli.Command{
		Name:  "suggest",
		Args:  true,
		Usage: "propose a team for each folder that has none, with the reasons",
		UsageText: `owners suggest                    what check reports as unowned
owners suggest tools docs         every unowned file in some folders
owners suggest --patch | git apply`,
		Flags: append([]cli.Flag{
			revisionFlag(),
			&cli.BoolFlag{Name: "patch", Usage: "print a patch for git apply, and the reasons on standard error", DisableDefaultText: true},
		}, out.plainFlags()...),
		Action: withOwnership(&out, func(c *cli.Context, repo *gitscan.Repo, loaded *ownership.Loaded) error {
			within, err := fromRoot(repo, arguments(c))
			if err != nil {
				return err
			}
			suggested, err := suggest.Run(loaded, within)
			if err != nil {
				return err
			}
			if !c.Bool("patch") {
				return out.writePlain(c, suggested)
			}
			patch, notes, err := suggested.Patch(loaded)
			if err != nil {
				return errors.Join(err, suggested.WriteText(c.App.ErrWriter))
			}
			printNotes(c, notes)
			return out.writePatch(c, patch, suggested)
		}),
	}
}
