package sim

import (
	"errors"
	"slices"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/internal/system/scratch"
	"github.com/owners/owners/sim/internal/cxx"
)

// checkMachine returns an error if the machine may be why the runs fell short. A test that cannot
// write its data fails at the base too, and that must not excuse the change.
func (k *KernelRunner) checkMachine(runs []*model.Run) error {
	var errs []error
	unfinished := len(runs) == 0 || slices.ContainsFunc(runs, func(run *model.Run) bool { return !run.Finished || run.Provisional })
	if unfinished || slices.ContainsFunc(runs, func(run *model.Run) bool { return len(run.Findings)+len(run.Notes) > 0 }) {
		errs = append(errs, scratch.CheckRoom(k.scratch))
	}
	if unfinished {
		errs = append(errs, k.runner.cache.CheckInUse())
	}
	return errors.Join(errs...)
}

// retryable reports whether another try might end differently: with less load, or once a header has
// been installed.
func retryable(run *model.Run) bool {
	return run.Provisional || timedOut(run) || slices.ContainsFunc(run.Findings, func(f finding.Finding) bool {
		_, lacksHeader := cxx.Diagnostic{Message: f.Message}.MissingHeader()
		return lacksHeader
	})
}

func timedOut(run *model.Run) bool {
	return slices.ContainsFunc(run.Findings, func(f finding.Finding) bool { return f.Rule == finding.Timeout })
}
