//go:build unix

package proc

import (
	"os"
	"os/exec"
	"syscall"

	"github.com/owners/owners/internal/system/sandbox"
)

// start returns a function to call once the family is dead.
func (f *family) start(cmd *exec.Cmd, policy sandbox.Policy) (release func(), err error) {
	watchdog, err := startWatchdog()
	if err != nil {
		return nil, err
	}
	cmd.SysProcAttr = processAttributes()
	leave, err := sandbox.Start(cmd, policy, f.mark)
	if err != nil {
		return nil, err
	}
	f.leader = cmd.Process.Pid
	watchdog.watch(f)
	return func() {
		watchdog.forget(f)
		leave()
	}, nil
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

func signalOf(state *os.ProcessState) syscall.Signal {
	if status, ok := state.Sys().(syscall.WaitStatus); ok && status.Signaled() {
		return status.Signal()
	}
	return 0
}

// quotaSignals enforce the machine's own limits on processor time and file size.
var quotaSignals = []syscall.Signal{syscall.SIGXCPU, syscall.SIGXFSZ}
