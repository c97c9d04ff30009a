package main

import (
	"errors"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/owners/owners/internal/gate"
	"github.com/owners/owners/internal/report"
	"github.com/owners/owners/internal/result"
	"github.com/owners/owners/sim"
)

func runCommand() *cli.Command {
	var out outputs
	return &cli.Command{
		Name:  "run",
		Args:  true,
		Usage: "build one whole .cu or .asc program and run it under the simulator's checks",
		UsageText: `owners run add.asc
owners run -I include -D TILE=16 main.cu kernels.cu -- --size=64`,
		Flags: append([]cli.Flag{
			includeFlag(),
			&cli.StringSliceFlag{Name: "D", Usage: "define `MACRO[=VALUE]`; may be repeated"},
			&cli.StringFlag{Name: "arch", Usage: "the `CHIP` to build for", DefaultText: "ascend950 or sm_70"},
			&cli.DurationFlag{Name: "timeout", Usage: "stop the program after `TIME`, such as 10m", DefaultText: "from the settings, else 1m"},
		}, out.flags()...),
		Action: func(c *cli.Context) error {
			var ran *result.Result
			err := out.conclude(c, func() (_ *result.Result, err error) {
				program := sim.Program{
					IncludeDirs: c.StringSlice("I"), Defines: map[string]string{}, Arch: c.String("arch"),
					Stdin: c.App.Reader, Stdout: c.App.Writer, Stderr: c.App.ErrWriter,
				}
				program.Files, program.Args = splitArguments(c)
				for _, define := range c.StringSlice("D") {
					name, value, hasValue := strings.Cut(define, "=")
					if !hasValue {
						value = "1"
					}
					program.Defines[name] = value
				}
				if format := out.onStandardOutput(); format != "" && format != report.Text {
					// Standard output is the result's alone, for a program to read.
					program.Stdout = c.App.ErrWriter
				}
				if program.Dir, err = workingDirectory(); err != nil {
					return nil, err
				}
				ran, err = gate.Run(c.Context, program, c.Duration("timeout"))
				return ran, err
			})
			// The gate may pass a change with a kernel that it cannot run. Here that is all there was to do.
			if err == nil && ran.Kernels[0].Status == result.Unsupported {
				return errors.New("the program uses something that is not simulated, so it was not checked")
			}
			return err
		},
	}
}
