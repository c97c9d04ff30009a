//go:build linux

package proc

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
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

func TestNothingSurvives(t *testing.T) {
	dir := t.TempDir()
	// One child stays in the process group but drops its environment, and one does the opposite.
	shell(t, `env -i sleep 60 & echo $! >pids; setsid sh -c 'echo $$ >>pids; touch left; exec sleep 60' &
		while [ ! -e left ]; do sleep 0.01; done`, Command{Dir: dir})
	listed, err := os.ReadFile(filepath.Join(dir, "pids"))
	pids := strings.Fields(string(listed))
	if err != nil || len(pids) != 2 {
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

func TestCancellingIsAnErrorAndNotTheChildsFault(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	if _, err := Run(ctx, Command{Args: []string{"sleep", "60"}}); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v", err)
	}
}
