package amdgpu

import (
	"fmt"
	"regexp"
	"slices"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/outcome"
	"github.com/owners/owners/sim/internal/cxx"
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
func (c compilation) explain(failure *cxx.CompileError, source string, out *outcome.Outcome) {
	if unknownTarget.MatchString(failure.Exit.Tail) {
		f := finding.Unsupported.At(c.job.Manifest.Path, 1, fmt.Sprintf("%s does not know the architecture %s", c.clang.Version, c.job.Arch))
		f.Subject, f.Hint = c.job.Arch, "check the name, or set OWNERS_CLANG to a newer clang"
		out.Findings = append(out.Findings, f)
		return
	}
	var gaps []finding.Finding
	for _, d := range failure.Errors {
		name, message := c.gap(d)
		if message == "" || slices.ContainsFunc(gaps, func(f finding.Finding) bool { return f.Subject == name }) {
			continue
		}
		at, ok := d.Within(c.job.Root)
		if !ok {
			at = cxx.Place{File: source, Line: 1}
		}
		f := finding.Unsupported.At(at.File, at.Line, message)
		f.Column, f.Subject = at.Column, name
		gaps = append(gaps, f)
		if name != "" {
			out.Missing = append(out.Missing, name)
		}
	}
	// Beside a gap, the other errors may only follow from it.
	if len(gaps) > 0 {
		out.Findings = append(out.Findings, gaps...)
		return
	}
	if len(failure.Errors) == 0 {
		for _, match := range generatorError.FindAllStringSubmatch(failure.Exit.Tail, -1) {
			failure.Errors = append(failure.Errors, cxx.Diagnostic{Message: match[1]})
		}
	}
	out.Findings = append(out.Findings, failure.Findings(c.job.Root, source)...)
}

// gap returns a message if an error is ours, and the name that we lack if that is known.
func (c compilation) gap(d cxx.Diagnostic) (name, message string) {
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
	if _, ours := cxx.Relative(c.includeDir(), d.Places[0].File); ours {
		return "", "the headers that owners has for AMDGPU do not cover this use: " + d.Message
	}
	return "", ""
}
