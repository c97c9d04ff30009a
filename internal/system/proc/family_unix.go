//go:build unix

package proc

import (
	"os"
	"os/exec"
	"syscall"
)

func (f *family) start(cmd *exec.Cmd) error {
	cmd.SysProcAttr = processAttributes()
	if err := cmd.Start(); err != nil {
		return err
	}
	f.leader = cmd.Process.Pid
	return nil
}

// kill ignores errors: the usual one is that the process has already gone.
func (f *family) kill() {
	_ = syscall.Kill(-f.leader, syscall.SIGKILL)
	// A stray may fork while we kill it, so look again until none is left.
	for range 100 {
		strays := f.strays()
		if len(strays) == 0 {
			return
		}
		for _, pid := range strays {
			_ = syscall.Kill(pid, syscall.SIGKILL)
		}
	}
}

func signalOf(state *os.ProcessState) string {
	if status, ok := state.Sys().(syscall.WaitStatus); ok && status.Signaled() {
		return status.Signal().String()
	}
	return ""
}
