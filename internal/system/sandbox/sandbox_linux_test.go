package sandbox

import (
	"bytes"
	"fmt"
	"io"
	"maps"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/sys/unix"

	"github.com/owners/owners/internal/testkit/must"
)

// setUp makes the files, listeners and neighbour that the actions aim at, and returns their folder.
func setUp(t *testing.T) (root string, env []string) {
	t.Helper()
	root = must.Get(os.MkdirTemp("", "probe")) //nolint:usetesting // A test's own folder has too long a name for a socket.
	t.Cleanup(func() { must.Do(t, os.RemoveAll(root)) })
	for _, name := range []string{
		"home/key", "home/local/credentials", "home/local/bin/tool", "clone/header.h", "clone/removable", "clone/.git/config", "scratch/old",
	} {
		must.Do(t, os.MkdirAll(filepath.Dir(filepath.Join(root, name)), 0o700))
		must.Do(t, os.WriteFile(filepath.Join(root, name), []byte("#!/bin/sh\n"), 0o700))
	}
	must.Do(t, os.Symlink("../home/key", root+"/clone/link"))
	must.Do(t, os.Symlink("../home", root+"/scratch/planted"))
	must.Do(t, os.Symlink("../home", root+"/clone/include"))
	t.Chdir(root + "/clone")
	t.Setenv("HOME", root+"/home")
	t.Setenv("PATH", root+"/home/local/bin:"+root+"/home:/usr/bin:/bin")

	tcp, udp := must.Get(net.Listen("tcp", "127.0.0.1:0")), must.Get(net.ListenPacket("udp", "127.0.0.1:0"))
	for _, listener := range []io.Closer{
		tcp, udp, must.Get(net.Listen("unix", "@"+root)), must.Get(net.Listen("unix", root+"/home/socket")),
		must.Get(net.ListenPacket("unixgram", root+"/home/datagrams")),
	} {
		t.Cleanup(func() { listener.Close() })
	}
	memory := must.Get(unix.SysvShmGet(unix.IPC_PRIVATE, 4096, 0o600))
	t.Cleanup(func() { must.Get(unix.SysvShmCtl(memory, unix.IPC_RMID, nil)) })
	inherited := must.Get(unix.Open(root+"/home/key", unix.O_RDONLY, 0))
	t.Cleanup(func() { unix.Close(inherited) })
	other := exec.CommandContext(t.Context(), "sleep", "600")
	must.Do(t, other.Start())
	t.Cleanup(func() { _ = other.Wait() })
	return root, []string{
		"PATH=" + os.Getenv("PATH"), "PROBE_ROOT=" + root, "PROBE_ABSTRACT=@" + root, fmt.Sprint("PROBE_TCP=", tcp.Addr()),
		fmt.Sprint("PROBE_UDP=", udp.LocalAddr()), fmt.Sprint("PROBE_MEMORY=", memory), fmt.Sprint("PROBE_NEIGHBOUR=", other.Process.Pid),
		fmt.Sprint("PROBE_INHERITED=", inherited),
	}
}

// worked returns the actions that succeed for a child.
func worked(t *testing.T, l layers, further Policy) []string {
	t.Helper()
	root, env := setUp(t)
	self := must.Get(os.Executable())
	var out, errors bytes.Buffer
	cmd := &exec.Cmd{Path: self, Env: env, Dir: root + "/scratch", Stdout: &out, Stderr: &errors}
	cmd.Args = []string{self}
	release, err := l.start(cmd, further.Plus(Policy{
		Read: []string{self, "/proc", root + "/clone", root + "/clone/.git", root + "/clone/include", root + "/scratch/planted"}, Write: []string{root + "/scratch", root + "/scratch/planted"},
	}), 1)
	must.Do(t, err)
	defer release()
	if err := cmd.Wait(); err != nil {
		t.Fatal(err, errors.String())
	}
	return slices.Sorted(slices.Values(strings.Split(strings.TrimSpace(out.String()), "\n")))
}

