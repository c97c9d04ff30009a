//go:build linux || darwin

package scratch

import "golang.org/x/sys/unix"

func freeBytes(dir string) (free uint64, known bool) {
	var disk unix.Statfs_t
	// A file system with no size of its own reports no blocks.
	if unix.Statfs(dir, &disk) != nil || disk.Blocks == 0 {
		return 0, false
	}
	return disk.Bavail * uint64(disk.Bsize), true
}
