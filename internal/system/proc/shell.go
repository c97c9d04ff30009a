package proc

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
)

// The exit statuses by which a shell reports on the program that it ran.
const (
	notExecutable = 126
	notFound      = 127
	signalled     = 128
)

// NotInstalledError says that a shell could not start a program that a command names.
type NotInstalledError struct{ Command, Said string }

func (e *NotInstalledError) Error() string {
	return fmt.Sprintf("`%s` needs a program that is not installed, or that the sandbox does not let it read "+
		"(see sandbox.read in the settings):\n%s", e.Command, e.Said)
}

// Shell is [Run] for a line of sh. It is also an error if the line's program was not installed, or
// was killed from outside.
func Shell(ctx context.Context, line string, c Command) (Exit, error) {
	c.Args = []string{"/bin/sh", "-c", line}
	exit, err := Run(ctx, c)
	switch {
	case err != nil || exit.Exceeded != "":
		return exit, err
	case (exit.Code == notExecutable || exit.Code == notFound) && !lacksOwnScript(line, c.Dir):
		return exit, &NotInstalledError{line, exit.Tail}
	}
	return exit, KilledBy("`"+line+"`", syscall.Signal(exit.Code-signalled))
}

// lacksOwnScript reports whether the line starts with a file of the repository that is missing or
// cannot be executed. No machine could run that.
func lacksOwnScript(line, dir string) bool {
	words := strings.Fields(line)
	if len(words) == 0 || !strings.Contains(words[0], "/") || filepath.IsAbs(words[0]) || strings.ContainsAny(words[0], "$~=\"'`(") {
		return false
	}
	info, err := os.Stat(filepath.Join(dir, strings.TrimRight(words[0], ";")))
	return err != nil || info.Mode()&0o100 == 0
}
