package unittest

import (
	"context"
	"embed"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/owners/owners/internal/system/toolchain"
	"github.com/owners/owners/sim/ascend/internal/build"
	"github.com/owners/owners/sim/ascend/internal/unittest/twin"
	"github.com/owners/owners/sim/internal/cxx"
)

//go:embed harness
var harnessFiles embed.FS

const googleTestLibrary = "-lgtest"

// harness is the cached folder with our side of the test program, compiled for one chip.
type harness struct{ dir string }

func (h harness) includeDir() string { return filepath.Join(h.dir, "harness", "include") }
func (h harness) header() string     { return filepath.Join(h.includeDir(), "owners_unittest.h") }

// flags start a translation unit with the precompiled header.
func (h harness) flags() []string {
	return slices.Concat(twin.Defines, []string{"-I" + h.includeDir(), "-include", h.header()})
}

func (h harness) objects() []string {
	names, _ := fs.Glob(harnessFiles, "harness/runtime/*.cpp") // The pattern is well formed.
	for i, name := range names {
		names[i] = filepath.Join(h.dir, strings.TrimSuffix(name, ".cpp")+".o")
	}
	return names
}

func prepareHarness(ctx context.Context, b *build.Builder) (harness, error) {
	files, err := build.FilesKey(harnessFiles)
	if err != nil {
		return harness{}, err
	}
	inputs := slices.Concat([]string{string(files), b.IncludeDir}, b.Flags, twin.Defines)
	dir, err := b.CompileOwn(ctx, "the unit-test harness", inputs, func(dir string) error { return harness{dir}.compile(ctx, b) })
	return harness{dir}, err
}

func (h harness) compile(ctx context.Context, b *build.Builder) error {
	if err := findGoogleTest(ctx, b.Compiler, h.dir); err != nil {
		return err
	}
	if err := os.CopyFS(h.dir, harnessFiles); err != nil {
		return err
	}
	flags := slices.Concat(b.Flags, twin.Defines, []string{"-I" + h.includeDir(), "-I" + b.IncludeDir})
	compile := func(args ...string) error {
		return cxx.Run(ctx, b.Compiler, filepath.Join(h.dir, "harness", "runtime"), slices.Concat(flags, args)...)
	}
	// The code that loops over buffers is optimised. The rest is quicker to compile from the header.
	var group errgroup.Group
	group.Go(func() error {
		return compile("-O1", "-c", "contents.cpp", "arguments.cpp", "journal.cpp", "repeatable.cpp", "program_path.cpp")
	})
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
	if err := os.WriteFile(source, []byte("#if !__has_include(<gtest/gtest.h>)\n#error\n#endif\nint main() {}\n"), 0o600); err != nil {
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
