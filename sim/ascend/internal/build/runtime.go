package build

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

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

// runtimeObjects compiles the runtime, once for every kernel and chip. It returns arguments for the linker.
func (b *Builder) runtimeObjects(ctx context.Context) ([]string, error) {
	names, err := fs.Glob(headers.Files, "runtime/*.cpp")
	if err != nil {
		return nil, err
	}
	args := slices.Concat(commonFlags, []string{"-O1", "-g0", "-c", "-I" + b.IncludeDir})
	for _, name := range names {
		args = append(args, filepath.Join(filepath.Dir(b.IncludeDir), name))
	}
	dir, err := b.CompileOwn(ctx, "the Ascend simulator", args, func(dir string) error { return cxx.Run(ctx, b.Compiler, dir, args...) })
	if err != nil {
		return nil, err
	}
	objects := make([]string, len(names))
	for i, name := range names {
		objects[i] = filepath.Join(dir, strings.TrimSuffix(filepath.Base(name), ".cpp")+".o")
	}
	probes, err := coverage.Runtime(ctx, b.Compiler, b.job.Cache)
	return append(objects, probes...), err
}
