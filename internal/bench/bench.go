// Package bench is how the gate drives the simulators: case by case, with each run's whole record.
// A sim.Runner holds a sealed [Runner].
package bench

import (
	"context"
	"io"

	"github.com/owners/owners/internal/bundle"
	"github.com/owners/owners/internal/model"
)

// Runner is safe for concurrent use.
type Runner interface {
	// Open returns a bench, which must be closed, for a kernel that has tests.
	Open(source bundle.Source) (Bench, error)
	// RunProgram builds a program and runs it under the simulator's checks. Nothing is cached.
	RunProgram(ctx context.Context, p Program) (model.Outcome, error)
}

// Bench runs the cases of one kernel at one revision, building it only when the cache has no answer.
// It is safe for concurrent use.
type Bench interface {
	// Run runs one case, which need not be among the manifest's own, and judges its outputs.
	Run(ctx context.Context, arch, family string, c *model.Case) (*model.Run, error)
	// RunAll runs the kernel for each of its architectures, and returns the runs in the manifest's order.
	RunAll(ctx context.Context, wanted Filter) ([]*model.Run, error)
	// Close removes the bench's builds.
	Close() error
}

// Filter picks among a manifest's cases. What a kernel checks by itself always runs.
type Filter func(arch string, spec *model.CaseSpec, c *model.Case) bool

// Program is a whole .cu or .asc program, built where it stands.
type Program struct {
	// Root is the folder that findings are relative to, and Dir the one that the program starts
	// in. Both are absolute.
	Root, Dir string
	// Files and IncludeDirs are absolute, or relative to Dir.
	Files, IncludeDirs []string
	Defines            map[string]string
	// Arch defaults to sm_70 or ascend950.
	Arch           string
	Args           []string
	Stdin          io.Reader
	Stdout, Stderr io.Writer
}
