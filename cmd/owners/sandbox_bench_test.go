//go:build linux

package main

import (
	"io"
	"os"
	"os/exec"
	"syscall"
	"testing"
	"time"

	"github.com/owners/owners/internal/testkit/must"
)

// processorTime counts this process and every child that has ended.
func processorTime(b *testing.B) (total time.Duration) {
	b.Helper()
	for _, who := range []int{syscall.RUSAGE_SELF, syscall.RUSAGE_CHILDREN} {
		var used syscall.Rusage
		must.Do(b, syscall.Getrusage(who, &used))
		total += time.Duration(used.Utime.Nano() + used.Stime.Nano())
	}
	return total
}

// BenchmarkSandbox gates an edit of every bundled kernel with and without the sandbox. The simulators'
// own runtimes are built beforehand, as they would hide the cost of starting each case.
func BenchmarkSandbox(b *testing.B) {
	sources := bundledRepository(b)
	gate := func(mode string) time.Duration {
		must.Do(b, os.WriteFile(".owners.yaml", []byte("sandbox: {mode: "+mode+"}\n"), 0o600))
		script := "git add .owners.yaml && git -c user.name=test -c user.email=test@example.invalid commit -qm mode --allow-empty"
		must.Do(b, exec.CommandContext(b.Context(), "sh", "-c", script).Run())
		must.Do(b, os.RemoveAll(os.Getenv("OWNERS_CACHE")+"/values"))
		before := processorTime(b)
		if status := run(b.Context(), []string{"gate", "--base", "HEAD"}, io.MultiReader(), io.Discard, os.Stderr); status != exitClean {
			b.Fatalf("status %d", status)
		}
		return processorTime(b) - before
	}
	for name, source := range sources {
		must.Do(b, os.WriteFile(name, []byte(source+"\n"), 0o600))
	}
	gate("off")
	var confined, free time.Duration
	for b.Loop() {
		confined += gate("required")
		free += gate("off")
	}
	b.ReportMetric(confined.Seconds()/float64(b.N), "confined-cpu-s/op")
	b.ReportMetric(free.Seconds()/float64(b.N), "free-cpu-s/op")
	b.ReportMetric(100*(confined.Seconds()/free.Seconds()-1), "%added")
}
