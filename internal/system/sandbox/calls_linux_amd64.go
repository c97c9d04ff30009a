package sandbox

import "golang.org/x/sys/unix"

// oldLinkCalls are the forms that newer processors have only with a folder's descriptor.
var oldLinkCalls = []uint32{unix.SYS_SYMLINK, unix.SYS_MKNOD}

// openCalls maps each call that opens a file to the position of its flags.
var openCalls = map[uint32]uint32{unix.SYS_OPEN: 1, unix.SYS_OPENAT: 2}
