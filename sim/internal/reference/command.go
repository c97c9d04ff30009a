package reference

import (
	"context"
	"errors"
	"os"
	"path/filepath"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/model/tensor"
	"github.com/owners/owners/internal/system/proc"
	"github.com/owners/owners/sim/internal/backend"
)

// command gives a shell command each input as $OWNERS_IN/NAME.npy, and reads $OWNERS_OUT/NAME.npy.
func (o *Oracle) command(ctx context.Context, q question) (tensor.Tensor, error) {
	dir, err := os.MkdirTemp(o.job.Scratch, "exchange")
	if err != nil {
		return tensor.Tensor{}, err
	}
	defer os.RemoveAll(dir)
	in, out := filepath.Join(dir, "in"), filepath.Join(dir, "out")
	errs := []error{os.Mkdir(in, 0o750), os.Mkdir(out, 0o750)}
	for i, arg := range q.launch.Args {
		if o.params[i].Kind != backend.Struct && !arg.Undefined {
			errs = append(errs, os.WriteFile(filepath.Join(in, arg.Name+".npy"), tensor.EncodeNPY(arg.Tensor), 0o600))
		}
	}
	if err := errors.Join(errs...); err != nil {
		return tensor.Tensor{}, err
	}
	child := o.child(dir)
	child.Env = []string{"OWNERS_IN=" + in, "OWNERS_OUT=" + out}
	exit, err := proc.Shell(ctx, q.Command, child)
	if err == nil && !exit.OK() {
		err = o.failedRun(q, "`"+q.Command+"`", exit)
	}
	if err != nil {
		return tensor.Tensor{}, err
	}
	file := q.output.Name + ".npy"
	return o.readNPY(q, filepath.Join(out, file), finding.WrongResult, "$OWNERS_OUT/"+file)
}
