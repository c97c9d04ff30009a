// Package gpuheaders holds the headers that the CUDA and AMDGPU back ends have in common.
package gpuheaders

import (
	"embed"
	"regexp"
)

// Files has an include folder, which each back end merges with its own.
//
//go:embed include
var Files embed.FS

var vectorConstructor = regexp.MustCompile(`^no matching (?:constructor for initialization of|conversion for functional-style cast from .* to) ` +
	`'(?:const )?(u?(?:char|short|int|long|longlong)[1-4]|(?:float|double)[1-4])'`)

// LackedByHIP names the part of HIP, missing from these headers, that an error of clang's is about.
// It is empty for any other error.
func LackedByHIP(message string) string {
	if match := vectorConstructor.FindStringSubmatch(message); match != nil {
		return "the constructor of " + match[1]
	}
	return ""
}
