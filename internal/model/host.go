package model

import "slices"

// HostCode is the part of an Ascend operator that runs on the host and plans its launches, with the
// repository's cases for it. Every path is relative to the repository root.
type HostCode struct {
	// Definition is the operator's _def.cpp.
	Definition string
	// Chips has an element for each simulated chip that the operator serves, the newest first.
	Chips []HostChip
	// IncludeDirs are for host code alone.
	IncludeDirs []string
	// Scripts are the Python files that may hold a golden or make inputs.
	Scripts []string
}

// HostChip is what an operator has for one chip.
type HostChip struct {
	Arch string
	// Sources are the translation units of infershape and tiling, with those of other folders that
	// register a function for this operator.
	Sources []string
	// Libraries are translation units of other folders. One is linked if Sources need its functions.
	Libraries   []string
	TilingTests []string
	// BorrowsTests is set if those were written for other chips.
	BorrowsTests bool
	// Tables are the CSV files that may list the kernel's cases.
	Tables []string
	// Kernels are the operator's kernel sources, the likeliest for this chip first. The definition chooses.
	Kernels []string
	// KernelDefines are the macros that the operator's CMake files give its kernel.
	KernelDefines map[string]string
	// AutoSync says whether the Ascend compiler would insert synchronisation.
	AutoSync bool
}

// Units lists the translation units of every chip, with those of the tiling tests last.
func (h *HostCode) Units() []string {
	units, tests := []string{h.Definition}, []string(nil)
	for _, chip := range h.Chips {
		units, tests = slices.Concat(units, chip.Sources, chip.Libraries), append(tests, chip.TilingTests...)
	}
	return append(units, tests...)
}

// Chip returns what the operator has for an architecture, or false if it does not serve it.
func (h *HostCode) Chip(arch string) (HostChip, bool) {
	for _, chip := range h.Chips {
		if chip.Arch == arch {
			return chip, true
		}
	}
	return HostChip{}, false
}
