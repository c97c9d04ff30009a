// Package doctor finds out what works on a machine, and says how to get the rest.
package doctor

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"text/tabwriter"

	"github.com/owners/owners/gitscan"
	"github.com/owners/owners/internal/base/inert"
	"github.com/owners/owners/internal/cann"
	"github.com/owners/owners/internal/repo/ci"
	"github.com/owners/owners/internal/repo/config"
	"github.com/owners/owners/internal/repo/ownership"
	"github.com/owners/owners/internal/result"
	"github.com/owners/owners/internal/system/cache"
)

// Diagnosis is the JSON of `owners doctor`.
type Diagnosis struct {
	Schema int     `json:"schema"`
	Checks []check `json:"checks"`
}

// check is one thing that works here, or does not.
type check struct {
	Name string `json:"name"`
	OK   bool   `json:"ok"`
	// Detail says what was found, or else what is wrong and how to mend it.
	Detail string `json:"detail"`
}

func (d *Diagnosis) add(name string, try func() (string, error)) {
	detail, err := try()
	if err != nil {
		detail = err.Error()
	}
	d.Checks = append(d.Checks, check{name, err == nil, detail})
}

// Examine tries what the commands need, in the repository that holds dir if there is one.
func Examine(ctx context.Context, dir string) *Diagnosis {
	d := &Diagnosis{Schema: result.Schema}
	p := project{settings: config.Default()}
	repo, err := gitscan.Open(dir)
	if err != nil {
		d.add("repository", func() (string, error) { return "", err })
	} else {
		defer repo.Close()
		p = d.repository(repo)
	}
	d.add("cache", writableCache)
	if runtime.GOOS == "windows" {
		d.add("kernels", func() (string, error) { return "", errors.New("the simulators need Linux or macOS; use WSL") })
		return d
	}
	d.backEnds(ctx, p)
	return d
}

// project is what the repository asks of the machine.
type project struct {
	root         string
	settings     *config.Settings
	hasOperators bool
}

func (d *Diagnosis) repository(repo *gitscan.Repo) project {
	p := project{root: repo.Root(), settings: config.Default()}
	d.add("repository", func() (string, error) {
		tree, err := repo.WorkTree()
		if err != nil {
			return "", err
		}
		if read, _, err := config.Load(tree); err == nil { // the next check reports mistakes
			p.settings = read
		}
		p.hasOperators = slices.ContainsFunc(tree.Files(), cann.DefinesOperator)
		return fmt.Sprintf("%s, files: %d", repo.Root(), len(tree.Files())), nil
	})
	d.add("ownership", func() (string, error) {
		loaded, err := ownership.Open(repo, "")
		if err != nil {
			return "", err
		}
		if len(loaded.Notes) > 0 {
			return "", errors.New(loaded.Notes[0])
		}
		return fmt.Sprintf("%s (%s), teams: %d", loaded.File.Name(), loaded.File.Dialect(), len(loaded.File.Teams())), nil
	})
	d.add("base", func() (string, error) {
		name, err := ci.Base(repo, os.Getenv)
		if err != nil {
			return "", err
		}
		base, baseErr := repo.Resolve(name)
		head, headErr := repo.Resolve("HEAD")
		if err := cmp.Or(baseErr, headErr); err != nil {
			return "", err
		}
		base, err = repo.MergeBase(base, head)
		return fmt.Sprintf("%s, merge base %.9s", name, base.Hash), err
	})
	return p
}

// writableCache tries the cache's folder, or the nearest one above it that exists.
func writableCache() (string, error) {
	dir := cache.DefaultDir()
	existing := dir
	for existing != filepath.Dir(existing) {
		if _, err := os.Lstat(existing); err == nil {
			break
		}
		existing = filepath.Dir(existing)
	}
	trial, err := os.MkdirTemp(existing, "owners-doctor-")
	if err != nil {
		return "", fmt.Errorf("%s cannot be written; set OWNERS_CACHE to a folder that can", dir)
	}
	return dir, os.Remove(trial)
}

// WriteText prints a line for each check.
func (d *Diagnosis) WriteText(w io.Writer) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	for _, c := range d.Checks {
		state := "ok"
		if !c.OK {
			state = "MISSING"
		}
		fmt.Fprintf(table, "%s\t%s\t%s\n", state, c.Name, inert.Line(c.Detail))
	}
	return table.Flush()
}
