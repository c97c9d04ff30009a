package main

import (
	"cmp"
	"io"

	"github.com/urfave/cli/v2"

	"github.com/owners/owners/gitscan"
	"github.com/owners/owners/internal/base/inert"
	"github.com/owners/owners/internal/command/prune"
	"github.com/owners/owners/internal/repo/ownership"
	"github.com/owners/owners/internal/report"
)

func pruneCommand() *cli.Command {
	var out outputs
	return &cli.Command{
		Name:  "prune",
		Usage: "repair stale entries in place, following files that moved",
		UsageText: `owners prune
owners prune --dry-run > prune.patch`,
		Flags: append([]cli.Flag{
			&cli.BoolFlag{Name: "dry-run", Usage: "change nothing, and print a patch for git apply", DisableDefaultText: true},
			&cli.BoolFlag{Name: "force", Usage: "also remove entries whose fate a shallow clone cannot tell", DisableDefaultText: true},
		}, out.plainFlags()...),
		Action: withOwnership(&out, func(c *cli.Context, _ *gitscan.Repo, loaded *ownership.Loaded) error {
			pruned, err := prune.Run(c.Context, loaded, c.Bool("dry-run"), c.Bool("force"))
			if err != nil {
				return err
			}
			if !c.Bool("dry-run") {
				return out.writePlain(c, pruned)
			}
			return out.write(c, func(w io.Writer, format report.Format, _ report.Options) error {
				if format == report.JSON {
					return inert.WriteJSON(w, pruned)
				}
				_, err := io.WriteString(w, pruned.Diff)
				return cmp.Or(err, pruned.WriteText(c.App.ErrWriter))
			})
		}),
	}
}
