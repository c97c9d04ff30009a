package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"

	"github.com/urfave/cli/v2"

	"github.com/owners/owners/gitscan"
	"github.com/owners/owners/internal/inert"
	"github.com/owners/owners/internal/ownership"
	"github.com/owners/owners/internal/report"
)

func revisionFlag() cli.Flag {
	return &cli.StringFlag{Name: "rev", Usage: "read `REVISION`", DefaultText: "the work tree"}
}

// notEmpty keeps an unset variable in a script from meaning the flag's default.
func notEmpty(c *cli.Context, flags ...string) error {
	for _, name := range flags {
		if c.IsSet(name) && c.String(name) == "" {
			return fmt.Errorf("--%s is empty", name)
		}
	}
	return nil
}

// withOwnership gives an action the ownership of --rev. If a file cannot be read, its findings are
// the command's result.
func withOwnership(out *outputs, action func(*cli.Context, *gitscan.Repo, *ownership.Loaded) error) cli.ActionFunc {
	return inRepository(func(c *cli.Context, repo *gitscan.Repo) error {
		if err := cmp.Or(notEmpty(c, "rev", "base", "team"), out.textOrJSON(c)); err != nil {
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

// plainFlags are --format and --output for a command that has no findings to render.
func (o *outputs) plainFlags() []cli.Flag {
	flags := o.flags()
	flags[0].(*cli.GenericFlag).Usage = "write `FORMAT`: text or json"
	return flags
}

func (o *outputs) textOrJSON(c *cli.Context) error {
	if err := o.check(); err != nil {
		return err
	}
	for _, t := range o.targets {
		if t.format != report.Text && t.format != report.JSON {
			return fmt.Errorf("%s writes text or json, not %s", c.Command.Name, t.format)
		}
	}
	return nil
}

// writePlain writes an answer as its own text, or as JSON.
func (o *outputs) writePlain(c *cli.Context, answer interface{ WriteText(io.Writer) error }) error {
	return o.write(c, func(w io.Writer, format report.Format, _ report.Options) error {
		if format == report.JSON {
			return inert.WriteJSON(w, answer)
		}
		return answer.WriteText(w)
	})
}
