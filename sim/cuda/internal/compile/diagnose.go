package compile

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/manifest"
	"github.com/owners/owners/sim/cuda/internal/vendorapi"
	"github.com/owners/owners/sim/internal/backend"
	"github.com/owners/owners/sim/internal/cxx"
)

var (
	// Our headers say so in a static assertion where a declaration alone would compile.
	declaredLack = regexp.MustCompile(`not simulated: ([^"]+)`)
	deviceLaunch = regexp.MustCompile(`reference to __global__ function '.*' in __(device|global)__ function`)
	amdAssembly  = regexp.MustCompile(`invalid (?:in|out)put constraint|unknown register name`)
)

// run runs clang on a unit. Its errors are `unsupported` if the first is about something that we
// lack, since the rest may follow from that, and otherwise `build`.
func (b *Builder) run(ctx context.Context, unit string, args []string) error {
	err := cxx.Run(ctx, b.clang, b.job.Scratch, args...)
	failure, ok := errors.AsType[*cxx.CompileError](err)
	if !ok {
		return err
	}
	if len(failure.Errors) == 0 || b.lacked(failure.Errors[0]).name == "" {
		failure.Errors = slices.DeleteFunc(failure.Errors, func(d cxx.Diagnostic) bool { return b.lacked(d).name != "" })
		return &backend.RefusalError{Findings: b.withoutScratch(failure.Findings(b.job.Root, unit))}
	}
	refusal := &backend.RefusalError{}
	for _, d := range failure.Errors {
		lack := b.lacked(d)
		if lack.name == "" || slices.Contains(refusal.Missing, lack.name) {
			continue
		}
		place, ok := d.Within(b.job.Root)
		if !ok {
			place.File = unit
		}
		found := finding.Unsupported.At(place.File, place.Line, lack.name+" is not simulated")
		if found.Column, found.Subject = place.Column, lack.name; lack.family != "" {
			found.Message += " (" + lack.family + ")"
		}
		refusal.Findings, refusal.Missing = append(refusal.Findings, found), append(refusal.Missing, lack.name)
	}
	return refusal
}

func (b *Builder) withoutScratch(findings []finding.Finding) []finding.Finding {
	for i := range findings {
		findings[i].Message = strings.NewReplacer(b.job.Scratch+"/", "", b.headers+"/", "").Replace(findings[i].Message)
	}
	return findings
}

// lack is something that we do not simulate. Its name is empty for any other error.
type lack struct{ name, family string }

func (b *Builder) lacked(d cxx.Diagnostic) lack {
	if name, ok := d.UnknownName(); ok {
		if family, ok := vendorapi.Lacks(name); ok {
			return lack{name, family}
		}
	}
	if header, ok := d.MissingHeader(); ok && vendorapi.LacksHeader(header) {
		return lack{name: header}
	}
	if match := declaredLack.FindStringSubmatch(d.Message); match != nil {
		return lack{name: match[1]}
	}
	switch {
	case deviceLaunch.MatchString(d.Message):
		return lack{name: "a launch from device code"}
	case b.job.Manifest.Target == manifest.AMDGPU && amdAssembly.MatchString(d.Message):
		return lack{name: "AMD assembly"}
	}
	return lack{}
}

// generate turns IR into PTX. The source has compiled by now, so a failure is a limit of clang's.
func (b *Builder) generate(ctx context.Context, unit, irFile, ptxFile string) error {
	err := cxx.Run(ctx, b.clang, b.job.Scratch, slices.Concat(targetFlags, []string{
		"-x", "ir", "--target=nvptx64-nvidia-cuda", "-march=" + targetGPU, "-nocudalib", "-O0", "-w", "-S", "-o", ptxFile, irFile,
	})...)
	failure, ok := errors.AsType[*cxx.CompileError](err)
	if !ok {
		return err
	}
	found := b.withoutScratch(failure.Findings(b.job.Root, unit))[0]
	return &backend.RefusalError{Findings: []finding.Finding{
		finding.Unsupported.At(found.File, found.Line, fmt.Sprintf("clang cannot turn this source into PTX: %s", found.Message)),
	}}
}
