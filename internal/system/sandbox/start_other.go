//go:build !linux

package sandbox

import "os/exec"

// Start starts the command as it is: only Linux has a sandbox.
func Start(cmd *exec.Cmd, _ Policy, _ Mark) (release func(), err error) {
	return func() {}, cmd.Start()
}

// Layers names the means of confinement that this system has.
func Layers() []string { return nil }

// Gaps names what a child can still reach on this system.
func Gaps() []string { return []string{filesGap, networkGap, processesGap} }
