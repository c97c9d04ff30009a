package amdgpu

import (
	"fmt"
	"regexp"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/sim/internal/backend"
	"github.com/owners/owners/sim/internal/cxx"
	"github.com/owners/owners/sim/internal/gap"
	"github.com/owners/owners/sim/internal/gpuheaders"
)

var (
	vendorName    = regexp.MustCompile(`^(hip[A-Z_]|HIP_|__[a-z]|(unsafe|safe)?[aA]tomic[A-Z]|(wall_)?clock(64)?$|h2?(exp|log|sqrt|rsqrt|rcp|sin|cos)\d*$)`)
	vendorHeader  = regexp.MustCompile(`^(hip\w*|roc\w+|hsa|thrust|ck|ck_tile|miopen|rccl)(/|\.h)`)
	noOverload    = regexp.MustCompile(`^no matching function for call to '(\w+)'`)
	unknownTarget = regexp.MustCompile(`invalid target ID|unknown target CPU|unsupported HIP gpu architecture`)
	// The code generator's errors, such as too much LDS, start without a place.
	generatorError = regexp.MustCompile(`(?m)^(?:fatal )?error: (?:\S+:\d+:\d+: )?(.*)`)
)

// explain tells a fault in the source, which is `build`, from a gap in our headers or in this clang.
func (c compilation) explain(failure *cxx.CompileError, source string) *backend.RefusalError {
	if unknownTarget.MatchString(failure.Exit.Tail) {
		f := finding.Unsupported.At(c.job.Manifest.Path, 1, fmt.Sprintf("%s does not know the architecture %s", c.clang.Version, c.job.Arch))
		f.Subject, f.Hint = c.job.Arch, "check the name, or set OWNERS_CLANG to a newer clang"
		return &backend.RefusalError{Findings: []finding.Finding{f}}
	}
	if len(failure.Errors) == 0 {
		for _, match := range generatorError.FindAllStringSubmatch(failure.Exit.Tail, -1) {
			failure.Errors = append(failure.Errors, cxx.Diagnostic{Message: match[1]})
		}
	}
	return gap.Explain(failure, c.job.Root, source, c.findGap)
}

// findGap is a [gap.Finder].
func (c compilation) findGap(d cxx.Diagnostic) (name, message string) {
	const lacks = " is not in the headers that owners has for AMDGPU"
	if name, ok := d.MissingHeader(); ok && vendorHeader.MatchString(name) {
		return name, name + lacks
	}
	if name, ok := d.UnknownName(); ok && vendorName.MatchString(name) {
		return name, name + lacks
	}
	if match := noOverload.FindStringSubmatch(d.Message); match != nil && vendorName.MatchString(match[1]) {
		return match[1], "this form of " + match[1] + lacks
	}
	if name := gpuheaders.LackedByHIP(d.Message); name != "" {
		return name, name + lacks
	}
	if len(d.Places) == 0 {
		return "", ""
	}
	if _, ours := cxx.Relative(c.includeDir(), d.Places[0].File); ours {
		return "", "the headers that owners has for AMDGPU do not cover this use: " + d.Message
	}
	return "", ""
}
