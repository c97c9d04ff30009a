package main

import (
	"cmp"
	"fmt"
	"io"

	"github.com/urfave/cli/v2"

	"github.com/owners/owners/internal/base/inert"
	"github.com/owners/owners/internal/report"
)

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

// plainAnswer has a text of its own, and is its own JSON.
type plainAnswer interface{ WriteText(io.Writer) error }

// writePlain writes an answer as its own text, or as JSON.
func (o *outputs) writePlain(c *cli.Context, answer plainAnswer) error {
	return o.write(c, func(w io.Writer, format report.Format, _ report.Options) error {
		if format == report.JSON {
			return inert.WriteJSON(w, answer)
		}
		return answer.WriteText(w)
	})
}

// writePatch is like writePlain, but puts a patch in the place of the text, which goes to standard error.
func (o *outputs) writePatch(c *cli.Context, patch string, answer plainAnswer) error {
	return o.write(c, func(w io.Writer, format report.Format, _ report.Options) error {
		if format == report.JSON {
			return inert.WriteJSON(w, answer)
		}
		_, err := io.WriteString(w, patch)
		return cmp.Or(err, answer.WriteText(c.App.ErrWriter))
	})
}
