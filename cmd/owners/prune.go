package main

import (
	"github.com/urfave/cli/v2"

	"github.com/owners/owners/gitscan"
	"github.com/owners/owners/internal/command/prune"
	"github.com/owners/owners/internal/repo/ownership"
)

func pruneCommand() *cli.Command {
	var out outputs
	return &cli.Command{
		Name:  "prune",
		Usage: "repair stale entries in place, following files that moved",
		UsageText: `owners prune
owners prune --dry-run > prune.patch
owners prune --team norm@ops --keep common/rms.h`,
		Flags: append([]cli.Flag{
			&cli.BoolFlag{Name: "dry-run", Usage: "change nothing, and print a patch for git apply", DisableDefaultText: true},
			&cli.BoolFlag{Name: "force", Usage: "also remove entries whose fate a shallow clone cannot tell", DisableDefaultText: true},
			&cli.StringFlag{Name: "team", Usage: "only the entries of `TEAM`"},
			&cli.StringSliceFlag{Name: "keep", Usage: "leave `PATH` with its team, though it moved into another team's folder; may be repeated"},
		}, out.plainFlags()...),
		Action: withOwnership(&out, func(c *cli.Context, repo *gitscan.Repo, loaded *ownership.Loaded) error {
			keep, err := fromRoot(repo, c.StringSlice("keep"))
			if err != nil {
				return err
			}
			pruned, err := prune.Run(c.Context, loaded, prune.Request{DryRun: c.Bool("dry-run"), Force: c.Bool("force"), Team: c.String("team"), Keep: keep})
			if err != nil {
				return err
			}
			if !c.Bool("dry-run") {
				return out.writePlain(c, pruned)
			}
			return out.writePatch(c, pruned.Diff, pruned)
		}),
	}
}
