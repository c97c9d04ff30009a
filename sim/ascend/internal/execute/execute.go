// Package execute runs a simulated program and judges its trace while it runs.
package execute

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/internal/system/proc"
	"github.com/owners/owners/sim/ascend/internal/build"
	"github.com/owners/owners/sim/ascend/internal/check"
	"github.com/owners/owners/sim/ascend/internal/trace"
	"github.com/owners/owners/sim/internal/backend"
)

// Options say how to start the program.
type Options struct {
	Args []string
	// Dir is the job's scratch folder if it is empty. Env holds NAME=VALUE pairs.
	Dir string
	Env []string
	// AutoSync says whether the vendor's compiler would have added synchronisation.
	AutoSync bool
	// Meter, if set, counts the instructions and stops a run that has too many.
	Meter *Meter

	Stdin          io.Reader
	Stdout, Stderr io.Writer
	// Files become descriptors 4 and up, and are closed as [proc.Command] says.
	Files []*os.File
}

// Meter bounds a run by its work and not by time, so that it ends alike on every machine.
type Meter struct{ Limit, Count int64 }

// Exceeded reports whether the run was stopped.
func (m *Meter) Exceeded() bool { return m != nil && m.Count > m.Limit }

// before passes events on to listen until the limit, and then calls stop.
func (m *Meter) before(listen func(trace.Event), stop func()) func(trace.Event) {
	if m == nil {
		return listen
	}
	return func(event trace.Event) {
		if _, counts := event.(*trace.Instruction); counts && !m.Exceeded() {
			m.Count++
		}
		if m.Exceeded() {
			stop()
		} else {
			listen(event)
		}
	}
}

// Run runs the program within the job's limits. The outcome has the coverage, and the findings, counters,
// missing names and notes of all its launches. It is finished if they all were and the program ended by
// itself; what a failing exit status then means is for the caller to say.
func Run(ctx context.Context, job backend.Job, program build.Executable, options Options) (model.Outcome, proc.Exit, error) {
	recordDir, err := os.MkdirTemp(job.Scratch, "coverage")
	if err != nil {
		return model.Outcome{}, proc.Exit{}, err
	}
	defer os.RemoveAll(recordDir)
	record := filepath.Join(recordDir, "record")
	traceIn, traceOut, err := os.Pipe()
	if err != nil {
		return model.Outcome{}, proc.Exit{}, err
	}
	defer traceIn.Close()
	checker := check.New(check.Config{
		Chip: program.Chip, AutoSync: options.AutoSync, Root: job.Root, Fallback: job.Manifest.Path,
		Lines: func(stack []int64) []trace.Label { return sourceLines(program.Path, stack) },
	})
	metered, stop := context.WithCancel(ctx)
	defer stop()
	judged := make(chan error, 1)
	go func() {
		err := trace.Stream(traceIn, options.Meter.before(checker.Listen, stop))
		// Closing ends a program whose trace nobody reads any more.
		judged <- errors.Join(err, traceIn.Close())
	}()

	env := program.Probes.Env(record)
	if limit := job.Limits.Time; limit > 0 {
		env = append(env, fmt.Sprintf("OWNERS_TIME_LIMIT_MS=%d", (limit-limit/10).Milliseconds()))
	}
	command := proc.Command{
		Args: append([]string{program.Path}, options.Args...), Dir: cmp.Or(options.Dir, job.Scratch), Home: job.Scratch,
		PassEnv: job.PassEnv, Env: slices.Concat(env, []string{"OWNERS_CHIP=" + string(program.Chip)}, program.Env, options.Env), Limits: job.Limits,
		Stdin: options.Stdin, Stdout: options.Stdout, Stderr: options.Stderr,
		Files: append([]*os.File{traceOut}, options.Files...),
	}
	observed, err := observe(job, &command, env)
	if err != nil {
		return model.Outcome{}, proc.Exit{}, errors.Join(err, traceOut.Close())
	}
	exit, err := proc.Run(metered, command)
	if err != nil && (ctx.Err() != nil || metered.Err() == nil) {
		return model.Outcome{}, exit, err
	}

	tail := strings.NewReplacer(job.Root+string(os.PathSeparator), "", job.Scratch, "").Replace(exit.Tail)
	switch err := <-judged; {
	case options.Meter.Exceeded():
		checker.Stopped(finding.Timeout, fmt.Sprintf("the run does not end within %d instructions", options.Meter.Limit), "")
		return observed.addTo(checker.Outcome()), exit, nil
	case errors.Is(err, trace.ErrCorrupt):
		checker.Stopped(finding.Crash, "the program overwrote the simulator's own memory", tail)
	case err != nil:
		return model.Outcome{}, exit, fmt.Errorf("reading the simulator's trace: %w", err)
	case exit.Exceeded == proc.TimeLimit:
		checker.Stopped(finding.Timeout, fmt.Sprintf("the run does not end within %s", job.Limits.Time), tail)
	case exit.Exceeded != "" || exit.Signal != "" || checker.InLaunch():
		checker.Stopped(finding.Crash, "the run "+exit.String(), tail)
	}
	outcome := observed.addTo(checker.Outcome())
	outcome.Coverage, err = program.Probes.Read(record)
	return outcome, exit, err
}
