package compile

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/owners/owners/internal/system/cache"
	"github.com/owners/owners/sim/cuda/internal/headers"
	"github.com/owners/owners/sim/internal/cxx"
)

// prelude includes what every source starts with, as under nvcc and hipcc.
func (b *Builder) prelude() []string {
	if IsHIP(b.job) {
		return []string{"-include", "hip/hip_runtime.h"}
	}
	return []string{"-include", "cuda_runtime.h"}
}

// runCUDA compiles one side of a .cu file. side has the flags that select it, and rest the others.
//
// Reading the prelude is most of the work for a typical kernel, so a precompiled one is tried first.
// Whatever fails with it is tried again without: a header of the system may have changed since.
func (b *Builder) runCUDA(ctx context.Context, unit string, side []string, rest ...string) error {
	flags := slices.Concat(b.cudaFlags(), side)
	if precompiled, ok := b.precompile(ctx, flags); ok {
		if cxx.Run(ctx, b.clang, b.job.Scratch, slices.Concat(flags, b.jobFlags(), []string{"-include-pch", precompiled}, rest)...) == nil {
			return nil
		}
	}
	return b.run(ctx, unit, slices.Concat(flags, b.jobFlags(), b.prelude(), rest))
}

func (b *Builder) precompile(ctx context.Context, flags []string) (path string, ok bool) {
	for name := range b.job.Defines {
		if strings.HasPrefix(name, "_") {
			return "", false // Such a macro may be meant for the system's headers.
		}
	}
	const name = "prelude.pch"
	key := cache.NewKey(append([]string{"cuda prelude", string(headers.Key()), b.clang.Version}, flags...)...)
	dir, err := b.job.Cache.Folder(ctx, key, func(dir string) error {
		output := []string{"-S", "-Xclang", "-emit-pch", "-Xclang", "-fno-pch-timestamp", "-fpch-instantiate-templates", "-o", filepath.Join(dir, name), os.DevNull}
		return cxx.Run(ctx, b.clang, b.job.Scratch, slices.Concat(flags, b.prelude(), output)...)
	})
	return filepath.Join(dir, name), err == nil
}
