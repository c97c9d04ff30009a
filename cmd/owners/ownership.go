package main

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/urfave/cli/v2"

	"github.com/owners/owners/gitscan"
	"github.com/owners/owners/internal/base/inert"
	"github.com/owners/owners/internal/repo/ownership"
	"github.com/owners/owners/internal/report"
)

func revisionFlag() cli.Flag {
	return &cli.StringFlag{Name: "rev", Usage: "read `REVISION`", DefaultText: "the work tree"}
}

// withOwnership gives an action the ownership of --rev. If a file cannot be read, its findings are
// the command's result.
func withOwnership(out *outputs, action func(*cli.Context, *gitscan.Repo, *ownership.Loaded) error) cli.ActionFunc {
	return inRepository(func(c *cli.Context, repo *gitscan.Repo) error {
		if err := out.textOrJSON(c); err != nil {
			return err
		}
		loaded, err := ownership.Open(repo, c.String("rev"))
		if unreadable, ok := errors.AsType[*ownership.UnreadableError](err); ok {
			// The findings must not replace a file that --output names, nor flow into a patch.
			format, w := report.Text, c.App.ErrWriter
			if out.onStandardOutput() == report.JSON {
				format, w = report.JSON, c.App.Writer
			}
			return cmp.Or(report.Write(w, format, unreadable.Result(), report.Options{Color: wantsColor(w)}), errBlocked)
		}
		if err != nil {
			return err
		}
		printNotes(c, loaded.Notes)
		return action(c, repo, loaded)
	})
}

func printNotes(c *cli.Context, notes []string) {
	for _, note := range notes {
		fmt.Fprintln(c.App.ErrWriter, "owners:", inert.Line(note))
	}
}
