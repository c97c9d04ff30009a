package sim

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"runtime"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/owners/owners/internal/base/memo"
	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/internal/system/cache"
	"github.com/owners/owners/internal/system/proc"
	"github.com/owners/owners/internal/system/sandbox"
	"github.com/owners/owners/internal/system/scratch"
	"github.com/owners/owners/internal/system/toolchain"
	"github.com/owners/owners/sim/internal/backend"
)

// Runner runs kernels on all the machine's cores. It is safe for concurrent use.
type Runner struct {
	options Options
	tools   *toolchain.Tools
	cache   *cache.Cache
	scratch *scratch.Folder
	// readable is what the sandbox lets every kernel read.
	readable []string
	// cores is held while a compiler or a case runs, so that time limits mean the same under load.
	cores *semaphore.Weighted
	// outside holds the hash of each include folder outside the repository.
	outside memo.Map[string, string]
	costs   costs
}

// New returns a Runner, which must be closed.
func New(options Options) (*Runner, error) {
	if options.Sandbox.Required {
		if err := sandbox.Check(); err != nil {
			return nil, fmt.Errorf("the sandbox is required, but %w", err)
		}
	}
	store, err := cache.Open(cache.DefaultDir())
	if err != nil {
		return nil, err
	}
	folder, err := scratch.New()
	if err != nil {
		return nil, fmt.Errorf("cannot make a scratch folder (set TMPDIR to a writable one): %w", err)
	}
	r := &Runner{
		options: options, tools: &toolchain.Tools{CXXName: options.CXX, ClangName: options.Clang, PythonName: options.Python},
		cache: store, scratch: folder, cores: semaphore.NewWeighted(int64(runtime.GOMAXPROCS(0))),
	}
	r.readable = r.readableByAll()
	return r, nil
}

// Close removes the scratch files and trims the cache.
func (r *Runner) Close() error {
	return errors.Join(r.scratch.Close(), r.cache.Close(cmp.Or(r.options.CacheBytes, math.MaxInt64)))
}

// onCore runs work once a core is free.
func onCore[T any](ctx context.Context, r *Runner, work func() (T, error)) (T, error) {
	if err := r.cores.Acquire(ctx, 1); err != nil {
		var none T
		return none, err
	}
	defer r.cores.Release(1)
	defer chargeSince(ctx, time.Now())
	return work()
}

// newJob fills in what a job takes from the runner, with a scratch folder of its own below dir.
func (r *Runner) newJob(dir string, m *model.Manifest, arch string) (backend.Job, error) {
	own, err := os.MkdirTemp(dir, "job")
	return backend.Job{
		Manifest: m, Arch: arch, Defines: m.Defines, Scratch: own, Tools: r.tools, Cache: r.cache, PassEnv: r.options.PassEnv, Debug: r.keeps(),
		Limits: proc.Limits{Time: cmp.Or(m.Timeout, r.options.Timeout), Memory: r.options.MemoryBytes, Output: r.options.OutputBytes},
	}, err
}
