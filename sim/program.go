package sim

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/owners/owners/internal/manifest"
	"github.com/owners/owners/internal/outcome"
	"github.com/owners/owners/sim/internal/backend"
)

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

var programTargets = map[string]manifest.Target{".cu": manifest.CUDA, ".asc": manifest.Ascend}

// RunProgram builds a program and runs it under the simulator's checks. Nothing is cached. Like a
// [Bench], it returns an internal type.
func (r *Runner) RunProgram(ctx context.Context, p Program) (outcome.Outcome, error) {
	m, err := p.manifest()
	if err != nil {
		return outcome.Outcome{}, err
	}
	job, err := r.newJob(r.scratch, m, m.Archs[0])
	if err != nil {
		return outcome.Outcome{}, err
	}
	job.Root, job.Dir = p.Root, filepath.Dir(m.Path)
	job.Console = &backend.Console{Dir: p.Dir, Stdin: p.Stdin, Stdout: p.Stdout, Stderr: p.Stderr}
	for _, dir := range p.IncludeDirs {
		job.IncludeDirs = append(job.IncludeDirs, p.absolute(dir))
	}
	outcomes, err := backend.For(m.Target).SelfTest(ctx, job)
	if refusal, ok := errors.AsType[*backend.RefusalError](err); ok {
		outcomes, err = []outcome.Outcome{refused(refusal)}, nil
	}
	if err != nil {
		return outcome.Outcome{}, err
	}
	o := outcomes[0]
	o.Case = cmp.Or(o.Case, outcome.BuildCase)
	for i := range o.Findings {
		o.Findings[i].File = cmp.Or(o.Findings[i].File, m.Path)
	}
	return o, nil
}

func (p Program) absolute(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(p.Dir, name)
}

func (p Program) manifest() (*manifest.Manifest, error) {
	m := &manifest.Manifest{Defines: p.Defines, ProgramArgs: p.Args, AutoSync: true}
	for _, file := range p.Files {
		if info, err := os.Stat(p.absolute(file)); err != nil || info.IsDir() {
			return nil, fmt.Errorf("there is no file %s", file)
		}
		name, err := filepath.Rel(p.Root, p.absolute(file))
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
