// Package harness builds a kernel's entry into a program that launches a manifest's cases.
package harness

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/owners/owners/internal/base/memo"
	"github.com/owners/owners/sim/ascend/internal/build"
	"github.com/owners/owners/sim/ascend/internal/dialect"
	"github.com/owners/owners/sim/internal/backend"
	"github.com/owners/owners/sim/internal/cxx"
)

// kernel is a compiled entry.
type kernel struct {
	job     backend.Job
	params  []backend.Param
	builder *build.Builder
	main    *source
	others  []string

	// A kernel that tests its tiling key with #if has no one program, but one in byKey for each key.
	program build.Executable
	byKey   memo.Map[uint64, build.Executable]
}

// Build compiles the manifest's entry for every launch that fits params.
func Build(ctx context.Context, job backend.Job, params []backend.Param) (backend.Kernel, error) {
	builder, err := build.New(ctx, job)
	if err != nil {
		return nil, err
	}
	entrySource, others, err := splitSources(job)
	if err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp(job.Scratch, "harness")
	if err != nil {
		return nil, err
	}
	sources, err := dialect.Translate(append([]string{entrySource}, others...), job.IncludeDirs, dir)
	if err != nil {
		return nil, err
	}
	structs, err := writeTilingStructs(job, params, append(others, entrySource), dir)
	if err != nil {
		return nil, err
	}
	k := &kernel{job: job, params: params, builder: builder, others: sources[1:]}
	k.main = generate(filepath.Join(dir, "main.cpp"), structs, sources[0], job.Manifest.Function().Entry, params, registersOneTiling(entrySource))
	if err := os.WriteFile(k.main.path, []byte(strings.Join(k.main.lines, "\n")+"\n"), 0o600); err != nil {
		return nil, err
	}
	k.program, err = k.compile(ctx)
	if err != nil && !build.NeedsTilingKey(err) {
		return nil, err
	}
	return k, nil
}

// splitSources finds the source that defines the entry: the first that names it, or else the first.
func splitSources(job backend.Job) (entrySource string, others []string, err error) {
	for _, name := range job.Manifest.Sources {
		others = append(others, filepath.Join(job.Root, name))
	}
	if len(others) == 0 {
		return "", nil, fmt.Errorf("%s names no source", job.Manifest.Path)
	}
	mention := regexp.MustCompile(`\b` + regexp.QuoteMeta(baseName(job.Manifest.Function().Entry)) + `\s*\(`)
	index := max(0, slices.IndexFunc(others, func(path string) bool {
		text, _ := os.ReadFile(path) // The compiler reports a source that cannot be read.
		return mention.Match(text)
	}))
	entrySource = others[index]
	return entrySource, slices.Delete(others, index, index+1), nil
}

// registersOneTiling reports whether the source itself says which struct GET_TILING_DATA reads.
func registersOneTiling(path string) bool {
	text, _ := os.ReadFile(path) // The compiler reports a source that cannot be read.
	return bytes.Contains(text, []byte("REGISTER_TILING_DEFAULT")) && !bytes.Contains(text, []byte("REGISTER_TILING_FOR_TILINGKEY"))
}

func (k *kernel) compile(ctx context.Context, flags ...string) (build.Executable, error) {
	// The vendor's compiler knows the language's own types and qualifiers without any header.
	flags = append(flags, "-include", filepath.Join(k.builder.IncludeDir, "owners/core/element.h"))
	units := []build.Unit{{Source: k.main.path, Flags: flags}}
	for _, other := range k.others {
		units = append(units, build.Unit{Source: other, Flags: flags})
	}
	program, err := k.builder.Program(ctx, units)
	if failure, failed := errors.AsType[*cxx.CompileError](err); failed {
		if reason, ok := k.main.misfit(failure, k.job.Root); ok {
			return build.Executable{}, &backend.SignatureError{Reason: reason}
		}
	}
	return program, k.builder.Explain(err)
}

func (k *kernel) programFor(ctx context.Context, key uint64) (build.Executable, error) {
	if k.program.Path != "" {
		return k.program, nil
	}
	return k.byKey.Do(key, func() (build.Executable, error) {
		return k.compile(ctx, fmt.Sprintf("-DTILING_KEY_VAR=%dULL", key))
	})
}
