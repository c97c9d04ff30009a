package sim

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/owners/owners/internal/system/cache"
	"github.com/owners/owners/internal/system/proc"
	"github.com/owners/owners/kernels"
	"github.com/owners/owners/sim/internal/backend"
)

// simulatorVersion is the hash of this program, so that no change to a simulator can forget to
// invalidate the cache.
var simulatorVersion = sync.OnceValues(func() (string, error) {
	program, err := os.Executable()
	if err != nil {
		return "", err
	}
	hash := sha256.New()
	err = copyFile(hash, program)
	return hex.EncodeToString(hash.Sum(nil)), err
})

func copyFile(to io.Writer, name string) error {
	file, err := os.Open(name)
	if err != nil {
		return err
	}
	defer file.Close()
	_, err = io.Copy(to, file)
	return err
}

// key hashes all that a kernel's results depend on, apart from the case.
func (r *Runner) key(ctx context.Context, b *kernels.Bundle, simulator backend.Backend) (cache.Key, error) {
	compiler, err := simulator.Compiler(ctx, r.tools)
	if err != nil {
		return "", fmt.Errorf("cannot run kernel %s: %w", b.Dir, err)
	}
	version, versionErr := simulatorVersion()
	digest, digestErr := b.Digest()
	errs := []error{versionErr, digestErr}
	parts := []string{version, compiler.Version, string(digest), fmt.Sprint(r.options.Timeout, r.options.MemoryBytes, r.options.OutputBytes)}
	parts = append(parts, fmt.Sprint(r.options.Sandbox))
	if dependent, ok := simulator.(backend.EnvDependent); ok {
		parts = append(parts, dependent.EnvFingerprint(ctx, r.tools, b.Manifest))
	}
	for _, name := range slices.Concat(r.options.PassEnv, proc.CompilerVariables) {
		parts = append(parts, name, os.Getenv(name))
	}
	searched := slices.Concat(filepath.SplitList(os.Getenv("CPATH")), filepath.SplitList(os.Getenv("CPLUS_INCLUDE_PATH")))
	searched = slices.DeleteFunc(searched, func(dir string) bool {
		_, err := os.Stat(dir)
		return err != nil
	})
	for _, dir := range slices.Concat(b.OutsideDirs, searched) {
		sum, err := r.outside.Do(dir, func() (string, error) { return hashFolder(dir) })
		parts, errs = append(parts, sum), append(errs, err)
	}
	return cache.NewKey(parts...), errors.Join(errs...)
}

func hashFolder(dir string) (string, error) {
	if _, err := os.Stat(dir); err != nil {
		return "", fmt.Errorf("the include folder %s does not exist", dir)
	}
	hash := sha256.New()
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && entry.Name() == ".git":
			return fs.SkipDir
		}
		file := filepath.Join(dir, name)
		if info, err := os.Stat(file); err != nil || !info.Mode().IsRegular() {
			return nil //nolint:nilerr // A link that leads nowhere holds no header.
		}
		fmt.Fprintf(hash, "\x00%s\x00", name)
		return copyFile(hash, file)
	})
	if err != nil {
		return "", fmt.Errorf("cannot read the include folder %s: %w", dir, err)
	}
	return hex.EncodeToString(hash.Sum(nil)), nil
}
