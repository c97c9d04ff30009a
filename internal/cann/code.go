package cann

import (
	"path"
	"strings"
)

// IsKernelOrTiling reports whether a source file holds an operator's kernel or tiling code, by its path alone.
func IsKernelOrTiling(file string) bool {
	_, inHost, isHost := strings.Cut("/"+file, "/"+hostDir+"/")
	isTiling := isHost && strings.Contains(inHost, "tiling") && !inFolder(inHost, "op_api") || inFolder(path.Dir(file), "op_tiling")
	return !InTests(file) && (OnKernelSide(file) || isTiling)
}
