// Package operator runs an Ascend operator as the vendor's runtime would: its host code plans each
// call, and its kernel is built and launched from that plan.
package operator

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/base/includes"
	"github.com/owners/owners/internal/base/memo"
	"github.com/owners/owners/internal/cann"
	"github.com/owners/owners/internal/cann/cases"
	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/internal/system/cache"
	"github.com/owners/owners/sim/ascend/internal/build"
	"github.com/owners/owners/sim/ascend/internal/golden"
	"github.com/owners/owners/sim/ascend/internal/host"
	"github.com/owners/owners/sim/internal/backend"
	"github.com/owners/owners/sim/internal/cxx"
)

// operator implements [backend.Operator].
type operator struct {
	job  backend.Job
	chip model.HostChip
	// program holds the definition alone if the rest does not build, and is nil if that fails too.
	program   *host.Program
	described model.Host
	golden    *golden.Golden

	// builder and source, the kernel's file as it is compiled, are made for the first build.
	prepared memo.Map[string, kernelSource]
	kernels  memo.Map[cache.Key, build.Executable]
}

// Open builds the host code for the job's chip.
func Open(ctx context.Context, job backend.Job, code *model.HostCode) (backend.Operator, error) {
	job.IncludeDirs = cann.WithLibraryFolders(job.IncludeDirs)
	op := &operator{job: job}
	op.chip, _ = code.Chip(job.Arch)
	var err error
	op.program, err = host.Build(ctx, job, code)
	if refusal, ok := errors.AsType[*backend.RefusalError](err); ok {
		failure := refusal.Outcome()
		op.described.Failure = &failure
		// The definition is enough to compile the kernel.
		alone, chip := *code, op.chip
		chip.Sources, chip.Libraries = nil, nil
		alone.Chips = []model.HostChip{chip}
		if op.program, err = host.Build(ctx, job, &alone); errors.As(err, &refusal) {
			return op, nil
		}
	}
	if err != nil {
		return nil, err
	}
	if op.described.Failure == nil {
		op.described.Definition = op.program.Definition()
		op.golden = golden.Open(job, code.Scripts, op.described.Definition)
		err = op.readTables()
	}
	return op, errors.Join(err, op.listKernelFiles())
}

func (op *operator) Host() model.Host { return op.described }

func (op *operator) Close() {
	if op.golden != nil {
		op.golden.Close()
	}
}

func (op *operator) readTables() error {
	listed := &op.described.Tables
	family, _ := cann.ChipOf(op.job.Arch)
	for _, name := range op.chip.Tables {
		data, err := os.ReadFile(filepath.Join(op.job.Root, name))
		if err != nil {
			return err
		}
		calls, problems := cases.ReadTable(name, data, op.described.Definition, family)
		listed.Calls = append(listed.Calls, calls...)
		for _, problem := range problems {
			listed.Notes = append(listed.Notes, problem.String())
		}
	}
	return nil
}

func (op *operator) listKernelFiles() error {
	kernel := op.program.Kernel()
	closure, err := includes.OnDisk().Reach([]string{filepath.Join(op.job.Root, kernel.File)}, includes.Search{Dirs: op.job.IncludeDirs})
	if err != nil {
		return err
	}
	parts := []string{fmt.Sprint(op.chip.AutoSync, closure.Computed != "")}
	for _, file := range closure.Files {
		name, inside := cxx.Relative(op.job.Root, file)
		if !inside {
			continue
		}
		text, err := os.ReadFile(file)
		if err != nil {
			return err
		}
		op.described.KernelFiles = append(op.described.KernelFiles, name)
		// A forwarding header names the staged copy, which differs from run to run.
		parts = append(parts, name, strings.ReplaceAll(string(text), op.job.Root, ""))
	}
	slices.Sort(op.described.KernelFiles)
	if closure.Computed == "" {
		op.described.KernelDigest = cache.NewKey(parts...)
	}
	return nil
}

func (op *operator) Record(ctx context.Context) (model.Listing, error) {
	recording, err := op.program.Record(ctx)
	for _, calls := range [][]model.Call{recording.Calls, recording.Refused} {
		for i := range calls {
			calls[i] = cases.Constants(op.described.Definition, calls[i])
		}
	}
	return model.Listing{Calls: recording.Calls, Refused: recording.Refused, Notes: recording.Notes}, err
}

func (op *operator) Plan(ctx context.Context, calls ...model.Call) ([]model.Plan, error) {
	return summarize(op.program.Plan(ctx, calls...))
}

func (op *operator) Cover(ctx context.Context, calls ...model.Call) ([]model.Plan, error) {
	return summarize(op.program.Cover(ctx, calls...))
}

func summarize(planned []host.Plan, err error) ([]model.Plan, error) {
	plans := make([]model.Plan, len(planned))
	for i, p := range planned {
		plans[i] = model.Plan{Call: p.Call, Findings: p.Findings, Missing: p.Missing, Coverage: p.Coverage}
		if p.Refused != nil {
			refusal := refusalOf(p.Refused)
			plans[i].Refusal = &refusal
		}
		if l := p.Launch; l != nil {
			plans[i].Launch = &model.PlannedLaunch{
				Build: buildKey(l.Kernel), Digest: launchDigest(l, p.Call), TilingKey: l.TilingKey, Blocks: l.Blocks, Workspace: l.Workspace,
			}
		}
	}
	return plans, err
}

func refusalOf(r *host.Refusal) finding.Finding {
	f := finding.Tiling.At(r.File, r.Line, strings.TrimSuffix(fmt.Sprintf("the %s refuses the case: %s", r.Stage, r.Reason), ": "))
	if f.Subject = "refusal"; r.Stage == host.Empty {
		f.Message = "the tiling asks for no blocks"
	}
	return f
}

// launchDigest covers all that the host code decides.
func launchDigest(l *host.Launch, call model.Call) cache.Key {
	parts := []string{string(buildKey(l.Kernel)), string(l.Tiling), cases.Fingerprint(call), fmt.Sprintln(l.TilingKey, l.Blocks, l.KernelType, l.Workspace, l.LocalMemory)}
	for _, arg := range l.Arguments {
		if arg.InitValue != nil {
			parts = append(parts, fmt.Sprint(*arg.InitValue))
		}
		arg.InitValue = nil
		parts = append(parts, fmt.Sprint(arg))
	}
	return cache.NewKey(parts...)
}
