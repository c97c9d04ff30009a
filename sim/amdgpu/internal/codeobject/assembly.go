// Package codeobject reads what clang says about AMDGPU code: each kernel's resources from the
// assembly, and its place and calls from the IR.
package codeobject

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"
)

// Kernel is one kernel function in the assembly. The tags are the code object's metadata keys.
type Kernel struct {
	Symbol        string     `yaml:".name"`
	SGPRs         int        `yaml:".sgpr_count"`
	LDSBytes      int        `yaml:".group_segment_fixed_size"`
	ScratchBytes  int        `yaml:".private_segment_fixed_size"`
	SGPRSpills    int        `yaml:".sgpr_spill_count"`
	VGPRSpills    int        `yaml:".vgpr_spill_count"`
	WaveSize      int        `yaml:".wavefront_size"`
	WorkgroupSize int        `yaml:".max_flat_workgroup_size"`
	Args          []argument `yaml:".args"`

	// The metadata lacks these, or merges VGPRs with AGPRs.
	VGPRs, AGPRs, ReservedSGPRs, Occupancy int `yaml:"-"`
}

type argument struct {
	Kind string `yaml:".value_kind"`
}

// DynamicLDS reports whether a launch adds to LDSBytes.
func (k Kernel) DynamicLDS() bool {
	return slices.ContainsFunc(k.Args, func(a argument) bool {
		return a.Kind == "dynamic_shared_pointer" || a.Kind == "hidden_dynamic_lds_size"
	})
}

var figureLine = regexp.MustCompile(`^(?:; |\.amdhsa_)(\w+):? (\d+)$`)

// Kernels reads the kernel functions of an assembly file.
func Kernels(assembly string) ([]Kernel, error) {
	code, rest, found := strings.Cut(assembly, "\t.amdgpu_metadata\n")
	if !found {
		return nil, nil
	}
	document, _, _ := strings.Cut(rest, "\t.end_amdgpu_metadata")
	var metadata struct {
		Kernels []Kernel `yaml:"amdhsa.kernels"`
	}
	if err := yaml.Unmarshal([]byte(document), &metadata); err != nil {
		return nil, fmt.Errorf("reading clang's AMDGPU metadata: %w", err)
	}
	figures := figuresOf(code)
	for i := range metadata.Kernels {
		k := &metadata.Kernels[i]
		f := figures[k.Symbol]
		if f["Occupancy"] == 0 {
			return nil, fmt.Errorf("clang's assembly gives no occupancy for %s", k.Symbol)
		}
		k.VGPRs, k.AGPRs, k.Occupancy = f["NumVgprs"], f["NumAgprs"], f["Occupancy"]
		// Where amdgpu_waves_per_eu pads the allocation, next_free_sgpr includes the padding.
		k.ReservedSGPRs = max(cmp.Or(f["NumSGPRsForWavesPerEU"], k.SGPRs)-f["next_free_sgpr"], 0)
	}
	return metadata.Kernels, nil
}

// figuresOf collects the numbers in each kernel's descriptor and in the comment after it.
func figuresOf(code string) map[string]map[string]int {
	kernels := map[string]map[string]int{}
	var current map[string]int
	for line := range strings.Lines(code) {
		line = strings.TrimSpace(line)
		if symbol, ok := strings.CutPrefix(line, ".amdhsa_kernel "); ok {
			current = map[string]int{}
			kernels[strings.Trim(symbol, `"`)] = current
		} else if line == "; Function info:" {
			current = nil
		} else if m := figureLine.FindStringSubmatch(line); m != nil && current != nil {
			current[m[1]] = number(m[2])
		}
	}
	return kernels
}

// number reads digits that a pattern has matched. Anything else is 0, which means unknown.
func number(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}
