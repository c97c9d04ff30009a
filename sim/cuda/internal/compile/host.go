package compile

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/internal/system/cache"
	"github.com/owners/owners/sim/cuda/internal/headers"
	"github.com/owners/owners/sim/cuda/internal/program"
	"github.com/owners/owners/sim/internal/coverage"
	"github.com/owners/owners/sim/internal/cxx"
)

// hostFlags make host code compute the same on every processor, and give it a line table.
var hostFlags = []string{"-ffp-contract=off", "-g1", "-gdwarf-4"}

// Executable is a whole program, built against our runtime.
type Executable struct {
	Path string
	// Modules has an element for each translation unit, which is nil unless it has device code.
	Modules []*Module
	// Probes record the coverage of the host's code.
	Probes coverage.Probes
	// Locate returns the innermost of the user's lines in a stack of the host.
	Locate func(stack []uint64) program.Place
}

// compiledUnit is one translation unit of a program.
type compiledUnit struct {
	object string
	module *Module
	// built has the lines that the preprocessor passed on for the host.
	built model.Coverage
	err   error
}

// Program builds the manifest's program.
func (b *Builder) Program(ctx context.Context) (*Executable, error) {
	names := b.job.Manifest.Sources
	units := make([]compiledUnit, len(names))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, name := range names {
		group.Go(func() error {
			units[i].err = b.compileUnit(ctx, i, name, &units[i])
			return nil
		})
	}
	ours, err := b.runtimeObject(ctx)
	probing, probingErr := coverage.Runtime(ctx, b.clang, b.job.Cache)
	_ = group.Wait() // The first unit's failure is reported, not the quickest one's.
	var (
		made    = &Executable{Path: b.scratch("program")}
		objects []string
		built   model.Coverage
	)
	for _, unit := range units {
		if unit.err != nil {
			return nil, unit.err
		}
		made.Modules, objects, built = append(made.Modules, unit.module), append(objects, unit.object), built.Merge(unit.built)
	}
	if err := errors.Join(err, probingErr); err != nil {
		return nil, err
	}
	if err := b.run(ctx, names[0], slices.Concat(objects, probing, []string{ours, "-pthread", "-o", made.Path})); err != nil {
		return nil, err
	}
	made.Locate = b.locator(made.Path)
	made.Probes, err = coverage.Load(made.Path, b.job.Root, b.job.Scratch, built)
	return made, err
}

func (b *Builder) compileUnit(ctx context.Context, index int, name string, unit *compiledUnit) (err error) {
	unit.object = b.scratch("%d.o", index)
	language := slices.Concat(cxxFlags, []string{"-x", "c++"})
	switch filepath.Ext(name) {
	case ".cu":
		return b.compileBothSides(ctx, index, name, unit)
	case ".c":
		language = []string{"-x", "c"}
	}
	args := slices.Concat(b.commonFlags(), language, b.jobFlags(), hostFlags, []string{b.Path(name)})
	if err := b.run(ctx, name, slices.Concat(args, []string{"-c", "-o", unit.object})); err != nil {
		return err
	}
	unit.built, err = b.preprocess(ctx, args...)
	return err
}

func (b *Builder) compileBothSides(ctx context.Context, index int, name string, unit *compiledUnit) (err error) {
	path := b.Path(name)
	if unit.module, err = b.Device(ctx, index, name, path); err != nil {
		return err
	}
	// In place of device code, the program carries the number of its module.
	label := b.scratch("%d.module", index)
	if err := os.WriteFile(label, []byte(strconv.Itoa(index)+"\n"), 0o600); err != nil {
		return err
	}
	side := slices.Concat([]string{"--cuda-host-only"}, hostFlags)
	unit.built, err = b.compileSide(ctx, name, path, unit.object, side, "-Xclang", "-fcuda-include-gpubinary", "-Xclang", label, "-c")
	return err
}

// runtimeObject compiles our runtime as one unit, once for each compiler.
func (b *Builder) runtimeObject(ctx context.Context) (string, error) {
	const object = "runtime.o"
	dir, err := b.job.Cache.Folder(ctx, cache.NewKey("cuda runtime", string(headers.Key()), b.clang.Version), func(dir string) error {
		sources, err := os.ReadDir(filepath.Join(b.headers, headers.RuntimeDir))
		if err != nil {
			return err
		}
		args := []string{"-std=gnu++17", "-I", filepath.Join(b.headers, headers.IncludeDir), "-c", "-o", filepath.Join(dir, object)}
		for _, source := range sources {
			if strings.HasSuffix(source.Name(), ".cpp") {
				args = append(args, "-include", filepath.Join(b.headers, headers.RuntimeDir, source.Name()))
			}
		}
		if err := cxx.Run(ctx, b.clang, b.job.Scratch, append(args, "-x", "c++", os.DevNull)...); err != nil {
			return fmt.Errorf("%s cannot compile the CUDA runtime: %w", b.clang.Path, err)
		}
		return nil
	})
	return filepath.Join(dir, object), err
}
