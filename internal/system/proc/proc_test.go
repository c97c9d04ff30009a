//go:build linux

package proc

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/owners/owners/internal/system/sandbox"
	"github.com/owners/owners/internal/testkit/must"
	"github.com/owners/owners/internal/testkit/testenv"
)

func shell(t *testing.T, script string, c Command) Exit {
	t.Helper()
	c.Args = []string{"/bin/sh", "-c", script}
	exit, err := Run(t.Context(), c)
	if err != nil {
		t.Fatal(err)
	}
	return exit
}

func TestOnlyNamedVariablesReachTheChild(t *testing.T) {
	t.Setenv("CI_TOKEN", "secret")
	t.Setenv("DEVICE_ID", "7")
	exit := shell(t, `echo "[$CI_TOKEN][$DEVICE_ID][$HOME]"; exit 3`, Command{PassEnv: []string{"DEVICE_ID"}, Home: "/scratch"})
	if exit.Tail != "[][7][/scratch]" || exit.Code != 3 || exit.OK() {
		t.Errorf("got %+v", exit)
	}
}

func TestLimits(t *testing.T) {
	for limit, c := range map[Limit]struct {
		script string
		limits Limits
	}{
		TimeLimit:   {"sleep 60", Limits{Time: 50 * time.Millisecond}},
		OutputLimit: {"yes", Limits{Output: 1 << 16}},
		// The memory is a grandchild's: tail holds its whole last line.
		MemoryLimit: {"(head -c 200000000 /dev/zero; sleep 60) | tail -n 1", Limits{Memory: 50 << 20}},
	} {
		if exit := shell(t, c.script, Command{Limits: c.limits}); exit.Exceeded != limit || exit.OK() {
			t.Errorf("%s: got %s", c.script, exit)
		}
	}
}

func TestASignalIsNamed(t *testing.T) {
	if exit := shell(t, "kill -SEGV $$", Command{}); exit.String() != "died: segmentation fault" {
		t.Errorf("got %s", exit)
	}
}

// hide starts three processes, and lists them in the file pids: one without our variables, one in
// another session, and one that hides in both ways.
const hide = `for start in 'env -i' setsid 'env -i setsid'; do
	$start /bin/sh -c 'echo $$ >>pids; exec sleep 60' &
done
until [ "$(cat pids 2>/dev/null | wc -l)" = 3 ]; do sleep 0.01; done`

func awaitDeaths(t *testing.T, dir string) {
	t.Helper()
	listed, err := os.ReadFile(filepath.Join(dir, "pids"))
	pids := strings.Fields(string(listed))
	if err != nil || len(pids) != 3 {
		t.Fatalf("got %v, %v", pids, err)
	}
	for _, pid := range pids {
		// A killed process takes a moment to go, and stays a zombie until it is reaped.
		for deadline := time.Now().Add(20 * time.Second); ; time.Sleep(10 * time.Millisecond) {
			if stat, err := os.ReadFile("/proc/" + pid + "/stat"); err != nil || strings.Contains(string(stat), ") Z") {
				break
			} else if time.Now().After(deadline) {
				t.Fatalf("still running: %s", stat)
			}
		}
	}
}

func TestNothingSurvives(t *testing.T) {
	testenv.Sandbox(t)
	dir := t.TempDir()
	shell(t, hide, Command{Dir: dir, Home: dir, Limits: Limits{Time: time.Minute}})
	awaitDeaths(t, dir)
}

func TestNothingSurvivesOurOwnDeath(t *testing.T) {
	if dir := os.Getenv("DOOMED_DIR"); dir != "" {
		shell(t, hide+"; echo hidden; sleep 60", Command{Dir: dir, Home: dir, Stdout: os.Stdout, Limits: Limits{Time: time.Minute}})
		return
	}
	testenv.Sandbox(t)
	dir := t.TempDir()
	doomed := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
	doomed.Env = append(os.Environ(), "DOOMED_DIR="+dir)
	said := must.Get(doomed.StdoutPipe())
	must.Do(t, doomed.Start())
	must.Get(said.Read(make([]byte, 1)))
	must.Do(t, doomed.Process.Kill())
	_ = doomed.Wait()
	awaitDeaths(t, dir)
}

func TestAKillIsNoCrash(t *testing.T) {
	for line, killed := range map[string]bool{
		"kill -KILL $$": true, "kill -TERM $$": true, "sh -c 'kill -KILL $$'; exit": true,
		"kill -ABRT $$": false, "sh -c 'kill -SEGV $$'; exit": false, "timeout 0.01 sleep 60": false,
	} {
		exit, err := Shell(t.Context(), line, Command{})
		if _, got := errors.AsType[*KilledError](err); got != killed || exit.OK() {
			t.Errorf("%s: got %s, %v", line, exit, err)
		}
	}
}

func TestAMissingProgramIsTheMachinesFault(t *testing.T) {
	dir := t.TempDir()
	must.Do(t, os.WriteFile(filepath.Join(dir, "calls.sh"), []byte("no-such-tool\n"), 0o700))
	must.Do(t, os.WriteFile(filepath.Join(dir, "plain.sh"), nil, 0o600))
	for line, missing := range map[string]bool{
		"no-such-tool k.cpp": true, "/opt/no-such-tool": true, "$SDK/no-such-tool": true, "./calls.sh": true,
		"./deleted.sh": false, "./plain.sh": false,
	} {
		exit, err := Shell(t.Context(), line, Command{Dir: dir, Home: dir})
		if _, got := errors.AsType[*NotInstalledError](err); got != missing || exit.OK() {
			t.Errorf("%s: got %s, %v", line, exit, err)
		}
	}
}

func TestACallerWhoNamesNoPolicyGetsTheStrictest(t *testing.T) {
	testenv.Sandbox(t)
	private := filepath.Join(t.TempDir(), "private")
	must.Do(t, os.WriteFile(private, []byte("secret"), 0o600))
	if exit := shell(t, "cat "+private, Command{Home: t.TempDir()}); exit.OK() {
		t.Errorf("it read %q", exit.Tail)
	}
	if exit := shell(t, "cat "+private, Command{Allow: sandbox.Policy{Read: []string{private}}}); exit.Tail != "secret" {
		t.Errorf("with leave, it said %q", exit.Tail)
	}
}

func TestCancellingIsAnErrorAndNotTheChildsFault(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	if _, err := Run(ctx, Command{Args: []string{"sleep", "60"}}); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v", err)
	}
}
