package main

import (
	"bytes"
	"encoding/json"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/owners/owners/internal/result"
	"github.com/owners/owners/internal/testkit/must"
	"github.com/owners/owners/internal/testkit/testenv"
	"github.com/owners/owners/kernels"
	"github.com/owners/owners/kernels/examples"
)

// gateEdit gates one edit to the work tree, and undoes it.
func gateEdit(tb testing.TB, file, source string) (r result.Result) {
	tb.Helper()
	original, err := os.ReadFile(file)
	must.Do(tb, err)
	must.Do(tb, os.WriteFile(file, []byte(source), 0o600))
	var stdout, stderr bytes.Buffer
	if run(tb.Context(), []string{"gate", "--base", "HEAD", "--format", "json"}, io.MultiReader(), &stdout, &stderr) == exitBroken {
		tb.Fatalf("%s\n%s", stderr.String(), source)
	}
	must.Do(tb, os.WriteFile(file, original, 0o600))
	must.Do(tb, json.Unmarshal(stdout.Bytes(), &r))
	return r
}

// bundledRepository commits the bundled kernels, moves there, and returns their device code by file.
func bundledRepository(tb testing.TB) map[string]string {
	tb.Helper()
	testenv.CXX(tb)
	testenv.Clang(tb)
	tb.Setenv("OWNERS_CACHE", tb.TempDir())
	tb.Chdir(tb.TempDir())
	must.Do(tb, os.CopyFS(".", examples.FS))
	must.Do(tb, os.WriteFile("classify_rule.yaml", []byte("all: {src: {release: ['**']}}\n"), 0o600))
	script := "git init -q && git add -A && git -c user.name=test -c user.email=test@example.invalid commit -qm base"
	must.Do(tb, exec.CommandContext(tb.Context(), "sh", "-c", script).Run())
	sources := map[string]string{}
	must.Do(tb, fs.WalkDir(examples.FS, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && kernels.IsCode(name) && !strings.HasPrefix(entry.Name(), "reference") {
			data, err := fs.ReadFile(examples.FS, name)
			sources[name] = string(data)
			return err
		}
		return err
	}))
	return sources
}

// BenchmarkGateWithEmptyCache is the time from an edit of a bundled kernel to the verdict.
func BenchmarkGateWithEmptyCache(b *testing.B) {
	sources := bundledRepository(b)
	const interleave = "repeat_interleave/op_kernel/repeat_interleave.h"
	for _, edit := range []struct {
		name, file, old, replacement string
		verdict                      result.Status
	}{
		{"repeat_interleave", interleave, "kBuffers = 2", "kBuffers = 4", result.Pass},
		{"repeat_interleave_faulty", interleave, "tile_ - filled_", "tile_", result.Fail},
		{"sliding_window", "sliding_window/sliding_window.asc", "\n", "\n\n", result.Pass},
		{"matmul", "matmul/matmul.cu", "\n", "\n\n", result.Pass},
	} {
		b.Run(edit.name, func(b *testing.B) {
			for b.Loop() {
				b.Setenv("OWNERS_CACHE", b.TempDir())
				r := gateEdit(b, edit.file, strings.Replace(sources[edit.file], edit.old, edit.replacement, 1))
				if r.Verdict != edit.verdict || len(r.Kernels) == 0 {
					b.Fatalf("got %s for %d kernels", r.Verdict, len(r.Kernels))
				}
			}
		})
	}
}
