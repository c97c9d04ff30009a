package proc

import (
	"fmt"
	"slices"
	"syscall"
)

// outsideSignals are sent by a user, by a service manager or by a kernel that is short of memory. A
// program's own mistakes raise others.
var outsideSignals = append([]syscall.Signal{syscall.SIGKILL, syscall.SIGTERM, syscall.SIGINT, syscall.SIGHUP}, quotaSignals...)

// KilledError says that something other than the child's own code, or our limits, ended it.
type KilledError struct {
	Program string
	Signal  syscall.Signal
}

func (e *KilledError) Error() string {
	return fmt.Sprintf("%s was stopped from outside (%s); the machine may be short of memory", e.Program, e.Signal)
}

// KilledBy returns a [*KilledError] if the signal, which ended program, is not one of a crash.
func KilledBy(program string, signal syscall.Signal) error {
	if !slices.Contains(outsideSignals, signal) {
		return nil
	}
	return &KilledError{program, signal}
}
