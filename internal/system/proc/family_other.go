//go:build !unix

package proc

import (
	"errors"
	"os"
	"os/exec"
)

func (f *family) start(*exec.Cmd) error {
	return errors.New("kernels run on Linux and macOS only; on Windows, use WSL")
}

func (f *family) kill() {}

func (f *family) residentBytes() int64 { return 0 }

func signalOf(*os.ProcessState) string { return "" }
