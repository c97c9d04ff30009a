// Package headers holds the C++ side of the Ascend simulator.
package headers

import "embed"

// Files has the headers that kernels see under include/, and under runtime/ the translation units
// that every simulated program is linked with.
//
//go:embed all:include runtime
var Files embed.FS
