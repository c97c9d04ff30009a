package coverage

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"

	"github.com/owners/owners/internal/system/cache"
	"github.com/owners/owners/internal/system/toolchain"
	"github.com/owners/owners/sim/internal/cxx"
)

// supported says whether the runtime knows this system's breakpoints. macOS lets no program write its own code.
const supported = runtime.GOOS == "linux" && (runtime.GOARCH == "amd64" || runtime.GOARCH == "arm64")

//go:embed runtime/probes.cpp
var runtimeSource string

// keepTrapSignal sends the calls that could take SIGTRAP away through the runtime.
const keepTrapSignal = "-Wl,--wrap=sigaction,--wrap=signal,--wrap=sigprocmask,--wrap=pthread_sigmask"

// Runtime returns the linker's arguments that let a program record its coverage. It still runs without [Probes.Env].
func Runtime(ctx context.Context, compiler toolchain.Compiler, store *cache.Cache) ([]string, error) {
	key := cache.NewKey("coverage runtime", compiler.Path, compiler.Version, runtimeSource)
	dir, err := store.Folder(ctx, key, func(dir string) error {
		if err := os.WriteFile(filepath.Join(dir, "probes.cpp"), []byte(runtimeSource), 0o600); err != nil {
			return err
		}
		return cxx.Run(ctx, compiler, dir, "-std=gnu++17", "-O1", "-fPIC", "-c", "probes.cpp")
	})
	if failure, ok := errors.AsType[*cxx.CompileError](err); ok {
		// Not wrapped: it must not pass for a fault in the kernel.
		return nil, fmt.Errorf("cannot compile the coverage runtime with %s: %s", compiler.Version, failure.Error())
	}
	args := []string{filepath.Join(dir, "probes.o"), "-pthread"}
	if supported {
		args = append(args, keepTrapSignal)
	}
	return args, err
}
