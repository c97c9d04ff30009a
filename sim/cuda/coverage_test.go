package cuda

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/internal/model/tensor"
)

var fatePattern = regexp.MustCompile(`\S +// (runs|partly|missed|no code|skipped)$`)

func fateOf(file model.FileCoverage, line int) string {
	switch {
	case !file.Built.Has(line):
		return "skipped"
	case !file.Compiled.Has(line):
		return "no code"
	case !file.Executed.Has(line):
		return "missed"
	case file.Partial.Has(line):
		return "partly"
	}
	return "runs"
}

// wantFates compares coverage with the comments in some files.
func wantFates(t *testing.T, root string, covered model.Coverage, names ...string) {
	t.Helper()
	if len(covered) != len(names) {
		t.Errorf("the coverage has %d files, want %q", len(covered), names)
	}
	for _, name := range names {
		var compared int
		for i, line := range strings.Split(string(must(os.ReadFile(filepath.Join(root, name)))(t)), "\n") {
			if m := fatePattern.FindStringSubmatch(line); m != nil {
				if compared++; fateOf(covered[name], i+1) != m[1] {
					t.Errorf("%s:%d is %q: %s", name, i+1, fateOf(covered[name], i+1), line)
				}
			}
		}
		if compared == 0 {
			t.Errorf("%s has no comment to compare with", name)
		}
	}
}

func TestACaseSaysWhichLinesRan(t *testing.T) {
	t.Parallel()
	for _, target := range []model.Target{model.CUDA, model.AMDGPU} {
		job := newJob(t, "testdata", model.Manifest{Target: target, Sources: []string{"coverage/paths.cu"}, Kind: model.Function{Entry: "Paths"}})
		args := func(rare float64) []argument {
			return []argument{input("y", 2, index), scalar("rare", tensor.Int32, rare)}
		}
		k := must(build(t, job, args(0)...))(t)
		// What one case ran must not show in the next.
		wantClean(t, must(k.Launch(t.Context(), launchOf(3, 40, args(1)...)))(t))
		got := must(k.Launch(t.Context(), launchOf(3, 40, args(0)...)))(t)
		wantClean(t, got)
		wantFates(t, job.Root, got.Coverage, "coverage/paths.cu", "coverage/paths.h")
	}
}

func TestAProgramSaysWhichLinesRanOnBothSides(t *testing.T) {
	t.Parallel()
	program := buildFixture(t, "coverage/main.cu", "coverage/blocks.c")
	got := program.run(t)
	wantClean(t, got)
	wantFates(t, program.job.Root, got.Coverage, "coverage/main.cu", "coverage/blocks.c", "coverage/paths.cu", "coverage/paths.h")
}

func TestAPTXFileSaysWhichLinesRan(t *testing.T) {
	t.Parallel()
	job := sourceJob(t, "k.ptx", "k", `.entry k() {
  .reg .b32 %r; .reg .pred %p;  // no code
  mov.u32 %r, 1;                // runs
  setp.eq.u32 %p, %tid.x, 99;   // runs
  @%p trap;                     // missed
  @%p bra done;                 // runs
  @!%p bra done;                // runs
  mov.u32 %r, 2;                // missed
done:
  ret;                          // runs
}`)
	wantFates(t, job.Root, buildAndLaunch(t, job, 2, 8).Coverage, "k.ptx")
}

// Such files are read without the preprocessor.
func TestFilesWithNoConditionalSayWhichLinesRan(t *testing.T) {
	t.Parallel()
	job := sourceJob(t, "k.cu", "k", `#include "größe \ 2.h"  // no code
__global__ void k() {
  if (threadIdx.x > kLimit)  // runs
    __trap();                // missed
}`)
	if err := os.WriteFile(filepath.Join(job.Root, `größe \ 2.h`), []byte("#pragma once\nconst int kLimit = 8;  // no code\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	wantFates(t, job.Root, buildAndLaunch(t, job, 1, 8).Coverage, "k.cu", `größe \ 2.h`)
}
