package adopt

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/owners/owners/gitscan"
	"github.com/owners/owners/internal/cache"
	"github.com/owners/owners/internal/ci"
	"github.com/owners/owners/internal/config"
	"github.com/owners/owners/internal/ownership"
	"github.com/owners/owners/internal/report"
	"github.com/owners/owners/internal/result"
	"github.com/owners/owners/internal/toolchain"
)

// Diagnosis is the JSON of `owners doctor`.
type Diagnosis struct {
	Schema int     `json:"schema"`
	Checks []Check `json:"checks"`
}

// Check is one thing that works here, or does not.
type Check struct {
	Name string `json:"name"`
	OK   bool   `json:"ok"`
	// Detail says what was found, or else what is wrong and how to mend it.
	Detail string `json:"detail"`
}

func (d *Diagnosis) add(name string, try func() (string, error)) {
	detail, err := try()
	if err != nil {
		detail = err.Error()
	}
	d.Checks = append(d.Checks, Check{name, err == nil, detail})
}

// Doctor tries what the commands need, in the repository that holds dir if there is one. Compilers
// are made to compile, since one that merely answers may lack a target or a header.
func Doctor(ctx context.Context, dir string) *Diagnosis {
	d := &Diagnosis{Schema: result.Schema}
	settings := config.Default()
	repo, err := gitscan.Open(dir)
	if err != nil {
		d.add("repository", func() (string, error) { return "", err })
	} else {
		defer repo.Close()
		settings = d.repository(repo)
	}
	d.add("cache", writableCache)
	if runtime.GOOS == "windows" {
		d.add("kernels", func() (string, error) { return "", errors.New("the simulators need Linux or macOS; use WSL") })
		return d
	}
	d.backEnds(ctx, &toolchain.Tools{CXXName: settings.CXX, ClangName: settings.Clang})
	return d
}

func (d *Diagnosis) repository(repo *gitscan.Repo) *config.Settings {
	settings := config.Default()
	d.add("repository", func() (string, error) {
		tree, err := repo.WorkTree()
		if err != nil {
			return "", err
		}
		if read, _, err := config.Load(tree); err == nil { // the next check reports mistakes
			settings = read
		}
		return fmt.Sprintf("%s, files: %d", repo.Root(), len(tree.Files())), nil
	})
	d.add("ownership", func() (string, error) {
		loaded, err := ownership.Open(repo, "")
		if err != nil {
			return "", err
		}
		if len(loaded.Notes) > 0 {
			return "", errors.New(loaded.Notes[0])
		}
		return fmt.Sprintf("%s (%s), teams: %d", loaded.File.Name(), loaded.File.Dialect(), len(loaded.File.Teams())), nil
	})
	d.add("base", func() (string, error) {
		name, err := ci.Base(repo, os.Getenv)
		if err != nil {
			return "", err
		}
		base, baseErr := repo.Resolve(name)
		head, headErr := repo.Resolve("HEAD")
		if err := cmp.Or(baseErr, headErr); err != nil {
			return "", err
		}
		base, err = repo.MergeBase(base, head)
		return fmt.Sprintf("%s, merge base %.9s", name, base.Hash), err
	})
	return settings
}

// writableCache tries the cache's folder, or the nearest one above it that exists.
func writableCache() (string, error) {
	dir := cache.DefaultDir()
	existing := dir
	for existing != filepath.Dir(existing) {
		if _, err := os.Lstat(existing); err == nil {
			break
		}
		existing = filepath.Dir(existing)
	}
	trial, err := os.MkdirTemp(existing, "owners-doctor-")
	if err != nil {
		return "", fmt.Errorf("%s cannot be written; set OWNERS_CACHE to a folder that can", dir)
	}
	return dir, os.Remove(trial)
}

func (d *Diagnosis) backEnds(ctx context.Context, tools *toolchain.Tools) {
	builds := func(find func(context.Context) (toolchain.Compiler, error), remedy, source string, args ...string) func() (string, error) {
		return func() (string, error) {
			compiler, err := find(ctx)
			if err != nil {
				return "", err
			}
			if err := compile(ctx, compiler, source, args); err != nil {
				return "", fmt.Errorf("%s (%s: %w)", remedy, compiler.Path, err)
			}
			return compiler.Version, nil
		}
	}
	const device = "__attribute__((global)) void k(int* p) { *p = 1; }\n"
	const newerClang = "install clang 19 or later (Debian and Ubuntu: apt-get install clang-19; macOS: brew install llvm) or set OWNERS_CLANG"
	d.add("ascend", builds(tools.CXX, "install a compiler for C++17, or set CXX",
		"#include <optional>\nint main() { return std::optional<int>(0).value(); }\n", "-std=c++17", "-x", "c++", "-"))
	d.add("ascend unit tests", builds(tools.CXX, "install GoogleTest (Debian and Ubuntu: apt-get install libgtest-dev; macOS: brew install googletest)",
		"#if !__has_include(<gtest/gtest.h>)\n#error no gtest/gtest.h\n#endif\nint main() {}\n", "-std=c++17", "-x", "c++", "-", "-lgtest", "-pthread"))
	d.add("cuda", builds(tools.Clang, newerClang,
		device, "-S", "--cuda-device-only", "--cuda-gpu-arch=sm_70", "-nocudainc", "-nocudalib", "-x", "cuda", "-"))
	d.add("amdgpu", builds(tools.Clang, newerClang,
		device, "-S", "--cuda-device-only", "--offload-arch=gfx942", "-nogpuinc", "-nogpulib", "-x", "hip", "-"))
	d.add("command", func() (string, error) { return exec.LookPath("sh") })
}

func compile(ctx context.Context, compiler toolchain.Compiler, source string, args []string) error {
	dir, err := os.MkdirTemp("", "owners-doctor-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	cmd := exec.CommandContext(ctx, compiler.Path, append(args, "-o", filepath.Join(dir, "out"))...)
	cmd.Stdin = strings.NewReader(source)
	if out, err := cmd.CombinedOutput(); err != nil {
		first, _, _ := bytes.Cut(out, []byte("\n"))
		return errors.New(cmp.Or(string(first), err.Error()))
	}
	return nil
}

// WriteText prints a line for each check.
func (d *Diagnosis) WriteText(w io.Writer) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	for _, check := range d.Checks {
		state := "ok"
		if !check.OK {
			state = "MISSING"
		}
		fmt.Fprintf(table, "%s\t%s\t%s\n", state, check.Name, report.Inert(check.Detail))
	}
	return table.Flush()
}
