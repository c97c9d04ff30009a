package build

import (
	"context"
	"errors"
	"fmt"
	"io/fs"

	"github.com/owners/owners/internal/system/cache"
	"github.com/owners/owners/sim/internal/cxx"
)

// FilesKey identifies the names and contents of embedded sources.
func FilesKey(files fs.FS) (cache.Key, error) {
	var parts []string
	err := fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := fs.ReadFile(files, name)
		parts = append(parts, name, string(text))
		return err
	})
	return cache.NewKey(parts...), err
}

// CompileOwn returns a cached folder, into which compile has built some of our own C++. Inputs are
// what that depends on, besides the compiler.
func (b *Builder) CompileOwn(ctx context.Context, what string, inputs []string, compile func(dir string) error) (string, error) {
	key := cache.NewKey(append([]string{what, b.Compiler.Path, b.Compiler.Version}, inputs...)...)
	dir, err := b.job.Cache.Folder(ctx, key, compile)
	if failure, ok := errors.AsType[*cxx.CompileError](err); ok {
		// Not wrapped: it must not pass for a fault in the kernel.
		return "", fmt.Errorf("cannot compile %s with %s: %s", what, b.Compiler.Version, failure.Error())
	}
	return dir, err
}
