package main

import (
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"github.com/owners/owners/internal/testkit/gittest"
	"github.com/owners/owners/internal/testkit/must"
	"github.com/owners/owners/internal/testkit/testenv"
)

// startNginx serves the manual's settings on loopback, and returns the host and the folder of entries.
func startNginx(t *testing.T) (host, entries string) {
	t.Helper()
	program, err := exec.LookPath("/usr/sbin/nginx")
	if err != nil {
		program = testenv.Program(t, "nginx")
	}
	manual := must.Get(os.ReadFile(filepath.Join("..", "..", "docs", "cache.md")))
	location, dir := regexp.MustCompile("(?s)```nginx\n(.*?)```").FindSubmatch(manual)[1], t.TempDir()
	// nginx takes over a socket that is already listening, so there is no port to race for.
	listener := must.Get(net.ListenTCP("tcp4", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)}))
	defer listener.Close()
	socket := must.Get(listener.File())
	defer socket.Close()
	settings := fmt.Sprintf("daemon off; pid pid; events {} http { access_log off; %s server { listen %s; %s } }",
		"client_body_temp_path temp; proxy_temp_path temp; fastcgi_temp_path temp; uwsgi_temp_path temp; scgi_temp_path temp;",
		listener.Addr(), strings.NewReplacer("/var/cache", dir, "/etc/nginx", dir).Replace(string(location)))
	if os.Getuid() == 0 {
		settings = "user root; " + settings
	}
	cmd := exec.Command(program, "-p", dir, "-c", "nginx.conf")
	cmd.Env, cmd.ExtraFiles, cmd.Stderr = []string{"NGINX=3;"}, []*os.File{socket}, t.Output()
	if err := errors.Join(
		os.WriteFile(filepath.Join(dir, "nginx.conf"), []byte(settings), 0o600),
		os.WriteFile(filepath.Join(dir, "owners-writers"), []byte("ci:{PLAIN}secret\n"), 0o600),
		cmd.Start(),
	); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = cmd.Process.Signal(syscall.SIGTERM)
		_ = cmd.Wait()
	})
	return listener.Addr().String(), filepath.Join(dir, "owners")
}

func TestRunnersShareResultsThroughNginx(t *testing.T) {
	t.Parallel()
	testenv.Clang(t)
	host, entries := startNginx(t)
	origin := gittest.New(t)
	origin.Write("k/kernel.yaml", "{target: amdgpu, source: k.cl, arch: [gfx90a]}")
	origin.Write("k/k.cl", "kernel void k(global int *out) { *out = 1; }\n")
	origin.Commit("start")
	// Each run has a clone and an empty cache of its own.
	verdict := ""
	run := func(address, want string, variables ...string) {
		t.Helper()
		clone := origin.Clone()
		status, output := shell(t, clone.Dir, "owners test --format json --output result.json",
			append(variables, "OWNERS_CACHE="+t.TempDir(), "OWNERS_REMOTE_CACHE=http://"+address+"/owners", "OWNERS_REMOTE_CACHE_WRITE=true")...)
		result, _ := os.ReadFile(clone.Path("result.json"))
		if verdict == "" {
			verdict = string(result)
		}
		if status != exitClean || !strings.Contains(output, want) || strings.Contains(output, "secret") || string(result) != verdict {
			t.Fatalf("want %q; status %d:\n%s%s", want, status, output, result)
		}
	}
	run(host, "stored 0 of 1; it answered PUT with 401")
	run("ci:secret@"+host, "found 0 of 1, stored 1 of 1")
	run(host, "found 1 of 1, read only", "GITHUB_BASE_REF=main")
	if err := os.Truncate(must.Get(filepath.Glob(filepath.Join(entries, "*")))[0], 100); err != nil {
		t.Fatal(err)
	}
	run("ci:secret@"+host, "found 0 of 1, 1 damaged, stored 1 of 1")
}
