package sim

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"runtime"

	"golang.org/x/sync/semaphore"

	"github.com/owners/owners/internal/base/memo"
	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/internal/system/cache"
	"github.com/owners/owners/internal/system/proc"
	"github.com/owners/owners/internal/system/toolchain"
	"github.com/owners/owners/sim/internal/backend"
)

// workshop is what all benches share: the compilers, the cache, a scratch folder and the machine's cores.
type workshop struct {
	options Options
	tools   *toolchain.Tools
	cache   *cache.Cache
	scratch string
	// cores is held while a compiler or a case runs, so that time limits mean the same under load.
	cores *semaphore.Weighted
	// outside holds the hash of each include folder outside the repository.
	outside memo.Map[string, string]
}

func newWorkshop(options Options) (*workshop, error) {
	store, err := cache.Open(cache.DefaultDir())
	if err != nil {
		return nil, err
	}
	scratch, err := os.MkdirTemp("", "owners-")
	if err == nil {
		// Compilers report resolved paths, and findings are made relative to these.
		scratch, err = filepath.EvalSymlinks(scratch)
	}
	if err != nil {
		return nil, err
	}
	return &workshop{
		options: options, tools: &toolchain.Tools{CXXName: options.CXX, ClangName: options.Clang},
		cache: store, scratch: scratch, cores: semaphore.NewWeighted(int64(runtime.GOMAXPROCS(0))),
	}, nil
}

func (w *workshop) close() error {
	return errors.Join(removeAll(w.scratch), w.cache.Close(cmp.Or(w.options.CacheBytes, math.MaxInt64)))
}

// removeAll also removes folders that a test made read-only.
func removeAll(dir string) error {
	if os.RemoveAll(dir) == nil {
		return nil
	}
	_ = filepath.WalkDir(dir, func(name string, entry fs.DirEntry, _ error) error {
		if entry != nil && entry.IsDir() {
			_ = os.Chmod(name, 0o700) // The second removal reports what this could not mend.
		}
		return nil
	})
	return os.RemoveAll(dir)
}

// onCore runs work once a core is free.
func onCore[T any](ctx context.Context, w *workshop, work func() (T, error)) (T, error) {
	if err := w.cores.Acquire(ctx, 1); err != nil {
		var none T
		return none, err
	}
	defer w.cores.Release(1)
	return work()
}

// newJob fills in what a job takes from the workshop, with a scratch folder of its own below dir.
func (w *workshop) newJob(dir string, m *model.Manifest, arch string) (backend.Job, error) {
	scratch, err := os.MkdirTemp(dir, "job")
	return backend.Job{
		Manifest: m, Arch: arch, Defines: m.Defines, Scratch: scratch, Tools: w.tools, Cache: w.cache, PassEnv: w.options.PassEnv,
		Limits: proc.Limits{Time: cmp.Or(m.Timeout, w.options.Timeout), Memory: w.options.MemoryBytes, Output: w.options.OutputBytes},
	}, err
}