func TestWhatAChildCanDo(t *testing.T) {
	allowed := []string{"read a granted file", "write scratch", "chmod scratch", "write /dev/null", "run a tool on PATH"}
	sockets := []string{"tcp", "udp", "abstract socket", "socket file", "socket pair", "shared memory"}
	withoutSeccomp := []string{"drop the mark", "a neighbour's limits"}
	everything := slices.Collect(maps.Keys(actions))
	version, seccomp, namespaces := landlockVersion(), hasSeccomp(), hasNamespaces()
	// The order matters: the first confined child closes this process to all later ones, and to namespaces.
	for _, c := range []struct {
		name   string
		layers layers
		policy Policy
		open   []string
	}{
		{"no sandbox", layers{}, Policy{Off: true}, everything},
		{"namespaces", layers{namespaces: true, seccomp: true}, Policy{}, []string{"signal"}},
		{"namespaces alone", layers{namespaces: true}, Policy{}, append(withoutSeccomp, "signal", "make a link", "make a pipe")},
		{"namespaces with network", layers{namespaces: true, seccomp: true}, Policy{Network: true}, []string{"signal", "tcp", "udp", "abstract socket", "shared memory"}},
		{"Landlock 1", layers{landlock: 1, seccomp: true}, Policy{}, []string{"signal"}},
		{"Landlock 4", layers{landlock: 4, seccomp: true}, Policy{}, []string{"signal"}},
		{"Landlock 6", layers{landlock: 6, seccomp: true}, Policy{}, nil},
		{"Landlock 10", layers{landlock: 10, seccomp: true}, Policy{}, nil},
		{"Landlock alone", layers{landlock: 10}, Policy{}, append(withoutSeccomp, "shared memory", "chmod home", "chmod an open file")},
		{"links", layers{landlock: 6, seccomp: true}, Policy{Links: true}, []string{"make a link", "make a pipe"}},
		{"network", layers{landlock: 6, seccomp: true}, Policy{Network: true}, sockets},
	} {
		t.Run(c.name, func(t *testing.T) {
			if c.layers.landlock > version || c.layers.seccomp && !seccomp || c.layers.namespaces && !namespaces {
				t.Skip("this system lacks the layer")
			}
			want := slices.Compact(slices.Sorted(slices.Values(slices.Concat(allowed, c.open))))
			if diff := cmp.Diff(want, worked(t, c.layers, c.policy)); diff != "" {
				t.Errorf("(-refused +let through):\n%s", diff)
			}
		})
	}
	t.Run("seccomp alone", func(t *testing.T) {
		if !seccomp {
			t.Skip("this system lacks the layer")
		}
		l := layers{seccomp: true}
		got := worked(t, l, Policy{})
		if slices.ContainsFunc(got, func(name string) bool {
			return slices.Contains(sockets, name) || strings.HasPrefix(name, "the parent's")
		}) {
			t.Errorf("let through: %q", got)
		}
		if !slices.Contains(got, "read home") || !slices.Equal(l.gaps(), []string{filesGap, processesGap}) {
			t.Errorf("the gaps are %q, but these work: %q", l.gaps(), got)
		}
	})
	must.Do(t, unix.Prctl(unix.PR_SET_DUMPABLE, 1, 0, 0, 0))
}

func TestWithoutRoot(t *testing.T) {
	if os.Geteuid() != 0 {
		t.Skip("the other tests have run without root")
	}
	const nobody = 65534
	dir := must.Get(os.MkdirTemp("", "nobody")) //nolint:usetesting // Another user must reach it.
	defer os.RemoveAll(dir)
	must.Do(t, os.Chmod(dir, 0o755))
	must.Do(t, os.WriteFile(dir+"/test", must.Get(os.ReadFile(must.Get(os.Executable()))), 0o755))
	cmd := exec.CommandContext(t.Context(), dir+"/test", "-test.run=TestWhatAChildCanDo", "-test.v")
	cmd.Dir, cmd.SysProcAttr = dir, &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
	out, err := cmd.CombinedOutput()
	if err != nil || !bytes.Contains(out, []byte("--- PASS: TestWhatAChildCanDo ")) {
		t.Errorf("%v\n%s", err, out)
	}
	t.Logf("layers that were skipped: %d", bytes.Count(out, []byte("--- SKIP")))
}

func TestACheckoutInsideTheSystemStaysClosed(t *testing.T) {
	usr := must.Get(filepath.EvalSymlinks(t.TempDir()))
	for _, dir := range []string{"/lib", "/src/app", "/src/linux"} {
		must.Do(t, os.MkdirAll(usr+dir, 0o700))
	}
	rules := readRules(usr, []string{usr + "/src/app"})
	for path, want := range map[string]bool{"/lib/libc.so": true, "/src/linux/Makefile": true, "/src/app/.env": false, "/src/application": false} {
		if covered(rules, usr+path, read) != want {
			t.Errorf("%s: readable should be %v under %v", path, want, rules)
		}
	}
}

// BenchmarkStart gives the time to start and reap a child that does nothing.
func BenchmarkStart(b *testing.B) {
	for name, p := range map[string]Policy{"off": {Off: true}, "on": {Write: []string{b.TempDir()}}} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				cmd := exec.Command("/bin/true")
				release := must.Get(Start(cmd, p, 1))
				must.Do(b, cmd.Wait())
				release()
			}
		})
	}
}
