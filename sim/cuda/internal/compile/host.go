package compile

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/owners/owners/internal/system/cache"
	"github.com/owners/owners/sim/cuda/internal/headers"
	"github.com/owners/owners/sim/internal/cxx"
)

// hostArithmetic makes host code compute the same on every processor.
const hostArithmetic = "-ffp-contract=off"

// Executable is a whole program, built against our runtime.
type Executable struct {
	Path string
	// Modules has an element for each translation unit, which is nil unless it has device code.
	Modules []*Module
}

// Program builds the manifest's program.
func (b *Builder) Program(ctx context.Context) (*Executable, error) {
	units := b.job.Manifest.Sources
	built := &Executable{Path: b.scratch("program"), Modules: make([]*Module, len(units))}
	objects, failures := make([]string, len(units)+1), make([]error, len(units)+1)
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, name := range units {
		objects[i] = b.scratch("%d.o", i)
		group.Go(func() error {
			built.Modules[i], failures[i] = b.unit(ctx, i, name, objects[i])
			return nil
		})
	}
	objects[len(units)], failures[len(units)] = b.runtimeObject(ctx)
	_ = group.Wait() // The first unit's failure is reported, not the quickest one's.
	for _, err := range failures {
		if err != nil {
			return nil, err
		}
	}
	return built, b.run(ctx, units[0], append(objects, "-pthread", "-o", built.Path))
}

func (b *Builder) unit(ctx context.Context, index int, name, object string) (*Module, error) {
	path := b.Path(name)
	output := append(b.jobFlags(), hostArithmetic, "-c", "-o", object, path)
	switch filepath.Ext(name) {
	case ".c":
		return nil, b.run(ctx, name, slices.Concat(b.commonFlags(), []string{"-x", "c"}, output))
	case ".cu":
	default:
		return nil, b.run(ctx, name, slices.Concat(b.commonFlags(), cxxFlags, []string{"-x", "c++"}, output))
	}
	module, err := b.Device(ctx, index, name, path)
	if err != nil {
		return nil, err
	}
	// In place of device code, the program carries the number of its module.
	label := b.scratch("%d.module", index)
	if err := os.WriteFile(label, []byte(strconv.Itoa(index)+"\n"), 0o600); err != nil {
		return nil, err
	}
	return module, b.runCUDA(ctx, name, []string{"--cuda-host-only", hostArithmetic},
		"-Xclang", "-fcuda-include-gpubinary", "-Xclang", label, "-c", "-o", object, path)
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
