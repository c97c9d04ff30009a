package main

import (
	"errors"
	"os"
	"slices"

	"github.com/urfave/cli/v2"
	"golang.org/x/term"

	"github.com/owners/owners/gitscan"
	"github.com/owners/owners/internal/command/who"
	"github.com/owners/owners/internal/repo/ownership"
)

func whoCommand() *cli.Command {
	var out outputs
	return &cli.Command{
		Name:  "who",
		Args:  true,
		Usage: "show the teams that own paths, and the line that says so",
		UsageText: `owners who src/kernel.cpp docs/    files and folders
owners who --base origin/main      the paths that this branch changes
git ls-files '*.h' | owners who -
owners who --team TEAM [FOLDER]    a team's files
owners who --unowned [FOLDER]      the files with no team`,
		Flags: append([]cli.Flag{
			revisionFlag(),
			&cli.StringFlag{Name: "base", Usage: "take the paths that differ from the merge base with `REVISION`"},
			&cli.StringFlag{Name: "team", Usage: "list the files of `TEAM`"},
			&cli.BoolFlag{Name: "unowned", Usage: "list the files that have no team", DisableDefaultText: true},
		}, out.plainFlags()...),
		Action: withOwnership(&out, func(c *cli.Context, repo *gitscan.Repo, loaded *ownership.Loaded) error {
			question := who.Question{Base: c.String("base"), Team: c.String("team"), Unowned: c.Bool("unowned")}
			typed, err := typedPaths(c, repo, question.Base == "" && question.Team == "" && !question.Unowned)
			if err != nil {
				return err
			}
			if question.Paths, err = fromRoot(repo, typed); err != nil {
				return err
			}
			for i, name := range typed {
				question.Paths[i] = who.Meant(loaded, question.Paths[i], name)
			}
			answer, err := who.Ask(loaded, question)
			if err != nil {
				return err
			}
			return out.writePlain(c, answer)
		}),
	}
}

var errNoPaths = errors.New("name a path, or give --base, --team or --unowned; see `owners who --help`")

// typedPaths returns the arguments, with standard input in place of "-". With no arguments, it is
// standard input if paths are needed, and otherwise the whole repository.
func typedPaths(c *cli.Context, repo *gitscan.Repo, needed bool) ([]string, error) {
	typed := arguments(c)
	if i := slices.Index(typed, "-"); i >= 0 {
		piped, err := who.ReadPaths(c.App.Reader)
		return slices.Replace(typed, i, i+1, piped...), err
	}
	switch file, isFile := c.App.Reader.(*os.File); {
	case len(typed) > 0:
		return typed, nil
	case !needed:
		return []string{repo.Root()}, nil
	case isFile && term.IsTerminal(int(file.Fd())):
		return nil, errNoPaths
	}
	piped, err := who.ReadPaths(c.App.Reader)
	if err == nil && len(piped) == 0 {
		err = errNoPaths
	}
	return piped, err
}
