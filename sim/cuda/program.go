package cuda

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/internal/system/proc"
	"github.com/owners/owners/sim/cuda/internal/compile"
	"github.com/owners/owners/sim/cuda/internal/host"
	"github.com/owners/owners/sim/internal/backend"
)

const programCase = "program"

func runProgram(ctx context.Context, job backend.Job) (model.Outcome, error) {
	builder, err := compile.New(ctx, job)
	if err != nil {
		return model.Outcome{}, err
	}
	built, err := builder.Program(ctx)
	if err != nil {
		return model.Outcome{}, err
	}
	return runExecutable(ctx, job, built)
}

func runExecutable(ctx context.Context, job backend.Job, built *compile.Executable) (model.Outcome, error) {
	records, err := os.MkdirTemp(job.Scratch, "run")
	if err != nil {
		return model.Outcome{}, err
	}
	record := filepath.Join(records, "coverage")
	requests, childRequests, err := os.Pipe()
	if err != nil {
		return model.Outcome{}, err
	}
	childReplies, replies, err := os.Pipe()
	if err != nil {
		return model.Outcome{}, errors.Join(err, requests.Close(), childRequests.Close())
	}
	command := proc.Command{
		Args: append([]string{built.Path}, job.Manifest.Kind.(model.Program).Args...), Dir: filepath.Join(job.Root, job.Dir),
		Home: job.Scratch, Env: built.Probes.Env(record), PassEnv: job.PassEnv, Limits: job.Limits, Files: []*os.File{childRequests, childReplies},
	}
	var printed strings.Builder
	command.Stdout, command.Stderr = &printed, &printed
	if console := job.Console; console != nil {
		command.Dir, command.Stdin, command.Stdout, command.Stderr = console.Dir, console.Stdin, console.Stdout, console.Stderr
	}

	// A kernel stops when its program does, and a program when it finds the pipes closed.
	serving, stop := context.WithCancel(ctx)
	var (
		server errgroup.Group
		report *host.Report
	)
	server.Go(func() (err error) {
		defer requests.Close()
		defer replies.Close()
		report, err = host.Serve(serving, requests, replies, built, compile.ArchOf(job), job.Limits.Memory)
		return err
	})
	exit, err := proc.Run(ctx, command)
	stop()
	if err := errors.Join(err, server.Wait()); err != nil {
		return model.Outcome{}, err
	}
	result := judgeProgram(job, exit, report)
	result.Printed = printed.String()
	onHost, err := built.Probes.Read(record)
	result.Coverage = programCoverage(built.Modules, report, onHost)
	return result, err
}

// programCoverage lets the device decide for each line that has device code. The host runs such a
// line only as a kernel's stub, or as its own copy of a function.
func programCoverage(modules []*compile.Module, report *host.Report, onHost model.Coverage) model.Coverage {
	passed := make([][]int, len(modules))
	for i, marks := range report.Marks {
		passed[i] = slices.Collect(maps.Keys(marks))
	}
	onDevice := compile.Coverage(modules, passed)
	for name, file := range onHost {
		file.Executed, file.Partial = file.Executed.Without(onDevice[name].Compiled), file.Partial.Without(onDevice[name].Compiled)
		onHost[name] = file
	}
	return onDevice.Merge(onHost)
}

func judgeProgram(job backend.Job, exit proc.Exit, report *host.Report) model.Outcome {
	result := model.Outcome{
		Case: programCase, Findings: report.Findings.List(), Missing: report.Missing, Notes: report.Notes,
		Counters: report.Counters.ByName(), Finished: !report.Abandoned && exit.Signal == "" && exit.Exceeded == "",
	}
	main := job.Manifest.Sources[0]
	ending := finding.WrongResult.At(main, 0, "the program "+exit.String())
	switch {
	case exit.OK() && report.Launches == 0:
		result.Notes = append(result.Notes, "the program ran no kernel")
		return result
	case exit.OK(), report.Abandoned:
		return result
	case exit.Exceeded == proc.TimeLimit && report.Running != nil:
		ending = *report.Running
		ending.Message = fmt.Sprintf("%s is still running when the program's time limit of %s is up", ending.Subject, job.Limits.Time)
	case exit.Exceeded == proc.TimeLimit:
		ending = finding.Timeout.At(main, 0, fmt.Sprintf("%s of %s", ending.Message, job.Limits.Time))
	case !result.Finished:
		ending = finding.Crash.At(main, 0, ending.Message)
	}
	if job.Console == nil {
		ending.Detail = exit.Tail
	}
	result.Findings = append(result.Findings, ending)
	return result
}
