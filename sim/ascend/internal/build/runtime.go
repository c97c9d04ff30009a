package build

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/owners/owners/internal/cache"
	"github.com/owners/owners/sim/ascend/internal/headers"
	"github.com/owners/owners/sim/internal/cxx"
)

var sourcesKey = sync.OnceValues(func() (cache.Key, error) {
	parts := []string{"ascend sources", headers.Aliases()}
	err := fs.WalkDir(headers.Files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := headers.Files.ReadFile(name)
		parts = append(parts, name, string(text))
		return err
	})
	return cache.NewKey(parts...), err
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

// runtimeObjects compiles the runtime, once for every kernel and chip.
func (b *Builder) runtimeObjects(ctx context.Context) ([]string, error) {
	names, err := fs.Glob(headers.Files, "runtime/*.cpp")
	if err != nil {
		return nil, err
	}
	args := slices.Concat(commonFlags, []string{"-O1", "-g0", "-c", "-I" + b.IncludeDir})
	for _, name := range names {
		args = append(args, filepath.Join(filepath.Dir(b.IncludeDir), name))
	}
	key := cache.NewKey(append([]string{"ascend runtime", b.Compiler.Path, b.Compiler.Version}, args...)...)
	dir, err := b.job.Cache.Folder(ctx, key, func(dir string) error { return cxx.Run(ctx, b.Compiler, dir, args...) })
	if err != nil {
		// Not wrapped: it must not pass for a fault in the kernel.
		return nil, fmt.Errorf("cannot compile the Ascend simulator with %s: %s", b.Compiler.Version, err.Error())
	}
	objects := make([]string, len(names))
	for i, name := range names {
		objects[i] = filepath.Join(dir, strings.TrimSuffix(filepath.Base(name), ".cpp")+".o")
	}
	return objects, nil
}
