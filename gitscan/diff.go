package gitscan

import (
	"iter"
	"path"
	"slices"
	"strings"

	"github.com/go-git/go-git/v5/plumbing/filemode"

	"github.com/owners/owners/gitscan/internal/objects"
)

// Changed lists the paths that differ between two trees in content, mode or presence, sorted. A
// rename is both of its ends. Between checkouts it also lists the files that differ within submodules,
// and those that git converts differently.
func Changed(base, head *Tree) ([]string, error) {
	var changed []string
	for before, after := range pairByName(base.entries, head.entries) {
		if before.Mode != after.Mode {
			changed = append(changed, max(before.Name, after.Name))
			continue
		}
		old, err := base.id(before)
		if err != nil {
			return nil, err
		}
		current, err := head.id(after)
		if err != nil {
			return nil, err
		}
		if old != current {
			changed = append(changed, after.Name)
		}
	}
	if slices.ContainsFunc(changed, func(name string) bool { return path.Base(name) == attributesFile }) {
		for before, after := range pairByName(base.entries, head.entries) {
			if before.Name == after.Name && base.conversion(before) != head.conversion(after) {
				changed = append(changed, after.Name)
			}
		}
		slices.Sort(changed)
	}
	return slices.Compact(changed), nil
}

// pairByName walks two sorted lists in step. The side that lacks a name gets the zero entry.
func pairByName(left, right []objects.Entry) iter.Seq2[objects.Entry, objects.Entry] {
	return func(yield func(a, b objects.Entry) bool) {
		for len(left) > 0 || len(right) > 0 {
			var a, b objects.Entry
			switch {
			case len(right) == 0 || len(left) > 0 && left[0].Name < right[0].Name:
				a, left = left[0], left[1:]
			case len(left) == 0 || right[0].Name < left[0].Name:
				b, right = right[0], right[1:]
			default:
				a, b, left, right = left[0], right[0], left[1:], right[1:]
			}
			if !yield(a, b) {
				return
			}
		}
	}
}

// treeDiff collects the files in which two trees differ, skipping equal folders.
type treeDiff struct {
	store          *objects.Store
	keep           func(path string) bool
	deleted, added []objects.Entry
	edited         []string
}

func (d *treeDiff) compare(folder string, before, after objects.ID) error {
	if before == after {
		return nil
	}
	var sides [2][]objects.Entry
	for i, id := range []objects.ID{before, after} {
		entries, err := d.store.Tree(id)
		if err != nil {
			return err
		}
		for j := range entries {
			if entries[j].Mode == filemode.Dir {
				entries[j].Name += "/" // which is also how git orders a tree
			}
		}
		sides[i] = entries
	}
	for old, current := range pairByName(sides[0], sides[1]) {
		if old.ID == current.ID {
			continue
		}
		switch name := folder + max(old.Name, current.Name); {
		case !d.keep(name):
		case strings.HasSuffix(name, "/"):
			if err := d.compare(name, old.ID, current.ID); err != nil {
				return err
			}
		case current.Name == "":
			old.Name = name
			d.deleted = append(d.deleted, old)
		case old.Name == "":
			current.Name = name
			d.added = append(d.added, current)
		default:
			d.edited = append(d.edited, name)
		}
	}
	return nil
}
