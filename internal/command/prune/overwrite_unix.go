//go:build unix

package prune

import (
	"os"
	"path/filepath"
	"syscall"

	"github.com/google/renameio/v2"
)

// overwrite replaces a file in one step, and keeps its user, group and permissions.
func overwrite(path string, data []byte) error {
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	pending, err := renameio.NewPendingFile(path, renameio.WithTempDir(filepath.Dir(path)), renameio.WithExistingPermissions())
	if err != nil {
		return err
	}
	defer func() { _ = pending.Cleanup() }()
	if _, err := pending.Write(data); err != nil {
		return err
	}
	// Only root may give a file away, so another user's file is written where it is. The copy has shown
	// that there is room.
	if stat := info.Sys().(*syscall.Stat_t); pending.Chown(int(stat.Uid), int(stat.Gid)) != nil {
		return os.WriteFile(path, data, 0)
	}
	return pending.CloseAtomicallyReplace()
}
