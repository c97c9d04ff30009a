// Package gpuheaders holds the headers that the CUDA and AMDGPU back ends have in common.
package gpuheaders

import "embed"

// Files has an include folder, which each back end merges with its own.
//
//go:embed include
var Files embed.FS
