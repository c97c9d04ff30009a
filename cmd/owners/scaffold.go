package main

import (
	"errors"
	"fmt"
	"io"

	"github.com/urfave/cli/v2"

	"github.com/owners/owners/internal/base/inert"
	"github.com/owners/owners/internal/command/scaffold"
)

func scaffoldCommand() *cli.Command {
	return &cli.Command{
		Name:  "scaffold",
		Args:  true,
		Usage: "print a first kernel.yaml for a __global__ function",
		UsageText: `owners scaffold math/add/op_kernel/add.cpp > math/add/kernel.yaml
owners scaffold kernels.cu --entry softmax`,
		Flags: []cli.Flag{&cli.StringFlag{Name: "entry", Usage: "the function called `NAME`, if the source has several"}},
		Action: func(c *cli.Context) error {
			if len(arguments(c)) != 1 {
				return errors.New("name one source file; see `owners scaffold --help`")
			}
			draft, err := scaffold.New(arguments(c)[0], c.String("entry"))
			if err != nil {
				return err
			}
			if _, err := io.WriteString(c.App.Writer, draft.Text); err != nil {
				return err
			}
			fmt.Fprintln(c.App.ErrWriter, inert.Line("save this as "+draft.Path+", set its shapes and numbers, and `git add` it"))
			return nil
		},
	}
}
