package execute

import (
	"errors"
	"os"

	"golang.org/x/sys/unix"
)

// largePage is the size below which plain copies and plain pages are fast enough.
const largePage = 2 << 20

// lend lets the pipe's reader copy straight from data, and returns what is left to write.
func lend(pipe *os.File, data []byte) []byte {
	raw, err := pipe.SyscallConn()
	if err != nil || len(data) < largePage {
		return data
	}
	// The caller's write of the rest meets any lasting error again.
	_ = raw.Write(func(fd uintptr) (done bool) {
		for len(data) > 0 {
			part := unix.Iovec{Base: &data[0]}
			part.SetLen(len(data))
			sent, err := unix.Vmsplice(int(fd), []unix.Iovec{part}, unix.SPLICE_F_NONBLOCK)
			if err != nil {
				return !errors.Is(err, unix.EAGAIN)
			}
			data = data[sent:]
		}
		return true
	})
	return data
}

// ReplyBuffer returns memory that is about to be filled. Faults of small pages would cost more than the filling.
func ReplyBuffer(size int) []byte {
	buffer := make([]byte, size)
	if size >= largePage {
		_ = unix.Madvise(buffer, unix.MADV_HUGEPAGE) // Only a hint.
	}
	return buffer
}
