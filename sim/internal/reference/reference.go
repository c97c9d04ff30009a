// Package reference computes what a case's outputs should be, from the `expect` in its manifest.
package reference

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/base/memo"
	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/internal/model/tensor"
	"github.com/owners/owners/internal/system/proc"
	"github.com/owners/owners/sim/internal/backend"
)

// Oracle answers for the cases of one build of a kernel. It is safe for concurrent use.
type Oracle struct {
	job    backend.Job
	params []backend.Param
	// programs holds the path of each compiled harness, by its source.
	programs memo.Map[string, string]
}

// New returns the oracle for launches that fit params.
func New(job backend.Job, params []backend.Param) *Oracle { return &Oracle{job: job, params: params} }

// NoAnswerError is the error for a reference that gave no answer, through a fault of its own.
type NoAnswerError struct{ Finding finding.Finding }

func (f *NoAnswerError) Error() string { return f.Finding.Message }

// question asks for one output of one launch.
type question struct {
	*model.Expect
	launch backend.Launch
	output tensor.Tensor
}

// Expected returns what the launch should leave in an output, and names where that comes from.
func (o *Oracle) Expected(ctx context.Context, expect *model.Expect, launch backend.Launch, output tensor.Tensor) (want tensor.Tensor, source string, err error) {
	q := question{expect, launch, output}
	switch expect.Judge {
	case model.ByValues:
		source = "the expected values"
		want = tensor.Unwritten(output.Name, output.DType, []int{len(expect.Values)}).Fill(func(i int) tensor.Number { return expect.Values[i] })
	case model.ByFile:
		source = path.Base(expect.File)
		want, err = o.readNPY(q, filepath.Join(o.job.Root, expect.File), finding.Syntax, expect.File)
	case model.ByFunction:
		source = "the result of " + path.Base(expect.File)
		want, err = o.call(ctx, q)
	case model.ByCommand:
		source = "the result of `" + expect.Command + "`"
		want, err = o.command(ctx, q)
	case model.ByBase:
		err = fmt.Errorf("output %s has no reference", output.Name)
	}
	if err == nil && want.Len() != output.Len() {
		err = o.fail(q, finding.Syntax, "", "%s has %d elements, but %s has %d", source, want.Len(), output.Name, output.Len())
	}
	return want, source, err
}

func (o *Oracle) fail(q question, rule finding.Rule, detail, format string, args ...any) error {
	f := rule.At(o.job.Manifest.Path, q.Line, fmt.Sprintf(format, args...))
	f.Subject, f.Detail = "the reference of "+q.output.Name, detail
	return &NoAnswerError{f}
}

func (o *Oracle) readNPY(q question, file string, rule finding.Rule, shown string) (tensor.Tensor, error) {
	data, err := os.ReadFile(file)
	if errors.Is(err, fs.ErrNotExist) {
		return tensor.Tensor{}, o.fail(q, rule, "", "%s was not written", shown)
	} else if err != nil {
		return tensor.Tensor{}, err
	}
	want, err := tensor.DecodeNPY(data)
	if err == nil {
		want, err = want.Convert(q.output.DType)
	}
	if err != nil {
		return want, o.fail(q, rule, "", "cannot use %s: %v", shown, err)
	}
	return want, nil
}

// child returns how a reference runs: in the kernel's folder, under the limits of a case.
func (o *Oracle) child(home string) proc.Command {
	return proc.Command{Dir: filepath.Join(o.job.Root, o.job.Dir), Home: home, PassEnv: o.job.PassEnv, Limits: o.job.Limits}
}

func (o *Oracle) failedRun(q question, name string, exit proc.Exit) error {
	return o.fail(q, finding.WrongResult, exit.Tail, "%s was not judged: %s %s", q.output.Name, name, exit)
}
