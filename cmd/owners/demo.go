package main

import (
	"github.com/urfave/cli/v2"

	"github.com/owners/owners/internal/command/demo"
)

func demoCommand() *cli.Command {
	return &cli.Command{
		Name:      "demo",
		Usage:     "show the gate at work on a scratch repository",
		UsageText: "owners demo",
		Action: func(c *cli.Context) error {
			return demo.Run(c.Context, c.App.Writer, func(args ...string) int {
				return run(c.Context, args, c.App.Reader, c.App.Writer, c.App.ErrWriter)
			})
		},
	}
}
