// Package ascend runs Ascend C kernels on the host. Their source is compiled against our own headers,
// which compute each instruction's result and write a trace; the checks read that trace as it comes.
package ascend

import (
	"context"

	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/internal/system/toolchain"
	"github.com/owners/owners/sim/ascend/internal/harness"
	"github.com/owners/owners/sim/ascend/internal/operator"
	"github.com/owners/owners/sim/ascend/internal/unittest"
	"github.com/owners/owners/sim/ascend/internal/unittest/python"
	"github.com/owners/owners/sim/internal/backend"
)

func init() {
	backend.Register(model.Ascend, simulator{})
	backend.RegisterLauncher(model.Ascend, simulator{})
}

type simulator struct{}

// Compiler returns the host's C++ compiler.
func (simulator) Compiler(ctx context.Context, tools *toolchain.Tools) (toolchain.Compiler, error) {
	return tools.CXX(ctx)
}

// EnvFingerprint identifies the Python packages that make a unit test's data.
func (simulator) EnvFingerprint(ctx context.Context, tools *toolchain.Tools, m *model.Manifest) string {
	if _, isOperator := m.Kind.(model.Operator); !isOperator {
		return ""
	}
	return python.Packages(ctx, tools)
}

// SelfTest runs a whole program or an operator's unit tests.
func (simulator) SelfTest(ctx context.Context, job backend.Job) ([]model.Outcome, error) {
	switch kind := job.Manifest.Kind.(type) {
	case model.Program:
		return runProgram(ctx, job, kind)
	case model.Operator:
		return unittest.Run(ctx, job, kind.UnitTest)
	}
	return nil, nil
}

// Build compiles the manifest's entry.
func (simulator) Build(ctx context.Context, job backend.Job, params []backend.Param) (backend.Kernel, error) {
	return harness.Build(ctx, job, params)
}

// Open builds an operator's host code.
func (simulator) Open(ctx context.Context, job backend.Job, code *model.HostCode) (backend.Operator, error) {
	return operator.Open(ctx, job, code)
}

// CompileSource compiles a kernel source with guessed macros.
func (simulator) CompileSource(ctx context.Context, job backend.Job, file string) (model.Outcome, error) {
	return operator.CompileSource(ctx, job, file)
}
