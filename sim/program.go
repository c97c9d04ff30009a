package sim

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/owners/owners/internal/base/paths"
	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/internal/system/sandbox"
	"github.com/owners/owners/sim/internal/backend"
)

var programTargets = map[string]model.Target{".cu": model.CUDA, ".asc": model.Ascend}

// Program is a whole .cu or .asc program, built where it stands.
type Program struct {
	// Root is the folder that findings are relative to, and Dir the one that the program starts
	// in. Both are absolute.
	Root, Dir string
	// Files and IncludeDirs are absolute, or relative to Dir.
	Files, IncludeDirs []string
	Defines            map[string]string
	// Arch defaults to sm_70 or ascend950.
	Arch           string
	Args           []string
	Stdin          io.Reader
	Stdout, Stderr io.Writer
}

// RunProgram builds a program and runs it under the simulator's checks. Nothing is cached. It is the
// user's own program, which reads and writes their files, so it is not confined.
func (r *Runner) RunProgram(ctx context.Context, p Program) (model.Outcome, error) {
	m, err := manifestOf(p)
	if err != nil {
		return model.Outcome{}, err
	}
	job, err := r.newJob(r.scratch.Path, m, m.Archs[0])
	if err != nil {
		return model.Outcome{}, err
	}
	job.Root, job.Dir = p.Root, filepath.Dir(m.Path)
	job.Console = &backend.Console{Dir: p.Dir, Stdin: p.Stdin, Stdout: p.Stdout, Stderr: p.Stderr}
	for _, dir := range p.IncludeDirs {
		job.IncludeDirs = append(job.IncludeDirs, paths.OnDisk(p.Dir, dir))
	}
	outcomes, err := selfTest(sandbox.With(ctx, sandbox.Policy{Off: true}), job)
	if err != nil {
		return model.Outcome{}, err
	}
	return outcomes[0], nil
}

func manifestOf(p Program) (*model.Manifest, error) {
	m := &model.Manifest{Defines: p.Defines, Kind: model.Program{Args: p.Args}, AutoSync: true}
	for _, file := range p.Files {
		if info, err := os.Stat(paths.OnDisk(p.Dir, file)); err != nil || info.IsDir() {
			return nil, fmt.Errorf("there is no file %s", file)
		}
		name, err := filepath.Rel(p.Root, paths.OnDisk(p.Dir, file))
		if err != nil {
			return nil, err
		}
		m.Sources = append(m.Sources, name)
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
