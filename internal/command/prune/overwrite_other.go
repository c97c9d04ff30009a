//go:build !unix

package prune

import "os"

// overwrite writes in place, which keeps the file's owner and access list.
func overwrite(path string, data []byte) error { return os.WriteFile(path, data, 0o666) }
