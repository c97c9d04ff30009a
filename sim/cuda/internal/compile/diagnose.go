package compile

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/sim/cuda/internal/llvmir"
	"github.com/owners/owners/sim/cuda/internal/vendorapi"
	"github.com/owners/owners/sim/internal/backend"
	"github.com/owners/owners/sim/internal/cxx"
	"github.com/owners/owners/sim/internal/gap"
	"github.com/owners/owners/sim/internal/gpuheaders"
)

var (
	// Our headers say so in a static assertion where a declaration alone would compile.
	declaredLack   = regexp.MustCompile(`not simulated: ([^"]+)`)
	deviceLaunch   = regexp.MustCompile(`reference to __global__ function '.*' in __(device|global)__ function`)
	bareDeclarator = regexp.MustCompile(`^\w+(\[[^]]*\])*\s*[;,]`)
	amdAssembly    = regexp.MustCompile(`invalid (?:in|out)put constraint|unknown register name`)
)

// run runs clang on a unit. If the unit does not compile, the error is a refusal.
func (b *Builder) run(ctx context.Context, unit string, args []string) error {
	err := cxx.Run(ctx, b.clang, b.job.Scratch, args...)
	failure, ok := errors.AsType[*cxx.CompileError](err)
	if !ok {
		return err
	}
	for i, d := range failure.Errors {
		// A finding's place is in the repository, so an error in a library would point only at its #include.
		if len(d.Places) > 0 && d.Places[0].Line > 0 && b.isForeign(d.Places[0].File) {
			failure.Errors[i].Message += fmt.Sprintf(" (at %s:%d)", filepath.Clean(d.Places[0].File), d.Places[0].Line)
		}
	}
	refusal := gap.Explain(failure, b.job.Root, unit, b.findGap)
	b.dropOurFolders(refusal.Findings)
	b.dropOurFolders(refusal.CompileErrors)
	return refusal
}

// isForeign is for a file that is neither the repository's nor ours.
func (b *Builder) isForeign(path string) bool {
	return filepath.IsAbs(path) && !slices.ContainsFunc([]string{b.job.Root, b.job.Scratch, b.headers}, func(dir string) bool {
		_, inside := cxx.Relative(dir, path)
		return inside
	})
}

// dropOurFolders keeps messages the same from run to run.
func (b *Builder) dropOurFolders(findings []finding.Finding) {
	folders := strings.NewReplacer(b.job.Scratch+"/", "", b.headers+"/", "")
	for i := range findings {
		findings[i].Message = folders.Replace(findings[i].Message)
	}
}

// findGap is a [gap.Finder].
func (b *Builder) findGap(d cxx.Diagnostic) (name, message string) {
	const lacks = " is not simulated"
	if name, ok := d.UnknownName(); ok {
		if family, ok := vendorapi.Lacks(name); ok {
			return name, name + lacks + " (" + family + ")"
		}
	}
	// Our headers have only some members of the types that go with such a family.
	if class, ok := d.Class(); ok {
		if family, ok := vendorapi.Lacks(class); ok && strings.HasPrefix(class, "cuda") && class != "cuda" {
			return class, "this use of " + class + lacks + " (" + family + ")"
		}
	}
	if header, ok := d.MissingHeader(); ok {
		if owner, ok := vendorapi.PackageOf(header); ok {
			return header, fmt.Sprintf("%s is a header of %s, which is not installed or not among the include folders", header, owner)
		}
	}
	if name := b.lackedFeature(d); name != "" {
		return name, name + lacks
	}
	return "", ""
}

func (b *Builder) lackedFeature(d cxx.Diagnostic) string {
	if header, ok := d.MissingHeader(); ok && vendorapi.LacksHeader(header) {
		return header
	}
	if match := declaredLack.FindStringSubmatch(d.Message); match != nil {
		return match[1]
	}
	switch {
	case deviceLaunch.MatchString(d.Message):
		return "a launch from device code"
	case strings.HasPrefix(d.Message, "invalid % escape in inline assembly"):
		return "assembly that names a register with % and not %%"
	case strings.HasPrefix(d.Message, "initialization is not supported for __shared__") && b.hasNoInitializer(d.Places[0]):
		return "a __shared__ variable with a constructor"
	case !IsHIP(b.job):
		return ""
	case amdAssembly.MatchString(d.Message):
		return "AMD assembly"
	}
	return gpuheaders.LackedByHIP(d.Message)
}

// hasNoInitializer tells a declaration that nvcc accepts, by skipping the constructor, from one that it refuses too.
func (b *Builder) hasNoInitializer(at cxx.Place) bool {
	name, ok := cxx.Relative(b.job.Root, at.File)
	rest := repositorySources{b, map[string][]string{}}.TextAt(llvmir.Position{File: name, Line: at.Line, Column: at.Column})
	return !ok || bareDeclarator.MatchString(rest)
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
	findings := failure.Findings(b.job.Root, unit)
	b.dropOurFolders(findings)
	found := findings[0]
	return &backend.RefusalError{Findings: []finding.Finding{
		finding.Unsupported.At(found.File, found.Line, fmt.Sprintf("clang cannot turn this source into PTX: %s", found.Message)),
	}}
}
