package sandbox

import (
	"fmt"
	"strings"
)

const (
	filesGap     = "the user's files"
	networkGap   = "the network"
	processesGap = "the environments of other processes"
)

// Check returns an error, in words for the user, if this system cannot confine a child fully.
func Check() error {
	gaps := Gaps()
	if len(gaps) == 0 {
		return nil
	}
	return fmt.Errorf("this system cannot confine kernels, so their code can reach: %s "+
		"(the sandbox needs Linux with seccomp, and with Landlock or user namespaces)", strings.Join(gaps, "; "))
}
