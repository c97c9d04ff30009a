// Package backend is the contract between the runner in package sim and each simulator.
//
// A returned error means that the tool could not do its job. What is wrong with a kernel is a
// finding, inside an outcome or a [RefusalError].
package backend

import (
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/internal/system/cache"
	"github.com/owners/owners/internal/system/proc"
	"github.com/owners/owners/internal/system/toolchain"
)

// Backend runs the kernels of one target. It is safe for concurrent use.
type Backend interface {
	// Compiler returns the compiler that the results depend on, or a [toolchain.MissingError].
	Compiler(ctx context.Context, tools *toolchain.Tools) (toolchain.Compiler, error)
	// SelfTest runs what needs no cases: a whole program, an operator's unit tests, a command or
	// a resource report. A manifest that has none of these gives no outcomes.
	SelfTest(ctx context.Context, job Job) ([]model.Outcome, error)
}

// Launcher is a [Backend] that also runs cases.
type Launcher interface {
	Backend
	// Build compiles the manifest's entry once, for every launch that fits params.
	Build(ctx context.Context, job Job, params []Param) (Kernel, error)
}

// EnvDependent is a [Backend] whose results depend on more of the machine than its compiler.
type EnvDependent interface {
	// EnvFingerprint identifies that part of the machine, for the cache.
	EnvFingerprint(ctx context.Context, tools *toolchain.Tools, m *model.Manifest) string
}

// Kernel is a compiled entry. It is safe for concurrent use and lives as long as Job.Scratch.
type Kernel interface {
	// Launch runs one case. Outputs holds one tensor for each argument marked Output, in order.
	Launch(ctx context.Context, launch Launch) (model.Outcome, error)
}

// Job is one kernel at one revision, for one architecture.
type Job struct {
	// Root is the folder that the manifest's paths start from: a scratch copy of the files that
	// the kernel needs, laid out so that the compiler finds each include where the selection did.
	// For `owners run` it is the user's own tree, and must not be written to.
	Root string
	// Dir is the kernel's folder, relative to Root.
	Dir      string
	Manifest *model.Manifest
	Arch     string
	// Defines and IncludeDirs are complete; use them, not the manifest's. The folders are absolute.
	Defines     map[string]string
	IncludeDirs []string
	// Scratch is an empty folder for this job alone. The runner removes it.
	Scratch string

	Tools *toolchain.Tools
	// Cache keeps what jobs share, such as precompiled headers. The runner caches outcomes.
	Cache *cache.Cache
	// Limits bound one case. PassEnv names the environment variables that kernel code may see.
	Limits  proc.Limits
	PassEnv []string
	// Debug asks for a build that a debugger can read, and for [model.Outcome.Debug].
	Debug bool
	// Console is set for `owners run` alone.
	Console *Console
}

// Console connects a whole program to the user, who starts it from Dir.
type Console struct {
	Dir            string
	Stdin          io.Reader
	Stdout, Stderr io.Writer
}

// RefusalError is the error for a kernel that cannot be run: its findings are `build` or `unsupported`.
type RefusalError struct {
	Findings []finding.Finding
	// Missing names the vendor's calls or instructions that are not simulated.
	Missing []string
	// CompileErrors are as in [model.Outcome].
	CompileErrors []finding.Finding
}

func (r *RefusalError) Error() string {
	return fmt.Sprintf("the kernel cannot be run: %d findings", len(r.Findings))
}

// Outcome is the record of a case that was refused. Its findings are a copy, since cases share a refusal.
func (r *RefusalError) Outcome() model.Outcome {
	return model.Outcome{Findings: slices.Clone(r.Findings), Missing: r.Missing, CompileErrors: r.CompileErrors}
}

// SignatureError says that a case's arguments do not fit the entry. The runner reports it at the
// case's line in the manifest.
type SignatureError struct {
	// Reason reads like "scale takes 4 arguments, but the case gives 5".
	Reason string
}

func (e *SignatureError) Error() string { return e.Reason }
