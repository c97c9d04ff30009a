package compile

import (
	"strconv"
	"strings"

	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/sim/internal/backend"
)

// IsHIP reports whether the job's source is meant for an AMD chip.
func IsHIP(job backend.Job) bool { return job.Manifest.Target == model.AMDGPU }

// Arch is a compute capability, such as 86.
type Arch int

// ArchOf reads the job's "sm_86". HIP gets the first with every feature that portable source uses.
func ArchOf(job backend.Job) Arch {
	number, err := strconv.Atoi(strings.TrimRight(strings.TrimPrefix(job.Arch, "sm_"), "af"))
	if err != nil {
		return 80
	}
	return Arch(number)
}

// SharedLimit is the most shared memory that a block can ask for, by the CUDA programming guide.
func (a Arch) SharedLimit() int {
	switch {
	case a < 70:
		return 48 << 10
	case a < 75:
		return 96 << 10
	case a < 80:
		return 64 << 10
	case a == 80 || a == 87:
		return 163 << 10
	case a < 90 || a >= 120:
		return 99 << 10
	}
	return 227 << 10
}

// SharedLimit is the most shared memory that a block can have on the job's chip, NVIDIA's or AMD's.
func SharedLimit(job backend.Job) int {
	switch processor := processorOf(job); {
	case !IsHIP(job):
		return ArchOf(job).SharedLimit()
	case processor == "gfx950":
		return 160 << 10
	case strings.HasPrefix(processor, "gfx125"):
		return 320 << 10
	}
	return 64 << 10
}

// processorOf drops the features from a name such as gfx90a:xnack-.
func processorOf(job backend.Job) string {
	processor, _, _ := strings.Cut(job.Arch, ":")
	return processor
}
