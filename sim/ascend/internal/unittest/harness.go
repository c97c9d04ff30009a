package unittest

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/owners/owners/internal/cache"
	"github.com/owners/owners/internal/toolchain"
	"github.com/owners/owners/sim/ascend/internal/build"
	"github.com/owners/owners/sim/internal/cxx"
)

//go:embed harness
var harnessFiles embed.FS

// twinDefines tell tests and kernels that they are built for a CPU.
var twinDefines = []string{"-D__CCE_KT_TEST__=1", "-DASCENDC_CPU_DEBUG=1"}

const googleTestLibrary = "-lgtest"

// harness is the cached folder with our side of the test program, compiled for one chip.
type harness struct{ dir string }

func (h harness) includeDir() string { return filepath.Join(h.dir, "harness", "include") }
func (h harness) scriptsDir() string { return filepath.Join(h.dir, "harness", "scripts") }
func (h harness) header() string     { return filepath.Join(h.includeDir(), "owners_unittest.h") }

// flags start a translation unit with the precompiled header.
func (h harness) flags() []string {
	return slices.Concat(twinDefines, []string{"-I" + h.includeDir(), "-include", h.header()})
}

func (h harness) objects() []string {
	names, _ := fs.Glob(harnessFiles, "harness/runtime/*.cpp") // The pattern is well formed.
	for i, name := range names {
		names[i] = filepath.Join(h.dir, strings.TrimSuffix(name, ".cpp")+".o")
	}
	return names
}

func prepareHarness(ctx context.Context, store *cache.Cache, b *build.Builder) (harness, error) {
	parts := slices.Concat([]string{"unit-test harness", b.Compiler.Path, b.Compiler.Version, b.IncludeDir}, b.Flags, twinDefines)
	err := fs.WalkDir(harnessFiles, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := harnessFiles.ReadFile(name)
		parts = append(parts, name, string(text))
		return err
	})
	if err != nil {
		return harness{}, err
	}
	dir, err := store.Folder(ctx, cache.NewKey(parts...), func(dir string) error { return harness{dir}.compile(ctx, b) })
	if failure, ok := errors.AsType[*cxx.CompileError](err); ok {
		// Not wrapped: it must not pass for a fault in the kernel.
		err = fmt.Errorf("cannot compile the unit-test harness with %s: %s", b.Compiler.Version, failure.Error())
	}
	return harness{dir}, err
}

func (h harness) compile(ctx context.Context, b *build.Builder) error {
	if err := findGoogleTest(ctx, b.Compiler, h.dir); err != nil {
		return err
	}
	if err := os.CopyFS(h.dir, harnessFiles); err != nil {
		return err
	}
	for _, name := range []string{"python", "python3"} {
		wrapper, err := harnessFiles.ReadFile("harness/scripts/python.sh")
		if err == nil {
			err = os.WriteFile(filepath.Join(h.scriptsDir(), name), wrapper, 0o700)
		}
		if err != nil {
			return err
		}
	}
	flags := slices.Concat(b.Flags, twinDefines, []string{"-I" + h.includeDir(), "-I" + b.IncludeDir})
	compile := func(args ...string) error {
		return cxx.Run(ctx, b.Compiler, filepath.Join(h.dir, "harness", "runtime"), slices.Concat(flags, args)...)
	}
	// The code that loops over buffers is optimised. The rest is quicker to compile from the header.
	var group errgroup.Group
	group.Go(func() error { return compile("-O1", "-c", "contents.cpp", "arguments.cpp", "journal.cpp") })
	group.Go(func() error {
		if err := compile("-x", "c++-header", h.header(), "-o", h.header()+".gch"); err != nil {
			return err
		}
		return compile("-include", h.header(), "-c", "launch.cpp", "main.cpp")
	})
	return group.Wait()
}

// findGoogleTest returns a [toolchain.MissingError] unless the compiler finds GoogleTest's header
// and library. It leaves nothing in scratch.
func findGoogleTest(ctx context.Context, compiler toolchain.Compiler, scratch string) error {
	source, program := filepath.Join(scratch, "probe.cpp"), filepath.Join(scratch, "probe")
	defer os.Remove(source)
	defer os.Remove(program)
	if err := os.WriteFile(source, []byte("#if __has_include(<gtest/gtest.h>)\nint main() {}\n#endif\n"), 0o600); err != nil {
		return err
	}
	err := cxx.Run(ctx, compiler, scratch, source, googleTestLibrary, "-o", program)
	if _, failed := errors.AsType[*cxx.CompileError](err); failed {
		return &toolchain.MissingError{
			What:   "GoogleTest, which operators' unit tests need,",
			Remedy: "install it (Debian and Ubuntu: apt-get install libgtest-dev; macOS: brew install googletest), or name its folders in CPATH and LIBRARY_PATH",
		}
	}
	return err
}

// helperObject compiles one of the repository's helpers. Every operator links the same few, so the
// object is cached by the preprocessed text.
func helperObject(ctx context.Context, t *tests, helper string) (string, error) {
	b, root := t.builder, t.job.Root
	flags := slices.Concat(b.Flags, twinDefines, []string{"-g0", "-fmacro-prefix-map=" + root + "=.", filepath.Join(root, helper)},
		cxx.Preprocessor(nil, slices.Concat(t.job.IncludeDirs, []string{t.harness.includeDir(), b.IncludeDir})))
	preprocessed := filepath.Join(t.job.Scratch, path.Base(helper)+".ii")
	if err := cxx.Run(ctx, b.Compiler, t.job.Scratch, append(flags, "-E", "-P", "-o", preprocessed)...); err != nil {
		return "", err
	}
	text, err := os.ReadFile(preprocessed)
	if err != nil {
		return "", err
	}
	key := cache.NewKey(append([]string{"unit-test helper", b.Compiler.Path, b.Compiler.Version, string(text)}, b.Flags...)...)
	dir, err := t.job.Cache.Folder(ctx, key, func(dir string) error {
		return cxx.Run(ctx, b.Compiler, dir, append(flags, "-c", "-o", "helper.o")...)
	})
	return filepath.Join(dir, "helper.o"), err
}
