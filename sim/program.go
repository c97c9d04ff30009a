package sim

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/owners/owners/internal/base/paths"
	"github.com/owners/owners/internal/bench"
	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/sim/internal/backend"
)

var programTargets = map[string]model.Target{".cu": model.CUDA, ".asc": model.Ascend}

func (w *workshop) RunProgram(ctx context.Context, p bench.Program) (model.Outcome, error) {
	m, err := manifestOf(p)
	if err != nil {
		return model.Outcome{}, err
	}
	job, err := w.newJob(w.scratch, m, m.Archs[0])
	if err != nil {
		return model.Outcome{}, err
	}
	job.Root, job.Dir = p.Root, filepath.Dir(m.Path)
	job.Console = &backend.Console{Dir: p.Dir, Stdin: p.Stdin, Stdout: p.Stdout, Stderr: p.Stderr}
	for _, dir := range p.IncludeDirs {
		job.IncludeDirs = append(job.IncludeDirs, paths.OnDisk(p.Dir, dir))
	}
	outcomes, err := selfTest(ctx, job)
	if err != nil {
		return model.Outcome{}, err
	}
	return outcomes[0], nil
}

func manifestOf(p bench.Program) (*model.Manifest, error) {
	m := &model.Manifest{Defines: p.Defines, ProgramArgs: p.Args, AutoSync: true}
	for _, file := range p.Files {
		if info, err := os.Stat(paths.OnDisk(p.Dir, file)); err != nil || info.IsDir() {
			return nil, fmt.Errorf("there is no file %s", file)
		}
		name, err := filepath.Rel(p.Root, paths.OnDisk(p.Dir, file))
		if err != nil {
			return nil, err
		}
		m.Program = append(m.Program, name)
		switch target := programTargets[filepath.Ext(file)]; {
		case target == "" || target == m.Target:
		case m.Target != "":
			return nil, errors.New("a program cannot mix .cu and .asc files")
		default:
			m.Target, m.Path = target, name
		}
	}
	if m.Target == "" {
		return nil, errors.New("a program needs a .cu or an .asc file")
	}
	m.Archs = []string{cmp.Or(p.Arch, m.Target.DefaultArch())}
	return m, m.Target.CheckArch(m.Archs[0])
}
