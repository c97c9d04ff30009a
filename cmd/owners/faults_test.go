//go:build linux

package main

import (
	"flag"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/owners/owners/internal/testkit/gittest"
	"github.com/owners/owners/internal/testkit/must"
	"github.com/owners/owners/internal/testkit/testenv"
)

var (
	faultSeed   = flag.Uint64("fault-seed", 1, "seeds the faults that are injected into gates")
	faultRounds = flag.Int("fault-rounds", 2, "how often each kind of fault is injected")
)

// faultyMachine is a repository, and the tools, cache and temporary folder of the machine that gates it.
type faultyMachine struct {
	t               *testing.T
	random          *rand.Rand
	repo            *gittest.Repo
	bin, cache, tmp string
	clang           string
}

const (
	faultyKernel = "__global__ void scale(const float* x, float* y) { y[threadIdx.x] = %d * x[threadIdx.x]; }\n"
	// The kernel has no reference, so the change is caught only if the base runs too.
	faultyManifest = `{target: cuda, source: k.cu, entry: scale, cases: [{name: a, block: 4, args: [
  {name: x, dtype: float32, shape: [4]}, {name: y, dtype: float32, shape: [4], output: true}]}]}`
)

func newFaultyMachine(t *testing.T) *faultyMachine {
	t.Helper()
	m := &faultyMachine{
		t: t, random: rand.New(rand.NewPCG(*faultSeed, 0)), repo: gittest.New(t), clang: testenv.Clang(t).Path,
		bin: t.TempDir(), cache: t.TempDir(), tmp: t.TempDir(),
	}
	m.repo.Write("CODEOWNERS", "* @team\n")
	m.repo.Write("compiled/kernel.yaml", faultyManifest)
	m.repo.Write("compiled/k.cu", fmt.Sprintf(faultyKernel, 2))
	m.repo.Write("command/kernel.yaml", "{target: command, run: 'vendor-tool input; exit', cache: true}")
	m.repo.Write("command/input", "sound")
	m.repo.Commit("base")
	return m
}

func (m *faultyMachine) pick(choices ...string) string { return choices[m.random.IntN(len(choices))] }

// install writes the compiler and the command's tool, each with a line that it runs first.
func (m *faultyMachine) install(compilerFault, toolFault string) {
	compiler := fmt.Sprintf("#!/bin/sh\ncase \"$*\" in --version|-print-*) ;; *) %s;; esac\nexec %s \"$@\"\n", compilerFault, m.clang)
	must.Do(m.t, os.WriteFile(filepath.Join(m.bin, "compiler"), []byte(compiler), 0o700))
	must.Do(m.t, os.WriteFile(filepath.Join(m.bin, "vendor-tool"), []byte("#!/bin/sh\n"+toolFault+"\ngrep -q sound \"$1\"\n"), 0o700))
}

func (m *faultyMachine) gate(prefix string) (status int, output string) {
	return shell(m.t, m.repo.Dir, prefix+" owners gate --base HEAD",
		"PATH="+m.bin+":"+os.Getenv("PATH"), "OWNERS_CLANG=compiler", "OWNERS_CACHE="+m.cache, "TMPDIR="+m.tmp)
}

// Each injector returns the kernel to break, what to put before the gate's command, and a description.
type injector func() (kernel, prefix, what string)

func (m *faultyMachine) failingCompiler() (kernel, prefix, what string) {
	fault := m.pick("exit 1", "kill -KILL $$", "kill -SEGV $$", "ulimit -v 100000", "ulimit -f 1", "ulimit -n 4", "exec /no/such/compiler",
		"{ echo 'clang: error: unable to execute command'; exit 1; } >&2")
	// A fault that spares some calls also spares the control build.
	calls := m.pick("*", "*k.cu*", "*-emit-llvm*", "*'-x ir'*")
	what = fmt.Sprintf(`case "$*" in *'-###'*) ;; %s) %s;; esac`, calls, fault)
	m.install(what, "")
	return "compiled", "", what
}

func (m *faultyMachine) failingChild() (kernel, prefix, what string) {
	what = m.pick("kill -KILL $$", "kill -TERM $$", "kill -KILL $PPID", "exec no-such-simulator")
	m.install(":", what)
	return "command", "", what
}

func (m *faultyMachine) fullDisk() (kernel, prefix, what string) {
	if exec.Command("unshare", "-rm", "mount", "-t", "tmpfs", "none", m.tmp).Run() != nil {
		return m.pick("compiled", "command"), "ulimit -f 2;", "a limit on file size, as no disk can be mounted"
	}
	what = fmt.Sprintf("mount -t tmpfs -o %s none %s", m.pick(fmt.Sprintf("size=%dk", 4+4*m.random.IntN(14)), fmt.Sprintf("nr_inodes=%d", 8+m.random.IntN(12))), m.tmp)
	return "compiled", `unshare -rm sh -c '` + what + `; exec "$@"' sh`, what
}

func (m *faultyMachine) damagedCache() (kernel, prefix, what string) {
	m.breakKernel("compiled")
	m.gate("")
	for _, dir := range []string{"values", "folders"} {
		var files []string
		must.Do(m.t, filepath.WalkDir(filepath.Join(m.cache, dir), func(name string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() && must.Get(entry.Info()).Size() > 0 {
				files = append(files, name)
			}
			return err
		}))
		file := m.pick(files...)
		data := must.Get(os.ReadFile(file))
		at := m.random.IntN(len(data))
		if data[at] ^= 1; m.random.IntN(2) == 0 {
			data = data[:at]
		}
		must.Do(m.t, os.Remove(file))
		must.Do(m.t, os.WriteFile(file, data, 0o600))
		what += file + " "
	}
	return "compiled", "", what
}

func (m *faultyMachine) breakKernel(kernel string) {
	m.repo.Git("checkout", "-q", ".")
	if kernel == "compiled" {
		m.repo.Write("compiled/k.cu", fmt.Sprintf(faultyKernel, 3))
	} else {
		m.repo.Write("command/input", "broken")
	}
}

// A fault strikes the base and the change alike, so it would pass for an old failure of the kernel.
func TestNoFaultOfTheMachinePassesABrokenChange(t *testing.T) {
	t.Parallel()
	m := newFaultyMachine(t)
	stopped := 0
	for range *faultRounds {
		for _, inject := range []injector{m.failingCompiler, m.failingCompiler, m.failingChild, m.fullDisk, m.damagedCache} {
			must.Do(t, os.RemoveAll(filepath.Join(m.cache, "values")))
			m.install(":", "")
			kernel, prefix, what := inject()
			m.breakKernel(kernel)
			status, output := m.gate(prefix)
			switch status {
			case exitClean:
				t.Errorf("with %s, the change passed:\n%s", what, output)
			case exitBroken:
				stopped++
			}
			m.install(":", "")
			if status, output := m.gate(""); status != exitBlocked {
				t.Errorf("after %s, the rerun gave status %d:\n%s", what, status, output)
			}
		}
	}
	if stopped == 0 {
		t.Error("no fault had any effect")
	}
	t.Logf("%d gates ended with status 2", stopped)
}
