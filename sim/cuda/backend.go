// Package cuda runs CUDA and portable HIP with no GPU and no toolkit: clang compiles the source to
// PTX against our own headers, and an interpreter runs that under its checks.
package cuda

import (
	"context"

	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/internal/system/toolchain"
	"github.com/owners/owners/sim/internal/backend"
)

func init() {
	backend.Register(model.CUDA, simulator{})
	backend.RegisterLauncher(model.CUDA, simulator{})
	// Portable HIP gives the same results on any chip, so its cases run here too.
	backend.RegisterLauncher(model.AMDGPU, simulator{})
}

type simulator struct{}

// Compiler returns clang.
func (simulator) Compiler(ctx context.Context, tools *toolchain.Tools) (toolchain.Compiler, error) {
	return tools.Clang(ctx)
}

// SelfTest runs the manifest's whole program, if it has one.
func (simulator) SelfTest(ctx context.Context, job backend.Job) ([]model.Outcome, error) {
	if _, isProgram := job.Manifest.Kind.(model.Program); !isProgram {
		return nil, nil
	}
	result, err := runProgram(ctx, job)
	if err != nil {
		return nil, err
	}
	return []model.Outcome{result}, nil
}

// Build compiles the manifest's entry for its cases.
func (simulator) Build(ctx context.Context, job backend.Job, params []backend.Param) (backend.Kernel, error) {
	k := &kernel{job: job, params: params}
	if err := k.build(ctx); err != nil {
		return nil, err
	}
	return k, nil
}
