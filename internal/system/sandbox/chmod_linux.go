package sandbox

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"strings"
	"unsafe"

	"golang.org/x/sys/unix"
)

// Landlock does not govern chmod, and a filter cannot read a path. So the filter passes these calls to
// us, and we make them for the child if the file is one that it may write.

// chmodForm gives the positions of a call's arguments, or absent.
type chmodForm struct{ descriptor, path, mode int }

const absent = -1

// notice and reply are the kernel's seccomp_notif and seccomp_notif_resp.
type (
	notice struct {
		id        uint64
		pid, _    uint32
		call, _   uint32
		_         uint64
		arguments [6]uint64
	}
	reply struct {
		id, _ uint64
		errno int32
		_     uint32
	}
)

// serveChmod answers until nobody who is under the filter is left.
func serveChmod(listener int, rules []rule) {
	defer unix.Close(listener)
	for {
		waiting := []unix.PollFd{{Fd: int32(listener), Events: unix.POLLIN}}
		if _, err := unix.Poll(waiting, -1); errors.Is(err, unix.EINTR) {
			continue
		} else if err != nil || waiting[0].Revents&unix.POLLIN == 0 {
			return
		}
		// Either ioctl fails if the caller has died meanwhile.
		var n notice
		if _, _, errno := unix.Syscall(unix.SYS_IOCTL, uintptr(listener), unix.SECCOMP_IOCTL_NOTIF_RECV, uintptr(unsafe.Pointer(&n))); errno != 0 {
			continue
		}
		answer := reply{id: n.id}
		if err := n.chmod(rules); err != nil {
			errno := unix.EPERM
			errors.As(err, &errno)
			answer.errno = -int32(errno)
		}
		_, _, _ = unix.Syscall(unix.SYS_IOCTL, uintptr(listener), unix.SECCOMP_IOCTL_NOTIF_SEND, uintptr(unsafe.Pointer(&answer)))
	}
}

// chmod holds the file open while it asks where that lies, so that the child cannot swap it.
func (n *notice) chmod(rules []rule) error {
	form := chmodCalls[n.call]
	path, err := n.path(form)
	if err != nil {
		return err
	}
	fd, err := unix.Open(path, unix.O_PATH|unix.O_CLOEXEC, 0)
	if err != nil {
		return err
	}
	defer unix.Close(fd)
	held := fmt.Sprint("/proc/self/fd/", fd)
	place, placeErr := os.Readlink(held)
	info, infoErr := os.Stat(held)
	if placeErr != nil || infoErr != nil || info.Mode()&os.ModeDevice != 0 || !covered(rules, place, write) {
		return unix.EPERM
	}
	return unix.Chmod(held, uint32(n.arguments[form.mode])&0o777)
}

// path names the caller's file as we would reach it.
func (n *notice) path(form chmodForm) (string, error) {
	caller := fmt.Sprint("/proc/", n.pid)
	start := caller + "/cwd"
	if form.descriptor != absent && int32(n.arguments[form.descriptor]) != unix.AT_FDCWD {
		start = fmt.Sprint(caller, "/fd/", int32(n.arguments[form.descriptor]))
	}
	if form.path == absent {
		return start, nil
	}
	memory, err := os.Open(caller + "/mem")
	if err != nil {
		return "", err
	}
	defer memory.Close()
	text := make([]byte, unix.PathMax)
	count, _ := memory.ReadAt(text, int64(n.arguments[form.path])) // The string may end just before unmapped memory.
	name, _, ended := bytes.Cut(text[:count], []byte{0})
	switch own, isOwn := strings.CutPrefix(string(name), "/proc/self/"); {
	case !ended:
		return "", unix.EFAULT
	case len(name) == 0:
		return start, nil
	case isOwn:
		return caller + "/" + own, nil
	case name[0] == '/':
		return string(name), nil
	}
	return start + "/" + string(name), nil
}
