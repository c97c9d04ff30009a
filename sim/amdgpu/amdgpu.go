// Package amdgpu compiles HIP and OpenCL for a real AMD chip, and reports the registers, LDS, spills
// and occupancy of each kernel function. It runs nothing.
package amdgpu

import (
	"context"
	"embed"
	"errors"
	"os"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/internal/system/toolchain"
	"github.com/owners/owners/sim/internal/backend"
	"github.com/owners/owners/sim/internal/cxx"
	"github.com/owners/owners/sim/internal/gpuheaders"
)

//go:embed include
var headers embed.FS

func init() { backend.Register(model.AMDGPU, meter{}) }

type meter struct{}

// Compiler returns clang.
func (meter) Compiler(ctx context.Context, tools *toolchain.Tools) (toolchain.Compiler, error) {
	return tools.Clang(ctx)
}

// SelfTest measures every kernel function of the manifest's sources.
func (b meter) SelfTest(ctx context.Context, job backend.Job) ([]model.Outcome, error) {
	clang, err := b.Compiler(ctx, job.Tools)
	if err != nil {
		return nil, err
	}
	if err := errors.Join(os.CopyFS(job.Scratch, gpuheaders.Files), os.CopyFS(job.Scratch, headers)); err != nil {
		return nil, err
	}
	c := compilation{job, clang, targetOf(job.Arch)}
	out := model.Outcome{Case: "resources", Finished: true}
	for _, source := range job.Manifest.Sources {
		compiled, err := c.compile(ctx, source)
		if failure, ok := errors.AsType[*cxx.CompileError](err); ok {
			refusal := c.explain(failure, source)
			out.Findings, out.Missing = append(out.Findings, refusal.Findings...), append(out.Missing, refusal.Missing...)
			out.CompileErrors, out.Finished = append(out.CompileErrors, refusal.CompileErrors...), false
		} else if err != nil {
			return nil, err
		}
		c.measure(compiled, &out)
	}
	if len(out.Resources)+len(out.Findings) == 0 {
		f := finding.Unsupported.At(job.Manifest.Sources[0], 1, "there is no kernel function to measure for "+job.Arch)
		f.Hint = "a template kernel is compiled only where the file instantiates or launches it"
		out.Findings = append(out.Findings, f)
	}
	out.Finished = out.Finished && len(out.Resources) > 0
	return []model.Outcome{out}, nil
}
