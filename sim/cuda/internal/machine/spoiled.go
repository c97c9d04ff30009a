package machine

import (
	"slices"

	"github.com/owners/owners/sim/cuda/internal/memory"
)

// Spoiled has the bytes of global memory that were given an undefined value. It maps the number of
// a [memory.DefinedGroup] to a bit for each of its bytes.
type Spoiled map[uint64]uint16

func (s *Spoiled) add(group uint64, bytes uint16) {
	if *s == nil {
		*s = Spoiled{}
	}
	(*s)[group] |= bytes
}

// Sound returns the bytes of a device region that are written and not spoiled.
func (s Spoiled) Sound(region *memory.Region) memory.Defined {
	sound := slices.Clone(region.Defined)
	if sound == nil {
		sound = memory.NoneDefined(region.Size)
		sound.SetRange(0, region.Size)
	}
	for group, bytes := range s {
		if index := group - region.Base/memory.DefinedGroup; index < uint64(len(sound)) {
			sound[index] &^= bytes
		}
	}
	return sound
}
