// Package prune carries out `owners prune` on the work tree.
package prune

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/owners/owners/internal/repo/ownership"
	"github.com/owners/owners/internal/result"
	"github.com/owners/owners/owners"
)

// Result is the JSON of `owners prune`.
type Result struct {
	Schema  int             `json:"schema"`
	File    string          `json:"file"`
	Changes []owners.Change `json:"changes"`
	// Written is false for a dry run, and when there was nothing to change.
	Written bool `json:"written"`
	// Diff is in the file's own encoding, which JSON cannot hold.
	Diff string `json:"-"`
}

// Request says how to prune. The last three fields are those of [owners.PruneOptions].
type Request struct {
	DryRun bool
	Force  bool
	Team   string
	Keep   []string
}

// Run repairs the ownership file of the work tree. Entries that a waiver covers stay.
func Run(ctx context.Context, l *ownership.Loaded, request Request) (*Result, error) {
	if l.Repo.Bare() && !request.DryRun {
		return nil, errors.New("a bare repository has no file to edit; use --dry-run for a patch")
	}
	options := owners.PruneOptions{Force: request.Force, Team: request.Team, Keep: request.Keep, Spare: l.Settings.Waives}
	if !l.Repo.Bare() {
		tree, untracked, err := l.Tree.WithUnstagedMoves()
		if err != nil {
			return nil, err
		}
		if l, err = ownership.Load(l.Repo, tree, l.Settings); err != nil {
			return nil, err
		}
		options.Untracked = untracked
		options.OnDisk = func(name string) bool { return holdsFile(filepath.Join(l.Repo.Root(), name)) }
	}
	repair, err := l.File.Prune(l.History(), options)
	if err := cmp.Or(err, ctx.Err()); err != nil {
		return nil, err
	}
	// If the file is a symbolic link, it stays one.
	name, err := l.Tree.RealPath(l.File.Name())
	if err != nil {
		return nil, err
	}
	pruned := &Result{Schema: result.Schema, File: l.File.Name(), Changes: append([]owners.Change{}, repair.Changes...)}
	if pruned.Diff, err = repair.Diff(name); err != nil {
		return nil, err
	}
	if pruned.Written = !request.DryRun && pruned.Diff != ""; pruned.Written {
		if err := replace(filepath.Join(l.Repo.Root(), name), l.Data, repair.Data); err != nil {
			return nil, fmt.Errorf("%s is left as it was: %w", name, err)
		}
	}
	return pruned, nil
}

// replace swaps a file's content in one step, unless it is no longer what was read.
func replace(path string, before, after []byte) error {
	current, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	if !bytes.Equal(current, before) {
		return errors.New("the file on disk is not the one that was read")
	}
	return overwrite(path, after)
}

// holdsFile reports whether a path is a file, or a folder with one. What cannot be read may hold one.
func holdsFile(path string) (found bool) {
	_ = filepath.WalkDir(path, func(_ string, entry fs.DirEntry, err error) error {
		if found = errors.Is(err, fs.ErrPermission) || err == nil && !entry.IsDir(); found {
			return fs.SkipAll
		}
		return nil
	})
	return found
}
