package main

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"

	"github.com/urfave/cli/v2"

	"github.com/owners/owners/internal/gate/shards"
	"github.com/owners/owners/internal/result"
)

func saveCostsFlag() cli.Flag {
	return &cli.StringFlag{Name: "save-costs", Usage: "update each kernel's seconds in `FILE`; shards are balanced by " + shards.CostsFile}
}

// savingCosts makes a command update the file of --save-costs. It reads the file first, so that one
// of another kind is refused before any work is done.
func savingCosts(c *cli.Context, command func() (*result.Result, error)) (*result.Result, error) {
	file := target{file: c.String("save-costs")}
	if file.file == "" {
		return command()
	}
	if err := file.checkFolder(); err != nil {
		return nil, err
	}
	data, err := os.ReadFile(file.file)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	costs, err := shards.ParseCosts(file.file, data)
	if err != nil {
		return nil, fmt.Errorf("cannot update the costs: %w", err)
	}
	r, err := command()
	if err != nil {
		return nil, err
	}
	maps.Copy(costs, r.Costs)
	return r, file.deliver(nil, costs.Text())
}
