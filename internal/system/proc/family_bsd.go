//go:build unix && !linux

package proc

import (
	"context"
	"os/exec"
	"strconv"
	"strings"
	"syscall"
)

func processAttributes() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setsid: true} }

// strays finds nobody: without /proc, only the process group is known.
func (f *family) strays() []int { return nil }

func (f *family) residentBytes() int64 {
	out, err := exec.CommandContext(context.Background(), "ps", "-A", "-o", "pgid=", "-o", "rss=").Output()
	if err != nil {
		return 0
	}
	var kibibytes int64
	for line := range strings.Lines(string(out)) {
		if fields := strings.Fields(line); len(fields) == 2 && fields[0] == strconv.Itoa(f.leader) {
			n, _ := strconv.ParseInt(fields[1], 10, 64) // ps writes decimal numbers here.
			kibibytes += n
		}
	}
	return kibibytes << 10
}
