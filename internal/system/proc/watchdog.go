//go:build unix

package proc

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"sync"
	"syscall"

	"github.com/owners/owners/internal/system/sandbox"
)

// watchdogName is the name under which this program starts again as its own watchdog.
const watchdogName = "owners-watchdog"

// watchdog is a process that kills our children's families if we are killed outright. It hears of
// them on a pipe, and knows that we are gone when the pipe closes.
type watchdog struct{ pipe io.Writer }

func init() {
	if len(os.Args) != 1 || os.Args[0] != watchdogName {
		return
	}
	news, alive := bufio.NewReader(os.Stdin), map[sandbox.Mark]*family{}
	for {
		var f family
		if _, err := fmt.Fscanln(news, &f.mark, &f.leader); err != nil {
			break
		}
		if alive[f.mark] = &f; f.leader == 0 {
			delete(alive, f.mark)
		}
	}
	for _, f := range alive {
		f.kill()
	}
	os.Exit(0)
}

var startWatchdog = sync.OnceValues(func() (watchdog, error) {
	self, err := os.Executable()
	if err != nil {
		return watchdog{}, err
	}
	// In a session of its own, it outlives a signal to our whole process group.
	cmd := &exec.Cmd{Path: self, Args: []string{watchdogName}, Env: environment(Command{}), Dir: "/", SysProcAttr: &syscall.SysProcAttr{Setsid: true}}
	pipe, err := cmd.StdinPipe()
	if err == nil {
		err = cmd.Start()
	}
	return watchdog{pipe}, err
})

// A watchdog that was killed cannot be told, and the run is sound without it.
func (w watchdog) watch(f *family)  { fmt.Fprintln(w.pipe, f.mark, f.leader) }
func (w watchdog) forget(f *family) { fmt.Fprintln(w.pipe, f.mark, 0) }
