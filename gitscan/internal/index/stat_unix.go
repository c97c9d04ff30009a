//go:build unix

package index

import (
	"errors"
	"io/fs"
	"os"

	"github.com/go-git/go-git/v5/plumbing/filemode"
	"golang.org/x/sys/unix"

	"github.com/owners/owners/gitscan/internal/objects"
)

// Lstat describes a path of the work tree as the index would. The mode is empty if there is no such path.
func Lstat(root *os.File, name string) (Stat, filemode.FileMode, error) {
	var s unix.Stat_t
	var err error = unix.EINTR
	for errors.Is(err, unix.EINTR) {
		// Starting from the open root spares the kernel a walk down to it for every file.
		err = unix.Fstatat(int(root.Fd()), name, &s, unix.AT_SYMLINK_NOFOLLOW)
	}
	switch {
	case errors.Is(err, unix.ENOENT), errors.Is(err, unix.ENOTDIR), errors.Is(err, unix.ELOOP):
		return Stat{}, filemode.Empty, nil
	case err != nil:
		return Stat{}, filemode.Empty, &fs.PathError{Op: "lstat", Path: name, Err: err}
	}
	stat := Stat{Changed: uint32(s.Ctim.Sec), Modified: uint32(s.Mtim.Sec), ModifiedNanos: uint32(s.Mtim.Nsec), Size: uint32(s.Size)}
	return stat, objects.CanonicalMode(uint32(s.Mode)), nil //nolint:unconvert // 16 bits on macOS
}
