package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"
)

// leadingFlags take a value and may also stand before the command's name.
var leadingFlags = []string{"C", "format", "output"}

// flagsFirst rewrites a command line as COMMAND FLAGS -- ARGUMENTS, because the library stops
// reading flags at the first argument. A `--` of the user's stays among the arguments.
func flagsFirst(app *cli.App, args []string) ([]string, error) {
	at := 0
	for at < len(args) && strings.HasPrefix(args[at], "-") {
		if slices.Contains(leadingFlags, strings.TrimLeft(args[at], "-")) {
			at++
		}
		at++
	}
	if at >= len(args) || args[at] == "help" || args[at] == "h" {
		return args, nil
	}
	command := app.Command(args[at])
	if command == nil {
		return nil, fmt.Errorf("unknown command %q; see `owners --help`", args[at])
	}
	flags, arguments := []string{command.Name}, []string{"--"}
	for rest := slices.Concat(args[:at], args[at+1:]); len(rest) > 0; rest = rest[1:] {
		switch arg := rest[0]; {
		case arg == "--":
			return slices.Concat(flags, arguments, rest), nil
		case arg == "-" || !strings.HasPrefix(arg, "-"):
			arguments = append(arguments, arg)
		case takesValue(command, strings.TrimLeft(arg, "-")):
			if len(rest) == 1 {
				return nil, fmt.Errorf("%s needs a value; see `owners %s --help`", arg, command.Name)
			}
			flags, rest = append(flags, arg, rest[1]), rest[1:]
		case len(arg) > 2 && arg[2] != '=' && takesValue(command, arg[1:2]):
			// As a compiler takes them: -Iinclude, -DN=4.
			flags = append(flags, arg[:2], arg[2:])
		default:
			flags = append(flags, arg)
		}
	}
	return append(flags, arguments...), nil
}

func takesValue(command *cli.Command, name string) bool {
	return slices.ContainsFunc(command.Flags, func(flag cli.Flag) bool {
		valued, ok := flag.(cli.DocGenerationFlag)
		return ok && valued.TakesValue() && slices.Contains(flag.Names(), name)
	})
}

// splitArguments returns the arguments before the user's `--`, and those after it.
func splitArguments(c *cli.Context) (before, after []string) {
	all := c.Args().Slice()
	if i := slices.Index(all, "--"); i >= 0 {
		return all[:i], all[i+1:]
	}
	return all, nil
}

// arguments returns a command's arguments, where `--` only ends the flags.
func arguments(c *cli.Context) []string { return slices.Concat(splitArguments(c)) }

// checkUsage refuses what would otherwise seem to count: arguments to a command that takes none, and
// an empty value, by which an unset variable in a script would mean the flag's default.
func checkUsage(c *cli.Context) error {
	if extra := arguments(c); len(extra) > 0 && !c.Command.Args {
		return fmt.Errorf("unexpected argument %q; see `owners %s --help`", extra[0], c.Command.Name)
	}
	for _, flag := range c.Command.Flags {
		if text, ok := flag.(*cli.StringFlag); ok && c.IsSet(text.Name) && c.String(text.Name) == "" {
			return fmt.Errorf("%s is empty", spelled(text.Name))
		}
	}
	return nil
}

// spelled is a flag as it is typed.
func spelled(name string) string {
	if len(name) == 1 {
		return "-" + name
	}
	return "--" + name
}
