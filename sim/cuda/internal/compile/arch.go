package compile

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/sim/cuda/internal/ptx"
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

// Limits are those of one multiprocessor, by the CUDA programming guide.
type Limits struct {
	since Arch
	// Threads and Blocks are the most that it holds at once.
	Threads, Blocks int
	// Shared is its shared memory, and BlockShared the most that one block can ask for.
	Shared, BlockShared int
}

var limits = []Limits{
	{0, 2048, 16, 48 << 10, 48 << 10},
	{50, 2048, 32, 64 << 10, 48 << 10},
	{52, 2048, 32, 96 << 10, 48 << 10},
	{53, 2048, 32, 64 << 10, 48 << 10},
	{61, 2048, 32, 96 << 10, 48 << 10},
	{62, 2048, 32, 64 << 10, 48 << 10},
	{70, 2048, 32, 96 << 10, 96 << 10},
	{75, 1024, 16, 64 << 10, 64 << 10},
	{80, 2048, 32, 164 << 10, 163 << 10},
	{86, 1536, 16, 100 << 10, 99 << 10},
	{87, 1536, 16, 164 << 10, 163 << 10},
	{89, 1536, 24, 100 << 10, 99 << 10},
	{90, 2048, 32, 228 << 10, 227 << 10},
	{110, 1536, 24, 228 << 10, 227 << 10},
	{120, 1536, 24, 100 << 10, 99 << 10},
}

// Limits returns those of the newest known chip that is not newer than a.
func (a Arch) Limits() Limits {
	found := limits[0]
	for _, l := range limits {
		if l.since <= a {
			found = l
		}
	}
	return found
}

// newerInstructions has the first chip for those that older ones lack, by the PTX ISA. The first match counts.
// Those that our headers use for any chip, such as conversions of bfloat16, are left out.
var newerInstructions = []struct {
	opcode *regexp.Regexp
	since  Arch
}{
	{regexp.MustCompile(`^(wgmma|stmatrix|cp\.(reduce\.)?async\.bulk|elect|setmaxnreg|griddepcontrol|barrier\.cluster|mapa)\b`), 90},
	{regexp.MustCompile(`^mma\..*\.e[45]m[23]\b`), 89},
	{regexp.MustCompile(`^(redux|cp\.async|mbarrier)\b|^mma\..*\.(bf16|tf32|f64|m16n8k(16|32|64))\b|^cvt\..*\.tf32\b`), 80},
	{regexp.MustCompile(`^(ldmatrix|movmatrix|tanh)\b|^mma\..*\.(m16n8k8|m8n8k(16|32))\b`), 75},
	{regexp.MustCompile(`^(w?mma|match|nanosleep)\b`), 70},
	{regexp.MustCompile(`^dp[24]a\b`), 61},
}

// refuseNewer returns a [*ptx.Error] for the first instruction that the chip lacks.
func (a Arch) refuseNewer(module *ptx.Module) error {
	allowed := map[string]bool{}
	for _, f := range module.Functions {
		for _, in := range f.Body {
			if allowed[in.Opcode] {
				continue
			}
			for _, newer := range newerInstructions {
				if newer.since > a && newer.opcode.MatchString(in.Opcode) {
					return &ptx.Error{Position: in.Position, Message: fmt.Sprintf("%s needs sm_%d or later, but the arch is sm_%d", in.Opcode, newer.since, a)}
				}
			}
			allowed[in.Opcode] = true
		}
	}
	return nil
}

// SharedLimit is the most shared memory that a block can have on the job's chip, NVIDIA's or AMD's.
func SharedLimit(job backend.Job) int {
	switch processor := processorOf(job); {
	case !IsHIP(job):
		return ArchOf(job).Limits().BlockShared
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
