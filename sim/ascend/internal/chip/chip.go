// Package chip names the Ascend chips that are simulated.
package chip

import "strings"

// Chip is a family of chips whose vector cores behave alike.
type Chip string

// The chips. The runtime knows these names too.
const (
	Ascend950  Chip = "ascend950"
	Ascend910B Chip = "ascend910b"
)

// prefixes cover part numbers, such as Ascend950PR_9599 and Ascend910B3, and the compiler's own names.
var prefixes = map[Chip][]string{
	Ascend950:  {"ascend950", "ascend910_95", "dav-3510", "dav-c310", "arch35"},
	Ascend910B: {"ascend910b", "ascend910_93", "dav-2201", "dav-c220", "arch22"},
}

// Named returns the family of an architecture, or false if it is not simulated.
func Named(arch string) (Chip, bool) {
	if arch == "" {
		return Ascend950, true
	}
	for chip, names := range prefixes {
		for _, prefix := range names {
			if strings.HasPrefix(strings.ToLower(arch), prefix) {
				return chip, true
			}
		}
	}
	return "", false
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
