// Package build compiles translation units against the simulator's headers and links them with its runtime.
package build

import (
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/cann"
	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/internal/system/toolchain"
	"github.com/owners/owners/sim/internal/backend"
	"github.com/owners/owners/sim/internal/coverage"
	"github.com/owners/owners/sim/internal/cxx"
)

// Builder compiles for one job.
type Builder struct {
	Compiler toolchain.Compiler
	Chip     cann.Chip
	// Flags suit every unit for this chip, and hold nothing of the job's own: no define and no
	// include folder. A precompiled header is made with them and with IncludeDir.
	Flags []string
	// IncludeDir holds our headers. Its name changes when they do.
	IncludeDir string

	job backend.Job
	// built maps each object that Compile made to the [model.Coverage] with its Built lines.
	built sync.Map
}

// Unit is one translation unit.
type Unit struct {
	// Source is an absolute path.
	Source string
	// Flags come before the job's defines and include folders.
	Flags      []string
	KernelType KernelType
}

// Executable is a linked program, which lives as long as the job's scratch folder.
type Executable struct {
	Path   string
	Chip   cann.Chip
	Probes coverage.Probes
	// Env holds the NAME=VALUE pairs that each run needs.
	Env []string
}

// New prepares to compile. An architecture that is not simulated is a [backend.RefusalError].
func New(ctx context.Context, job backend.Job) (*Builder, error) {
	family, ok := cann.ChipOf(job.Arch)
	if !ok {
		message := fmt.Sprintf("%s is not simulated; %s and %s are", job.Arch, cann.Ascend950, cann.Ascend910B)
		refused := finding.Unsupported.At(job.Manifest.Path, 0, message)
		refused.Subject = job.Arch
		return nil, &backend.RefusalError{Findings: []finding.Finding{refused}, Missing: []string{job.Arch}}
	}
	compiler, err := job.Tools.CXX(ctx)
	if err != nil {
		return nil, err
	}
	sources, err := extractSources(ctx, job.Cache)
	if err != nil {
		return nil, err
	}
	flags := slices.Concat(dialectFlags(ctx, compiler, job.Scratch), cxx.Preprocessor(family.Defines(), nil))
	if job.Debug {
		flags = append(flags, "-g2") // With variables and types.
	}
	return &Builder{Compiler: compiler, Chip: family, Flags: flags, IncludeDir: filepath.Join(sources, "include"), job: job}, nil
}

// Program compiles the units and links them, with further objects and libraries. Sources that do
// not build are a [cxx.CompileError], for [Builder.Explain].
func (b *Builder) Program(ctx context.Context, units []Unit, further ...string) (Executable, error) {
	dir, err := os.MkdirTemp(b.job.Scratch, "build")
	if err != nil {
		return Executable{}, err
	}
	var runtime []string
	var background errgroup.Group
	background.Go(func() (err error) {
		runtime, err = b.runtimeObjects(ctx, false)
		return err
	})
	objects, err := b.Compile(ctx, units)
	if runtimeErr := background.Wait(); runtimeErr != nil {
		return Executable{}, runtimeErr
	}
	if err != nil {
		return Executable{}, err
	}
	executable := Executable{Path: filepath.Join(dir, "kernel"), Chip: b.Chip}
	if err := b.link(ctx, slices.Concat(objects, runtime, further), executable.Path); err != nil {
		return Executable{}, err
	}
	if executable.Env, err = cubeEnv(executable.Path, slices.Concat(objects, further)); err != nil {
		return Executable{}, err
	}
	var built model.Coverage
	for _, object := range slices.Concat(objects, further) {
		if lines, ours := b.built.Load(object); ours {
			built = built.Merge(lines.(model.Coverage))
		}
	}
	executable.Probes, err = coverage.Load(executable.Path, b.job.Root, dir, built)
	return executable, err
}

// Compile returns an object for each unit, and after those any objects for cube cores. Its errors are like those of Program.
func (b *Builder) Compile(ctx context.Context, units []Unit) ([]string, error) {
	dir, err := os.MkdirTemp(b.job.Scratch, "objects")
	if err != nil {
		return nil, err
	}
	objects := make([]string, len(units))
	for i, unit := range units {
		objects[i] = filepath.Join(dir, fmt.Sprintf("%d.o", i))
		if err := b.compile(ctx, unit, objects[i]); err != nil {
			return nil, err
		}
	}
	forCube, err := b.compileForCube(ctx, units, objects)
	return append(objects, forCube...), err
}

func (b *Builder) compile(ctx context.Context, unit Unit, object string) error {
	defines := maps.Clone(b.job.Defines)
	maps.DeleteFunc(defines, func(name, _ string) bool { return b.Chip.Defines()[name]+b.Chip.CubeDefines()[name] != "" })
	// Ours come last, so that a repository's own header of the same name wins.
	preprocessor := cxx.Preprocessor(defines, append(slices.Clone(b.job.IncludeDirs), b.IncludeDir))
	dir, args := filepath.Dir(object), slices.Concat(b.Flags, unit.Flags, preprocessor, []string{"-x", "c++", unit.Source})
	if err := cxx.Run(ctx, b.Compiler, dir, append(args, "-c", "-o", object)...); err != nil {
		return err
	}
	lines, err := coverage.Preprocess(ctx, b.Compiler, b.job.Root, dir, args...)
	b.built.Store(object, lines)
	return err
}
