package sandbox

import "golang.org/x/sys/unix"

// These are the forms that newer processors have only with a folder's descriptor.
var (
	oldLinkCalls  = []uint32{unix.SYS_SYMLINK, unix.SYS_MKNOD}
	oldChownCalls = []uint32{unix.SYS_CHOWN, unix.SYS_LCHOWN}
)

// openCalls maps each call that opens a file to the position of its flags.
var openCalls = map[uint32]uint32{unix.SYS_OPEN: 1, unix.SYS_OPENAT: 2}

var chmodCalls = map[uint32]chmodForm{
	unix.SYS_CHMOD: {absent, 0, 1}, unix.SYS_FCHMOD: {0, absent, 1}, unix.SYS_FCHMODAT: {0, 1, 2}, unix.SYS_FCHMODAT2: {0, 1, 2},
}
