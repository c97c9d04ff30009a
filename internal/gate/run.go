package gate

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"time"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/gitscan"
	"github.com/owners/owners/internal/base/paths"
	"github.com/owners/owners/internal/gate/regression"
	"github.com/owners/owners/internal/repo/config"
	"github.com/owners/owners/internal/result"
	"github.com/owners/owners/sim"
)

// Run runs a whole program, which need not lie in a repository. If it does, the repository's
// settings apply, and findings are relative to its root. A timeout of 0 leaves the limit to them.
func Run(ctx context.Context, program sim.Program, timeout time.Duration) (_ *result.Result, err error) {
	program.Root = rootOf(program)
	settings, mistakes, err := config.Load(os.DirFS(program.Root))
	if err != nil {
		return nil, err
	}
	for _, dir := range settings.IncludeDirs {
		program.IncludeDirs = append(program.IncludeDirs, paths.OnDisk(program.Root, dir))
	}
	settings.Limits.Time = cmp.Or(timeout, settings.Limits.Time)
	runner, err := newRunner(settings, nil)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, runner.Close()) }()
	ran, err := runner.RunProgram(ctx, program)
	if err != nil {
		return nil, err
	}
	name, err := filepath.Rel(program.Root, filepath.Dir(paths.OnDisk(program.Dir, program.Files[0])))
	if err != nil {
		return nil, err
	}
	v := conclude(regression.Single(name, ran, folder(program.Root)), func(findings []finding.Finding, _ *regression.Case) []finding.Finding {
		return settings.Apply(findings)
	})
	r := &result.Result{Command: "run", Kernels: []result.Kernel{v.Kernel}, Findings: append(mistakes, v.findings...)}
	for i := range r.Findings {
		r.Findings[i].New = true
	}
	r.Conclude()
	return r, nil
}

// rootOf starts from the working directory, unless the program lies elsewhere, as it does for a build
// folder. Findings name lines only under the root.
func rootOf(program sim.Program) string {
	root := rootAt(program.Dir)
	if len(program.Files) == 0 {
		return root
	}
	home := filepath.Dir(paths.OnDisk(program.Dir, program.Files[0]))
	if name, err := filepath.Rel(root, home); err == nil && filepath.IsLocal(name) {
		return root
	}
	return rootAt(home)
}

// rootAt returns the root of the repository that holds a folder, or else the folder.
func rootAt(dir string) string {
	repo, err := gitscan.Open(dir)
	if err != nil {
		return dir
	}
	defer repo.Close()
	return repo.Root()
}

// folder reads files by their path from it, which may lead above it.
type folder string

func (f folder) ReadFile(name string) ([]byte, error) {
	return os.ReadFile(paths.OnDisk(string(f), name))
}
