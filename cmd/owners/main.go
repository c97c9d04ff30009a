// Command owners checks a repository's ownership file, and gates merges by running the kernels that
// a change affects on CPU simulators.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"strings"
	"syscall"

	"github.com/urfave/cli/v2"

	"github.com/owners/owners/internal/base/inert"
)

// The exit statuses. A broken gate must look neither like a clean change nor like a faulty one.
const (
	exitClean   = 0
	exitBlocked = 1
	exitBroken  = 2
)

// errBlocked ends a command whose result, already written, holds a finding that blocks.
var errBlocked = errors.New("a finding blocks")

// version is set by `make dist`.
var version string

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	// A second signal then ends the program at once.
	context.AfterFunc(ctx, stop)
	os.Exit(run(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

func run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	app := newApp()
	app.Reader, app.Writer, app.ErrWriter = stdin, stdout, stderr
	args, err := flagsFirst(app, args)
	if err == nil {
		err = app.RunContext(ctx, append([]string{app.Name}, args...))
	}
	switch {
	case err == nil:
		return exitClean
	case errors.Is(err, errBlocked):
		return exitBlocked
	case ctx.Err() != nil:
		fmt.Fprintln(stderr, "owners: interrupted")
	default:
		for line := range strings.Lines("owners: " + err.Error()) {
			fmt.Fprintln(stderr, inert.Line(strings.TrimSuffix(line, "\n")))
		}
	}
	return exitBroken
}

func newApp() *cli.App {
	commands := []*cli.Command{
		checkCommand(),
		pruneCommand(),
		whoCommand(),
		suggestCommand(),
		exportCommand(),
		gateCommand(),
		testCommand(),
		kernelsCommand(),
		runCommand(),
		scaffoldCommand(),
		reportCommand(),
		commentCommand(),
		initCommand(),
		doctorCommand(),
		demoCommand(),
		completionCommand(),
	}
	for _, command := range commands {
		command.Flags = append(command.Flags, directoryFlag())
		command.Before = func(c *cli.Context) error {
			if err := checkUsage(c); err != nil {
				return err
			}
			return changeDirectory(c)
		}
		command.HideHelpCommand = true
		command.OnUsageError = func(_ *cli.Context, err error, _ bool) error {
			return fmt.Errorf("%w; see `owners %s --help`", err, command.Name)
		}
	}
	return &cli.App{
		Name:    "owners",
		Usage:   "who owns a change, and do its kernels still work",
		Version: programVersion(),
		UsageText: `owners demo                      see it work on a scratch repository
owners check                     lint the ownership file
owners prune                     repair its stale entries
owners gate --base origin/main   the pre-merge check`,
		Description:               "Exit status: 0 if nothing blocks, 1 if a finding blocks, 2 if owners could not do its job.",
		Commands:                  commands,
		DisableSliceFlagSeparator: true,
		OnUsageError: func(_ *cli.Context, err error, _ bool) error {
			return fmt.Errorf("%w; see `owners --help`", err)
		},
		// The library would otherwise exit with statuses of its own.
		ExitErrHandler: func(*cli.Context, error) {},
	}
}

func programVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" {
		return info.Main.Version
	}
	return version
}
