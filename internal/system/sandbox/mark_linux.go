package sandbox

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"sync"

	"golang.org/x/sys/unix"
)

// markLimit holds a child's mark. Linux has not enforced this limit for decades, yet every descendant
// inherits it, we can read it, and the filter lets nobody change it.
const markLimit = unix.RLIMIT_LOCKS

// marking is held while this process carries a mark for a child to inherit.
var marking sync.Mutex

// carry gives this process the mark until the result is called. Where that fails, the child is known
// only by its session and its environment.
func carry(mark Mark) (drop func()) {
	marking.Lock()
	var own unix.Rlimit
	if unix.Getrlimit(markLimit, &own) != nil || unix.Setrlimit(markLimit, &unix.Rlimit{Cur: uint64(mark), Max: own.Max}) != nil {
		return marking.Unlock
	}
	return func() {
		_ = unix.Setrlimit(markLimit, &own) // It cannot fail where the first call did not.
		marking.Unlock()
	}
}

// On reports whether a process descends from the confined child that was given the mark.
func (m Mark) On(pid int) bool {
	var limit unix.Rlimit
	if unix.Prlimit(pid, markLimit, nil, &limit) != nil || limit.Cur != uint64(m) {
		return false
	}
	// Whatever else we started while we carried the mark has it too, but is no more confined than we are.
	theirs := confinementOf(pid)
	return theirs != nil && !slices.Equal(theirs, confinementOf(os.Getpid()))
}

var confinementLine = regexp.MustCompile(`(?m)^(NoNewPrivs|Seccomp|Seccomp_filters):.*`)

func confinementOf(pid int) []string {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid)) // A process that has gone has no lines.
	return confinementLine.FindAllString(string(status), -1)
}
