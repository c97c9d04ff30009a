//go:build !unix

package index

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/go-git/go-git/v5/plumbing/filemode"
)

// Lstat describes a path of the work tree as the index would. The mode is empty if there is no such path.
func Lstat(root *os.File, name string) (Stat, filemode.FileMode, error) {
	info, err := os.Lstat(filepath.Join(root.Name(), name))
	if errors.Is(err, fs.ErrNotExist) {
		return Stat{}, filemode.Empty, nil
	}
	if err != nil {
		return Stat{}, filemode.Empty, err
	}
	mode, err := filemode.NewFromOSFileMode(info.Mode())
	modified := info.ModTime()
	return Stat{Modified: uint32(modified.Unix()), ModifiedNanos: uint32(modified.Nanosecond()), Size: uint32(info.Size())}, mode, err
}
