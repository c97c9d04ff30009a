package bundle

import "github.com/owners/owners/internal/model"

// Source is what a kernels.Kernel holds, sealed, for those who build it.
type Source interface {
	// Manifest is nil if it cannot be read.
	Manifest() *model.Manifest
	Bundle() (*Bundle, error)
	// Unbuilt lists the code that belongs to the kernel but that none of its tests compiles, sorted.
	Unbuilt() ([]string, error)
}
