//go:build !amd64

package sandbox

import "golang.org/x/sys/unix"

var oldLinkCalls, oldChownCalls []uint32

var openCalls = map[uint32]uint32{unix.SYS_OPENAT: 2}

var chmodCalls = map[uint32]chmodForm{unix.SYS_FCHMOD: {0, absent, 1}, unix.SYS_FCHMODAT: {0, 1, 2}, unix.SYS_FCHMODAT2: {0, 1, 2}}
