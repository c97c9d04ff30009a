package host

import (
	"bytes"
	"context"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/owners/owners/internal/cann"
	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/internal/system/cache"
	"github.com/owners/owners/sim/internal/backend"
	"github.com/owners/owners/sim/internal/coverage"
	"github.com/owners/owners/sim/internal/cxx"
)

// compiler builds the host code of one operator.
type compiler struct {
	*standin
	job    backend.Job
	code   *model.HostCode
	opbase cann.Opbase
	// hostFlags start a unit with the host API, and includeFlags name the folders of the repository and of opbase.
	hostFlags, includeFlags []string
}

func newCompiler(ctx context.Context, job backend.Job, code *model.HostCode) (*compiler, error) {
	api, err := newStandin(ctx, job)
	if err != nil {
		return nil, err
	}
	c := &compiler{standin: api, job: job, code: code}
	c.opbase, _ = cann.FindOpbase("", job.IncludeDirs)
	dirs := slices.Concat(c.opbase.IncludeDirs, c.inRoot(code.IncludeDirs), job.IncludeDirs)
	if c.opbase.Dir != "" {
		dirs = append(dirs, filepath.Join(c.opbase.Dir, "include"))
	}
	c.includeFlags = cxx.Preprocessor(nil, dirs)
	c.hostFlags, err = api.precompiled(ctx, "include/owners_host.h")
	return c, err
}

func (c *compiler) inRoot(names []string) []string {
	files := make([]string, len(names))
	for i, name := range names {
		files[i] = filepath.Join(c.job.Root, name)
	}
	return files
}

// unit is a translation unit after preprocessing.
type unit struct {
	args []string
	// key is the same wherever the repository is staged, so revisions and operators share an object.
	key   cache.Key
	built model.Coverage
}

func (c *compiler) preprocess(ctx context.Context, flags []string, source string) (unit, error) {
	u := unit{args: slices.Concat(flags, c.includeFlags, []string{"-x", "c++", source})}
	dir, err := os.MkdirTemp(c.job.Scratch, "preprocess")
	if err != nil {
		return u, err
	}
	defer os.RemoveAll(dir)
	args := slices.Concat(u.args, coverage.PreprocessFlags, []string{"-o", "unit.ii"})
	if !c.Compiler.IsClang() {
		args = append(args, "-fpch-preprocess", "-fno-working-directory")
	}
	if err := cxx.Run(ctx, c.Compiler, dir, args...); err != nil {
		return u, err
	}
	text, err := os.ReadFile(filepath.Join(dir, "unit.ii"))
	u.built = coverage.Built(text, c.job.Root)
	u.key = cache.NewKey("host unit", c.dir, string(bytes.ReplaceAll(text, []byte(c.job.Root), []byte(coverage.PortableRoot))))
	return u, err
}

// object is a compiled unit.
type object struct {
	file  string
	built model.Coverage
}

// compile returns a [cxx.CompileError] for a source that does not build.
func (c *compiler) compile(ctx context.Context, source string) (object, error) {
	flags := slices.Concat(c.hostFlags, coverage.Portable(c.job.Root))
	if isHeader(source) {
		// It declares the kernel's keys, which may depend on the chip.
		flags = append(flags, cxx.Preprocessor(c.Chip.Defines(), nil)...)
	}
	u, err := c.preprocess(ctx, flags, source)
	if err != nil {
		return object{}, err
	}
	dir, err := c.job.Cache.Folder(ctx, u.key, func(dir string) error {
		return cxx.Run(ctx, c.Compiler, dir, append(u.args, "-c", "-o", "unit.o")...)
	})
	return object{filepath.Join(dir, "unit.o"), u.built}, err
}

func isHeader(file string) bool { return strings.HasPrefix(filepath.Ext(file), ".h") }

// compileAll returns an object or an error for each source.
func (c *compiler) compileAll(ctx context.Context, sources []string) ([]object, []error) {
	objects, errs := make([]object, len(sources)), make([]error, len(sources))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, source := range sources {
		group.Go(func() error {
			objects[i], errs[i] = c.compile(ctx, source)
			return nil
		})
	}
	_ = group.Wait() // Each error is kept above.
	for i, err := range errs {
		if failure, ok := errors.AsType[*cxx.CompileError](err); ok {
			errs[i] = c.explain(failure)
		}
	}
	return objects, errs
}
