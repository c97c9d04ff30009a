package amdgpu

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ianlancetaylor/demangle"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/sim/amdgpu/internal/codeobject"
	"github.com/owners/owners/sim/amdgpu/internal/occupancy"
	"github.com/owners/owners/sim/internal/cxx"
)

// unit is one compiled source file.
type unit struct {
	source  string
	module  codeobject.Module
	kernels []codeobject.Kernel
}

// measure adds each of a unit's kernel functions to out, or says why its figures are refused.
func (c compilation) measure(u unit, out *model.Outcome) {
	for _, k := range u.kernels {
		name := functionName(k.Symbol, u.kernels)
		at := c.userPlace(u.source, u.module.Definition(k.Symbol))
		if slices.ContainsFunc(out.Resources, func(r model.Resources) bool { return r.Function == name }) {
			name += " in " + u.source
		}
		if calls := u.module.Unresolved(k.Symbol); len(calls) > 0 {
			for _, call := range calls {
				c.refuseCall(name, call, c.userPlace(u.source, call.Places...), out)
			}
			continue
		}
		out.Resources = append(out.Resources, model.Resources{
			Function: name, File: at.File, Line: at.Line,
			SGPRs: k.SGPRs, ReservedSGPRs: k.ReservedSGPRs, VGPRs: k.VGPRs, AGPRs: k.AGPRs,
			LDSBytes: k.LDSBytes, ScratchBytes: k.ScratchBytes, SGPRSpills: k.SGPRSpills, VGPRSpills: k.VGPRSpills,
			Occupancy: k.Occupancy, Limit: limitOf(c.target.processor, k),
		})
		if k.DynamicLDS() {
			out.Notes = append(out.Notes, name+" gets more LDS at launch, which its occupancy does not count")
		}
	}
}

func (c compilation) refuseCall(function string, call codeobject.Call, at cxx.Place, out *model.Outcome) {
	callee, why := "a function pointer", "which could lead anywhere"
	if call.Callee != "" {
		callee, why = demangle.Filter(call.Callee, demangle.NoParams), "whose code the compiler does not have"
		// clang turns one printf into several calls.
		if strings.HasPrefix(callee, "__ockl_printf") {
			callee = "printf"
		}
		if !slices.Contains(out.Missing, callee) {
			out.Missing = append(out.Missing, callee)
		}
	}
	f := finding.Unsupported.At(at.File, at.Line,
		fmt.Sprintf("%s has no figures for %s: it calls %s, %s", function, c.job.Arch, callee, why))
	f.Subject = function + " calls " + callee
	if !slices.ContainsFunc(out.Findings, func(other finding.Finding) bool { return other.Subject == f.Subject }) {
		out.Findings = append(out.Findings, f)
	}
}

// functionName leaves out the parameters unless they tell overloads apart, so that a function that
// gains one is still compared with its base.
func functionName(symbol string, all []codeobject.Kernel) string {
	short := demangle.Filter(symbol, demangle.NoParams)
	if slices.ContainsFunc(all, func(k codeobject.Kernel) bool {
		return k.Symbol != symbol && demangle.Filter(k.Symbol, demangle.NoParams) == short
	}) {
		return demangle.Filter(symbol)
	}
	return short
}

// userPlace picks the first place that is in the repository, or else the top of the source file.
func (c compilation) userPlace(source string, places ...cxx.Place) cxx.Place {
	if place, ok := (cxx.Diagnostic{Places: places}).Within(c.job.Root); ok {
		return place
	}
	return cxx.Place{File: source, Line: 1}
}

// limitOf explains the compiler's figure, and does not pretend to where the model gives another.
func limitOf(processor string, k codeobject.Kernel) string {
	target, known := occupancy.Lookup(processor, k.WaveSize)
	if !known {
		return "what limits it on " + processor + " is not modelled"
	}
	usage := occupancy.Usage{SGPRs: k.SGPRs, VGPRs: k.VGPRs, AGPRs: k.AGPRs, LDSBytes: k.LDSBytes, WorkgroupSize: k.WorkgroupSize}
	if waves := target.Waves(usage); waves != k.Occupancy {
		return fmt.Sprintf("set by the compiler or by amdgpu_waves_per_eu; registers and LDS alone give %d waves", waves)
	}
	return target.Limit(usage)
}
