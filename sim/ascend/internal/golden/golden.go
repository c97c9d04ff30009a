// Package golden runs the Python that an operator keeps beside its tests: the golden, which computes
// the expected outputs, and the input script, which makes valid inputs.
package golden

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/internal/model/tensor"
	"github.com/owners/owners/sim/internal/backend"
)

// ErrNone says that the operator has no golden for its kernel.
var ErrNone = errors.New("the operator has no golden")

// SkipError says why a script gave no answer for a call. It is no fault of the kernel.
type SkipError struct {
	// File is relative to the repository root. Line is zero if no line is to blame.
	File   string
	Line   int
	Reason string
	// Missing names the Python package that is not installed, if that is the cause.
	Missing string
	// Retryable is set if the script hit a limit or died, which may not happen the next time.
	Retryable bool `json:"-"`
}

func (e *SkipError) Error() string {
	if e.Line == 0 {
		return e.File + ": " + e.Reason
	}
	return fmt.Sprintf("%s:%d: %s", e.File, e.Line, e.Reason)
}

// Golden runs the scripts of one operator at one revision. It is safe for concurrent use.
type Golden struct {
	job   backend.Job
	files []string
	def   model.Definition

	mu     sync.Mutex
	worker *worker
	// scripts has what the files register. loadErr is why they cannot be loaded at all.
	scripts map[kind]script
	loadErr error
}

// kind is what a script is for.
type kind string

const (
	goldenKind kind = "golden"
	inputKind  kind = "input"
)

// script is a function that a file registers, or why that file could not be imported.
type script struct {
	File string
	Skip *SkipError
}

// Open takes the operator's Python files, relative to the job's root. Python starts at the first call.
func Open(job backend.Job, files []string, def model.Definition) *Golden {
	return &Golden{job: job, files: slices.Sorted(slices.Values(files)), def: def}
}

// Close ends the Python process.
func (g *Golden) Close() {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.worker != nil {
		g.worker.stop()
		g.worker = nil
	}
}

// Inputs returns what the input script makes of the seeded inputs, and whether it made all of them.
// Values that the call gives stay, since the launch was planned with them. With no script, or with a
// [SkipError], it returns the seeded inputs.
func (g *Golden) Inputs(ctx context.Context, call model.Call, seeded [][]tensor.Tensor) (inputs [][]tensor.Tensor, scripted bool, err error) {
	if slices.Contains([]model.Pattern{model.Gaps, model.Extremes, model.Zeros, model.Ones}, call.Pattern) {
		return seeded, false, nil // The call is there to try other indices than the script's.
	}
	answer, file, err := g.ask(ctx, inputKind, call, seeded)
	if errors.Is(err, ErrNone) {
		return seeded, false, nil
	}
	if err != nil {
		return seeded, false, err
	}
	if inputs, err = distribute(answer.Arrays, call.Inputs); err != nil {
		return seeded, false, &SkipError{File: file, Reason: "the input script " + err.Error()}
	}
	scripted = true
	for port, operand := range call.Inputs {
		for place, spec := range operand.Tensors {
			made, given := &inputs[port][place], seeded[port][place]
			if len(spec.Values) > 0 && made.Data != nil && !bytes.Equal(made.Data, given.Data) {
				scripted = scripted && !spec.Guessed
			}
			if made.Name = given.Name; made.Data == nil || len(spec.Values) > 0 {
				*made = given
			}
		}
	}
	return inputs, scripted, nil
}

// Expected returns the golden's outputs, by port and then by place in a list. The error is [ErrNone],
// a [SkipError], or a failure of the machine.
func (g *Golden) Expected(ctx context.Context, call model.Call, inputs [][]tensor.Tensor) ([][]Output, error) {
	answer, file, err := g.ask(ctx, goldenKind, call, inputs)
	if err != nil {
		return nil, err
	}
	// A golden may leave out the last outputs, which often only serve a gradient.
	isList := func(port model.Port) bool { return port.List }
	isAbsent := func(operand model.Operand) bool { return len(operand.Tensors) == 0 }
	if left := len(call.Outputs) - len(answer.Arrays); left > 0 && !slices.ContainsFunc(g.def.Outputs, isList) && !slices.ContainsFunc(call.Outputs, isAbsent) {
		answer.Arrays = append(answer.Arrays, make([]*array, left)...)
	}
	tensors, err := distribute(answer.Arrays, call.Outputs)
	if err != nil {
		return nil, &SkipError{File: file, Reason: "the golden " + err.Error()}
	}
	outputs, judged := make([][]Output, len(tensors)), false
	for port, operand := range call.Outputs {
		for place, spec := range operand.Tensors {
			output := newOutput(tensors[port][place], spec, answer.Standards[spec.DType])
			output.File = file
			outputs[port], judged = append(outputs[port], output), judged || output.Judged
		}
	}
	if !judged {
		return nil, &SkipError{File: file, Reason: "the golden and its tolerances judge no output of this case"}
	}
	return outputs, nil
}

// ask runs one script on one call, and also returns the script's file.
func (g *Golden) ask(ctx context.Context, which kind, call model.Call, inputs [][]tensor.Tensor) (response, string, error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if _, ok := g.scripts[which]; len(g.files) == 0 || g.scripts != nil && !ok {
		return response{}, "", ErrNone
	}
	if err := g.load(ctx); err != nil {
		return response{}, "", err
	}
	found, ok := g.scripts[which]
	switch {
	case !ok:
		return response{}, "", ErrNone
	case found.Skip != nil:
		return response{}, "", found.Skip
	}
	answer, err := g.exchange(ctx, found.File, newRequest(which, g.def, g.job.Arch, call, inputs))
	return answer, found.File, err
}

// load starts a worker unless there is one. A file that hangs on import does so only once.
func (g *Golden) load(ctx context.Context) (err error) {
	if g.worker != nil || g.loadErr != nil {
		return g.loadErr
	}
	g.worker, err = startWorker(ctx, g.job, g.files[0])
	scripts := map[kind]script{}
	for _, file := range g.files {
		var answer response
		if err == nil {
			answer, err = g.exchange(ctx, file, request{Load: file, Operator: g.def.Type})
		}
		for which, found := range answer.Scripts {
			if earlier, ok := scripts[which]; !ok || earlier.Skip != nil && found.Skip == nil {
				scripts[which] = found
			}
		}
	}
	if _, ok := errors.AsType[*SkipError](err); ok {
		g.loadErr = err
	}
	if err == nil {
		g.scripts = scripts
	}
	return err
}

// exchange drops a worker that has ended, so that the next call starts another.
func (g *Golden) exchange(ctx context.Context, file string, question request) (response, error) {
	answer, err := g.worker.exchange(ctx, file, question)
	if err != nil {
		g.worker = nil
		return response{}, err
	}
	if answer.Skip != nil {
		return response{}, answer.Skip
	}
	return answer, nil
}
