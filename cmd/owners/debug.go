package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"

	"github.com/urfave/cli/v2"

	"github.com/owners/owners/internal/base/inert"
	"github.com/owners/owners/internal/gate"
	"github.com/owners/owners/internal/gate/keep"
	"github.com/owners/owners/internal/result"
)

func debugFlags() []cli.Flag {
	return []cli.Flag{
		&cli.BoolFlag{Name: "verbose", Aliases: []string{"v"}, Usage: "show what every case prints, not only those that fail"},
		&cli.BoolFlag{Name: "keep", Usage: "keep each case's build commands, and its inputs and outputs as .npy files"},
		&cli.BoolFlag{Name: "gdb", Usage: "then start gdb, with no sandbox, on the first Ascend case that fails, or else the first"},
	}
}

// debugging is what those flags add to one `owners test`.
type debugging struct {
	gate.Debug
	c *cli.Context
	// tested is set once there is a result.
	tested bool
	// gdbScript starts gdb on the case called gdbCase. It is empty if no case suits gdb.
	gdbScript, gdbCase string
}

func startDebugging(c *cli.Context) (d *debugging, err error) {
	d = &debugging{c: c, Debug: gate.Debug{Verbose: c.Bool("verbose")}}
	if _, err := exec.LookPath("gdb"); c.Bool("gdb") && err != nil {
		return nil, errors.New("--gdb needs gdb; on Debian or Ubuntu, install the package of that name")
	}
	if c.Bool("keep") || c.Bool("gdb") {
		d.Keep, err = keep.New()
	}
	return d, err
}

// see picks the case for gdb, and takes out of the result the folders that will be gone.
func (d *debugging) see(r *result.Result) {
	var chosen result.Status
	for _, k := range r.Kernels {
		for i, one := range k.Cases {
			script := filepath.Join(one.Kept, keep.GDBScript)
			if _, err := os.Stat(script); one.Kept != "" && err == nil && (chosen == "" || one.Status == result.Fail && chosen != result.Fail) {
				d.gdbScript, d.gdbCase, chosen = script, fmt.Sprintf("case %.80s of %s", one.Name, k.Name), one.Status
			}
			if !d.c.Bool("keep") {
				k.Cases[i].Kept = ""
			}
		}
	}
	d.tested = true
}

// finish follows the report.
func (d *debugging) finish() (err error) {
	if d.Keep == nil {
		return nil
	}
	if d.c.Bool("gdb") && d.tested {
		err = d.runGDB()
	}
	if !d.c.Bool("keep") || !d.tested {
		return errors.Join(err, d.Keep.Remove())
	}
	fmt.Fprintln(d.c.App.ErrWriter, inert.Line("kept in "+d.Keep.Path+"; remove it when you are done"))
	return err
}

func (d *debugging) runGDB() error {
	if d.gdbScript == "" {
		return errors.New("--gdb needs an Ascend case that was built and started, and none of these was")
	}
	app := d.c.App
	fmt.Fprintln(app.ErrWriter, inert.Line("starting gdb on "+d.gdbCase))
	// From here on, Ctrl-C is meant for gdb. Ignoring it would make the kernel ignore it too.
	signal.Reset(os.Interrupt)
	signal.Notify(make(chan os.Signal, 1), os.Interrupt)
	gdb := exec.CommandContext(d.c.Context, "sh", d.gdbScript)
	gdb.Stdin, gdb.Stdout, gdb.Stderr = app.Reader, app.Writer, app.ErrWriter
	if err := gdb.Run(); err != nil {
		return fmt.Errorf("gdb: %w", err)
	}
	return nil
}
