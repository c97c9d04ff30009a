package cann

import (
	"slices"
	"strings"
)

// Chip is a family of chips whose cores behave alike.
type Chip string

// The chips that are simulated. The simulator's runtime knows these names too.
const (
	Ascend950  Chip = "ascend950"
	Ascend910B Chip = "ascend910b"
)

// soc is a chip as the repositories name it.
type soc struct {
	name string
	// aliases are its former name and the compiler's names for it.
	aliases []string
	// family is empty for one that is not simulated.
	family Chip
}

var socs = []soc{
	{"ascend950", []string{"ascend910_95", "dav-3510", "dav-c310", "arch35"}, Ascend950},
	{"ascend910b", []string{"dav-2201", "dav-c220", "arch22"}, Ascend910B},
	{"ascend910_93", nil, Ascend910B},
	{"ascend310p", nil, ""},
	{"ascend310b", nil, ""},
}

// socOf takes any name that starts as a chip's does, such as Ascend910B1 or ascend950pr_9599.
func socOf(part string) soc {
	starts := func(name string) bool { return strings.HasPrefix(strings.ToLower(part), name) }
	for _, s := range socs {
		if starts(s.name) || slices.ContainsFunc(s.aliases, starts) {
			return s
		}
	}
	return soc{}
}

// ChipOf returns the family of an architecture, or false if it is not simulated.
func ChipOf(arch string) (Chip, bool) {
	if arch == "" {
		return Ascend950, true
	}
	family := socOf(arch).family
	return family, family != ""
}

// Defines returns the macros that the vendor's compiler sets for the chip's vector cores.
func (c Chip) Defines() map[string]string {
	if c == Ascend910B {
		return map[string]string{"__NPU_ARCH__": "2201", "__CCE_AICORE__": "220", "__DAV_VEC__": "1", "__DAV_C220_VEC__": "1"}
	}
	return map[string]string{
		"__NPU_ARCH__": "3510", "__CCE_AICORE__": "310", "__DAV_VEC__": "1", "__DAV_C310__": "1", "__DAV_C310_VEC__": "1",
	}
}

// CubeDefines is Defines for the chip's cube cores.
func (c Chip) CubeDefines() map[string]string {
	defines := map[string]string{}
	for name, value := range c.Defines() {
		defines[strings.Replace(name, "_VEC__", "_CUBE__", 1)] = value
	}
	return defines
}

// Figures are what host code can learn of a chip. Sizes are in bytes.
type Figures struct {
	// Part is the member of the family that the figures are for, and ShortName the vendor's name for the family.
	Part, ShortName        string
	NPUArch                int
	CubeCores, VectorCores int
	UB, L1, L2             int
	L0A, L0B, L0C          int
	BiasTable              int
	// LocalReserve is what GetCoreMemSize takes off UB and L1.
	LocalReserve int
	// Register is the width of a vector register, or 0 for a chip that has none.
	Register int
}

// WorkspaceReserve is the part of a launch's workspace that belongs to the vendor's libraries.
const WorkspaceReserve = 16 << 20

// Figures returns those of the family's largest part.
func (c Chip) Figures() Figures {
	if c == Ascend910B {
		return Figures{
			Part: "Ascend910B1", ShortName: "Ascend910B", NPUArch: 2201, CubeCores: 24, VectorCores: 48,
			UB: 192 << 10, L1: 512 << 10, L2: 192 << 20, L0A: 64 << 10, L0B: 64 << 10, L0C: 128 << 10, BiasTable: 1 << 10, LocalReserve: 256,
		}
	}
	return Figures{
		Part: "Ascend950PR_9589", ShortName: "Ascend950", NPUArch: 3510, CubeCores: 32, VectorCores: 64,
		UB: 248 << 10, L1: 512 << 10, L2: 128 << 20, L0A: 64 << 10, L0B: 64 << 10, L0C: 256 << 10, BiasTable: 4 << 10, Register: 256,
	}
}

// SameChip reports whether two names, such as ascend950 and ascend910_95, mean one chip.
func SameChip(a, b string) bool { return socOf(a).name != "" && socOf(a).name == socOf(b).name }

// newestChip is the one with registers. Its sources have names and a folder of their own.
const newestChip = string(Ascend950)

// socName returns the chip that a word of a CMake file names, or "" for any other word.
func socName(word string) string {
	word = strings.ToLower(word)
	if number, ok := strings.CutPrefix(word, "ascend"); !ok || number == "" || number[0] < '0' || number[0] > '9' {
		return ""
	}
	if name := socOf(word).name; name != "" {
		return name
	}
	return word
}

// chipsIn lists the chips that arguments name, also within CMake's lists.
func chipsIn(args []string) []string {
	var chips []string
	for word := range strings.SplitSeq(strings.Join(args, ";"), ";") {
		if chip := socName(word); chip != "" {
			chips = append(chips, chip)
		}
	}
	return chips
}

// archFolder is the subfolder for what belongs to one generation of chips.
func archFolder(chip string) string {
	if chip == newestChip {
		return "arch35"
	}
	return "arch22"
}
