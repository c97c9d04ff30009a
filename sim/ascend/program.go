package ascend

import (
	"context"
	"path/filepath"
	"slices"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/sim/ascend/internal/build"
	"github.com/owners/owners/sim/ascend/internal/dialect"
	"github.com/owners/owners/sim/ascend/internal/execute"
	"github.com/owners/owners/sim/ascend/internal/host"
	"github.com/owners/owners/sim/internal/backend"
)

// runProgram builds and runs a whole program, which passes by exiting with status 0.
func runProgram(ctx context.Context, job backend.Job, program model.Program) ([]model.Outcome, error) {
	executable, err := buildProgram(ctx, job)
	if err != nil {
		return nil, err
	}
	options := execute.Options{Args: program.Args, Dir: filepath.Join(job.Root, job.Dir), AutoSync: job.Manifest.AutoSync}
	if console := job.Console; console != nil {
		options.Dir, options.Stdin, options.Stdout, options.Stderr = console.Dir, console.Stdin, console.Stdout, console.Stderr
	}
	result, exit, err := execute.Run(ctx, job, executable, options)
	if err != nil {
		return nil, err
	}
	result.Case = "program"
	// A run that was cut short has its own finding, and the failing exit only follows from that.
	if result.Finished && !exit.OK() {
		failed := finding.WrongResult.At(job.Manifest.Sources[0], 0, "the program "+exit.String())
		if job.Console == nil {
			failed.Detail = exit.Tail
		}
		result.Findings = append(result.Findings, failed)
	}
	return []model.Outcome{result}, nil
}

func buildProgram(ctx context.Context, job backend.Job) (build.Executable, error) {
	builder, err := build.New(ctx, job)
	if err != nil {
		return build.Executable{}, err
	}
	sources := slices.Clone(job.Manifest.Sources)
	for i, name := range sources {
		sources[i] = filepath.Join(job.Root, name)
	}
	hostFlags, hostObjects, err := host.ForProgram(ctx, job, sources)
	if err != nil {
		return build.Executable{}, err
	}
	if sources, err = dialect.Translate(sources, job.IncludeDirs, job.Scratch); err != nil {
		return build.Executable{}, err
	}
	units := make([]build.Unit, len(sources))
	for i, source := range sources {
		units[i] = build.Unit{Source: source, Flags: slices.Clone(hostFlags)}
		// The vendor's compiler knows the language without any header, but leaves host sources alone.
		if filepath.Ext(source) == ".asc" {
			units[i].Flags = append(units[i].Flags, "-DOWNERS_ASC_FILE", "-include", filepath.Join(builder.IncludeDir, "kernel_operator.h"))
		}
	}
	executable, err := builder.Program(ctx, units, hostObjects...)
	return executable, builder.Explain(err)
}
