package ownership

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/google/renameio/v2/maybe"

	"github.com/owners/owners/gitscan"
	"github.com/owners/owners/internal/result"
	"github.com/owners/owners/owners"
)

// Pruned is the JSON of `owners prune`.
type Pruned struct {
	Schema  int             `json:"schema"`
	File    string          `json:"file"`
	Changes []owners.Change `json:"changes"`
	// Written is false for a dry run, and when there was nothing to change.
	Written bool `json:"written"`
	// Diff is in the file's own encoding, which JSON cannot hold.
	Diff string `json:"-"`
}

// Prune repairs the ownership file of the work tree. Entries that a waiver covers stay.
func (l *Loaded) Prune(ctx context.Context, dryRun, force bool) (*Pruned, error) {
	if l.repo.Bare() && !dryRun {
		return nil, errors.New("a bare repository has no file to edit; use --dry-run for a patch")
	}
	trace := tracer(l.repo, l.tree, gitscan.Commit{}, l.File.Name())
	repair, err := l.File.Prune(trace, owners.PruneOptions{Force: force, Spare: l.Settings.Waives})
	if err := cmp.Or(err, ctx.Err()); err != nil {
		return nil, err
	}
	// If the file is a symbolic link, it stays one.
	name, err := l.tree.RealPath(l.File.Name())
	if err != nil {
		return nil, err
	}
	pruned := &Pruned{Schema: result.Schema, File: l.File.Name(), Changes: append([]owners.Change{}, repair.Changes...)}
	if pruned.Diff, err = repair.Diff(name); err != nil {
		return nil, err
	}
	if pruned.Written = !dryRun && pruned.Diff != ""; pruned.Written {
		if err := replace(filepath.Join(l.repo.Root(), name), l.source.data, repair.Data); err != nil {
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
	return maybe.WriteFile(path, after, 0o666) // keeps the permissions that the file has
}
