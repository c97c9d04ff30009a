package sandbox

import (
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"sync"

	"golang.org/x/sys/unix"
)

// layers are the means of confinement that are used.
type layers struct {
	// landlock is the version of the kernel's interface, or 0.
	landlock   int
	seccomp    bool
	namespaces bool
}

var available = sync.OnceValue(func() layers {
	l := layers{landlock: landlockVersion(), seccomp: hasSeccomp()}
	l.namespaces = l.landlock == 0 && hasNamespaces()
	return l
})

// Layers names the means of confinement that this system has.
func Layers() []string {
	var names []string
	l := available()
	if l.landlock > 0 {
		names = append(names, fmt.Sprintf("Landlock %d", l.landlock))
	}
	if l.namespaces {
		names = append(names, "namespaces")
	}
	if l.seccomp {
		names = append(names, "seccomp")
	}
	return names
}

// Gaps names what a child can still reach on this system.
func Gaps() []string { return available().gaps() }

func (l layers) gaps() []string {
	var gaps []string
	if l.landlock == 0 && !l.namespaces {
		gaps = append(gaps, filesGap, processesGap)
	}
	if !l.seccomp && !l.namespaces && l.landlock < landlockUDP {
		gaps = append(gaps, networkGap)
	}
	return gaps
}

// Start starts the command under the policy. Call release once the command has ended.
func Start(cmd *exec.Cmd, p Policy, mark Mark) (release func(), err error) {
	return available().start(cmd, p, mark)
}

// start forks from a thread of the child's own. The thread then waits, because a child's death
// signal comes when the thread that forked it ends.
func (l layers) start(cmd *exec.Cmd, p Policy, mark Mark) (release func(), err error) {
	if !l.namespaces {
		defer carry(mark)()
	}
	started, released := make(chan error), make(chan struct{})
	onSpareThread(func() {
		err := l.fork(cmd, p, mark)
		if started <- err; err == nil {
			<-released
		}
	})
	return func() { close(released) }, <-started
}

// fork confines the calling thread and starts the child from it, which costs far less than a helper
// program would.
func (l layers) fork(cmd *exec.Cmd, p Policy, mark Mark) error {
	if p.Off {
		return cmd.Start()
	}
	hideInheritedFiles()
	if l.namespaces {
		return l.startInNamespaces(cmd, p, mark)
	}
	// The child shares this thread's Landlock domain, so Landlock alone would let it read our memory.
	if err := unix.Prctl(unix.PR_SET_DUMPABLE, 0, 0, 0, 0); err != nil {
		return err
	}
	if err := l.confineThread(p); err != nil {
		return err
	}
	return cmd.Start()
}

// hideInheritedFiles keeps from the child what our own parent left open, such as a file or a socket.
func hideInheritedFiles() {
	open, _ := os.ReadDir("/proc/self/fd") // Without /proc, no compiler runs either.
	for _, entry := range open {
		if fd, err := strconv.Atoi(entry.Name()); err == nil && fd > unix.Stderr {
			unix.CloseOnExec(fd)
		}
	}
}

// onSpareThread starts work on a thread that runs nothing else, and that ends with it.
func onSpareThread(work func()) {
	locked := make(chan struct{})
	go func() {
		runtime.LockOSThread()
		if unix.Gettid() == unix.Getpid() {
			// The main thread never ends. While we hold it, the next try gets another.
			onSpareThread(work)
			runtime.UnlockOSThread()
			close(locked)
			return
		}
		close(locked)
		work()
	}()
	<-locked
}

// confineThread binds the calling thread and all that it starts, for good.
func (l layers) confineThread(p Policy) error {
	if err := unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0); err != nil {
		return fmt.Errorf("giving up privileges: %w", err)
	}
	var rules []rule
	if l.landlock > 0 {
		rules = p.rules()
		if err := restrict(l.landlock, p, rules); err != nil {
			return fmt.Errorf("applying Landlock: %w", err)
		}
	}
	if err := dropCapabilities(); err != nil {
		return fmt.Errorf("dropping capabilities: %w", err)
	}
	if l.seccomp {
		if err := l.applyFilter(p, rules); err != nil {
			return fmt.Errorf("applying seccomp: %w", err)
		}
	}
	return nil
}

// dropCapabilities leaves root one: to use an allowed file that belongs to another user.
func dropCapabilities() error {
	header := unix.CapUserHeader{Version: unix.LINUX_CAPABILITY_VERSION_3}
	var sets [2]unix.CapUserData
	if err := unix.Capget(&header, &sets[0]); err != nil {
		return err
	}
	kept := sets[0].Effective & (1 << unix.CAP_DAC_OVERRIDE)
	sets = [2]unix.CapUserData{{Effective: kept, Permitted: kept}}
	return unix.Capset(&header, &sets[0])
}
