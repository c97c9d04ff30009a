package main

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/urfave/cli/v2"
)

func completionCommand() *cli.Command {
	return &cli.Command{
		Name:  "completion",
		Args:  true,
		Usage: "print a completion script for bash, zsh or fish",
		UsageText: `source <(owners completion bash)
source <(owners completion zsh)
owners completion fish | source`,
		Action: func(c *cli.Context) (err error) {
			var script string
			switch strings.Join(arguments(c), " ") {
			case "bash":
				script = bashCompletion(c.App)
			case "zsh":
				script = "(( $+functions[compdef] )) || { autoload -Uz compinit && compinit; }\nautoload -Uz bashcompinit && bashcompinit\n" + bashCompletion(c.App)
			case "fish":
				script, err = c.App.ToFishCompletion()
			default:
				err = errors.New("name one shell: bash, zsh or fish")
			}
			if err == nil {
				_, err = io.WriteString(c.App.Writer, script)
			}
			return err
		},
	}
}

// bashCompletion lists the commands and flags in the script. The library's own completion would run
// a command to ask it, and so run the command itself for a line that it misreads.
func bashCompletion(app *cli.App) string {
	var commands, cases []string
	for _, command := range app.VisibleCommands() {
		flags := []string{"--help"}
		for _, flag := range command.Flags {
			if name := flag.Names()[0]; name != "help" {
				flags = append(flags, spelled(name))
			}
		}
		commands = append(commands, command.Name)
		cases = append(cases, fmt.Sprintf("      %s) choices='%s'; command=1; break ;;", command.Name, strings.Join(flags, " ")))
	}
	return fmt.Sprintf(`_owners() {
  local current=${COMP_WORDS[COMP_CWORD]} choices='%s --help --version' command='' i
  for ((i = 1; i < COMP_CWORD; i++)); do
    case ${COMP_WORDS[i]} in
%s
    esac
  done
  case ${COMP_WORDS[COMP_CWORD-1]} in
    --format) choices='text json markdown html github gitlab gitcode junit sarif lcov' ;;
    --ci | --host) choices='github gitlab gitcode' ;;
    completion) choices='bash zsh fish' ;;
    --base | --head | --rev) choices="HEAD $(git for-each-ref --format='%%(refname:short)' 2>/dev/null | grep -x '[[:alnum:]._/+-]*')" ;;
    -C | --output) choices='' ;;
    *) if [[ -n $command && $current != -* ]]; then choices=''; fi ;;
  esac
  COMPREPLY=($(compgen -W "$choices" -- "$current"))
}
complete -o default -F _owners owners
`, strings.Join(commands, " "), strings.Join(cases, "\n"))
}
