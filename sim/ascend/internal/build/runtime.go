package build

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/owners/owners/internal/system/cache"
	"github.com/owners/owners/sim/ascend/internal/headers"
	"github.com/owners/owners/sim/internal/coverage"
	"github.com/owners/owners/sim/internal/cxx"
)

var sourcesKey = sync.OnceValues(func() (cache.Key, error) {
	files, err := FilesKey(headers.Files)
	return cache.NewKey("ascend sources", headers.Aliases(), string(files)), err
})

// extractSources returns a folder with the embedded headers and runtime.
func extractSources(ctx context.Context, store *cache.Cache) (string, error) {
	key, err := sourcesKey()
	if err != nil {
		return "", err
	}
	return store.Folder(ctx, key, func(dir string) error {
		if err := os.CopyFS(dir, headers.Files); err != nil {
			return err
		}
		return headers.WriteAliases(filepath.Join(dir, "include"))
	})
}

// matrixUnit matches the runtime's files that only kernels with matrix products need. They take as long to compile as
// all the others. The end of a cube core calls cube_flags.cpp.
var matrixUnit = regexp.MustCompile(`^runtime/(?:matmul|cube_(?:copy|fixpipe|image|load|mmad|product|quantize))`)

// runtimeObjects compiles one of the two parts of the runtime, once for every kernel and chip.
func (b *Builder) runtimeObjects(ctx context.Context, forMatrices bool) ([]string, error) {
	names, err := fs.Glob(headers.Files, "runtime/*.cpp")
	if err != nil {
		return nil, err
	}
	names = slices.DeleteFunc(names, func(name string) bool { return matrixUnit.MatchString(name) != forMatrices })
	args := slices.Concat(commonFlags, []string{"-O1", "-g0", "-c", "-I" + b.IncludeDir})
	dir, err := b.CompileOwn(ctx, "the Ascend simulator", slices.Concat(args, names), func(dir string) error {
		var group errgroup.Group
		group.SetLimit(runtime.GOMAXPROCS(0))
		for _, name := range names {
			group.Go(func() error {
				return cxx.Run(ctx, b.Compiler, dir, slices.Concat(args, []string{filepath.Join(filepath.Dir(b.IncludeDir), name)})...)
			})
		}
		return group.Wait()
	})
	objects := make([]string, len(names))
	for i, name := range names {
		objects[i] = filepath.Join(dir, strings.TrimSuffix(filepath.Base(name), ".cpp")+".o")
	}
	return objects, err
}

// link adds the runtime's part for matrices only if the program does not link without it.
func (b *Builder) link(ctx context.Context, inputs []string, executable string) error {
	probes, err := coverage.Runtime(ctx, b.Compiler, b.job.Cache)
	if err != nil {
		return err
	}
	link := func(more []string) error {
		return cxx.Run(ctx, b.Compiler, filepath.Dir(executable), slices.Concat(inputs, more, probes, []string{"-pthread", "-o", executable})...)
	}
	err = link(nil)
	if _, failed := errors.AsType[*cxx.CompileError](err); !failed {
		return err
	}
	forMatrices, err := b.runtimeObjects(ctx, true)
	if err != nil {
		return err
	}
	return link(forMatrices)
}
