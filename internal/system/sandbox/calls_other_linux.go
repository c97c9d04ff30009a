//go:build !amd64

package sandbox

import "golang.org/x/sys/unix"

var oldLinkCalls []uint32

var openCalls = map[uint32]uint32{unix.SYS_OPENAT: 2}
