package sim

import (
	"fmt"
	"strings"

	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/sim/internal/backend"
	"github.com/owners/owners/sim/internal/cxx"
)

// mostPrinted bounds what the cache keeps of one case's output, in bytes.
const mostPrinted = 64 << 10

// keeps reports whether the builds are kept for debugging.
func (r *Runner) keeps() bool { return r.options.KeepIn != "" }

// addDebug completes what a run keeps for debugging, or else shortens what it printed.
func (k *KernelRunner) addDebug(run *model.Outcome, job backend.Job) {
	if !k.runner.keeps() {
		if half := mostPrinted / 2; len(run.Printed) > mostPrinted {
			run.Printed = fmt.Sprintf("%s\n… %d bytes left out; --keep saves them all\n%s", run.Printed[:half], len(run.Printed)-mostPrinted, run.Printed[len(run.Printed)-half:])
		}
		run.Printed = strings.ToValidUTF8(run.Printed, "\uFFFD")
		return
	}
	d := &run.Debug
	if d.Sources, d.Build = job.Root, k.commands.In(job.Scratch); d.Process != nil {
		d.Build = cxx.Making(d.Process.Args[0], d.Build)
	}
	if d.Outputs == nil {
		d.Outputs = run.Outputs
	}
}
