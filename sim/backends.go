package sim

// Each back end registers itself for its target.
import (
	_ "github.com/owners/owners/sim/amdgpu"  // target: amdgpu
	_ "github.com/owners/owners/sim/ascend"  // target: ascend
	_ "github.com/owners/owners/sim/command" // target: command
	_ "github.com/owners/owners/sim/cuda"    // target: cuda
)
