package cann

import "path"

// IsHostHeader reports whether a file is a header of host code, where tiling structs are defined.
func IsHostHeader(file string) bool {
	return path.Ext(file) == ".h" && inFolder(path.Dir(file), hostDir, tilingDir)
}
