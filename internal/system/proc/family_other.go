//go:build !unix

package proc

import (
	"errors"
	"os"
	"os/exec"
	"syscall"

	"github.com/owners/owners/internal/system/sandbox"
)

func (f *family) start(*exec.Cmd, sandbox.Policy) (release func(), err error) {
	return nil, errors.New("kernels run on Linux and macOS only; on Windows, use WSL")
}

func (f *family) kill() {}

func (f *family) residentBytes() int64 { return 0 }

func signalOf(*os.ProcessState) syscall.Signal { return 0 }

var quotaSignals []syscall.Signal
