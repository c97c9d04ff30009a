package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/owners/owners/gitscan"
	"github.com/owners/owners/internal/base/paths"
)

func directoryFlag() cli.Flag {
	return &cli.StringFlag{Name: "C", Usage: "run as if started in `DIR`"}
}

func changeDirectory(c *cli.Context) error {
	if dir := c.String("C"); dir != "" {
		return os.Chdir(dir)
	}
	return nil
}

// inRepository gives an action the repository that holds the current folder.
func inRepository(action func(c *cli.Context, repo *gitscan.Repo) error) cli.ActionFunc {
	return func(c *cli.Context) error {
		repo, err := gitscan.Open(".")
		if err != nil {
			return err
		}
		defer repo.Close()
		return action(c, repo)
	}
}

// workingDirectory has its links resolved, as a repository's root has.
func workingDirectory() (string, error) {
	dir, err := os.Getwd()
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(dir)
}

// fromRoot turns paths as the user typed them into paths from the repository's root.
func fromRoot(repo *gitscan.Repo, typed []string) ([]string, error) {
	dir, err := workingDirectory()
	if err != nil {
		return nil, err
	}
	var names []string
	for _, name := range typed {
		relative, err := filepath.Rel(repo.Root(), paths.OnDisk(dir, name))
		if relative = filepath.ToSlash(relative); err != nil || strings.HasPrefix(relative+"/", "../") {
			return nil, fmt.Errorf("%s lies outside the repository", name)
		}
		names = append(names, relative)
	}
	return names, nil
}
