package backend

import (
	"context"

	"github.com/owners/owners/internal/model"
)

// Planner is a [Backend] for operators whose own host code plans each launch.
type Planner interface {
	Backend
	// Open builds the host code. Code that does not build gives an Operator that says so.
	Open(ctx context.Context, job Job, code *model.HostCode) (Operator, error)
	// CompileSource compiles one kernel source of an operator that has no host code.
	CompileSource(ctx context.Context, job Job, file string) (model.Outcome, error)
}

// Operator is one operator at one revision, for one chip. It is safe for concurrent use.
type Operator interface {
	Host() model.Host
	// Record returns the calls that the operator's tiling tests make.
	Record(ctx context.Context) (model.Listing, error)
	Plan(ctx context.Context, calls ...model.Call) ([]model.Plan, error)
	// Cover plans too, and gives each plan its coverage.
	Cover(ctx context.Context, calls ...model.Call) ([]model.Plan, error)
	// Run plans a call, launches the kernel, and judges the outputs by the golden if there is one.
	Run(ctx context.Context, call model.Call) (model.CallRun, error)
	// Compile builds the kernel for its first dtypes. The outcome has no findings if that works.
	Compile(ctx context.Context) (model.Outcome, error)
	Close()
}
