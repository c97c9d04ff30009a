package unittest

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"syscall"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/internal/system/proc"
	"github.com/owners/owners/sim/ascend/internal/build"
	"github.com/owners/owners/sim/ascend/internal/execute"
	"github.com/owners/owners/sim/ascend/internal/unittest/python"
	"github.com/owners/owners/sim/internal/backend"
	"github.com/owners/owners/sim/internal/cxx"
)

func (p *program) runTest(ctx context.Context, test place) (model.Outcome, error) {
	first, err := p.start(ctx, test)
	if err == nil && first.journal.wantedKey != anyKey {
		if err = p.choose(ctx, first.journal.wantedKey); err == nil {
			first, err = p.start(ctx, test)
		}
	}
	if refusal, ok := errors.AsType[*backend.RefusalError](err); ok {
		return refusal.Outcome(), nil
	} else if err != nil {
		return model.Outcome{}, err
	}
	if first.journal.wantedKey != anyKey {
		refused := first.at(finding.Unsupported, test, "the test launches with several tiling keys, but the kernel chooses by #if")
		return model.Outcome{Findings: []finding.Finding{refused}, Missing: []string{build.KeyInPreprocessor}}, nil
	}
	return p.confirmed(ctx, first)
}

// start runs one test, and gathers what it left. A test with no name lists them all.
func (p *program) start(ctx context.Context, test place, env ...string) (attempt, error) {
	var args []string
	if test.text != "" {
		args = []string{"--gtest_filter=" + test.text}
	}
	journalFile, scriptLog := filepath.Join(p.dir, "journal"), filepath.Join(p.dir, "scripts")
	if err := errors.Join(os.WriteFile(journalFile, nil, 0o600), os.WriteFile(scriptLog, nil, 0o600)); err != nil {
		return attempt{}, err
	}
	env = slices.Concat(env, p.env, python.Environment(ctx, p.job.Tools, p.scriptsDir, scriptLog), []string{"OWNERS_JOURNAL=" + journalFile})
	if p.job.Debug {
		env = append(env, "OWNERS_KEEP_INPUTS=1")
	}
	if p.key != anyKey {
		env = append(env, "OWNERS_ONLY_KEY="+p.key)
	}
	simulated, exit, err := execute.Run(ctx, p.job, p.byKey[p.key], execute.Options{Args: args, Dir: p.workDir, Env: env, AutoSync: p.suite.AutoSync})
	if err != nil {
		return attempt{}, err
	}
	entries, journalErr := os.ReadFile(journalFile)
	log, logErr := os.ReadFile(scriptLog)
	a := attempt{test: test, simulated: simulated, journal: parseJournal(entries), scripts: python.ParseLog(string(log))}
	for _, script := range a.scripts {
		// A shell gives 128 more than the signal that ended its child.
		if err := proc.KilledBy("python3", syscall.Signal(script.Status-128)); err != nil {
			return attempt{}, err
		}
	}
	j := &a.journal
	for _, places := range [][]place{j.tests, j.launches, j.failures, j.skips} {
		for i := range places {
			places[i].file, _ = cxx.Relative(p.job.Root, places[i].file) // Left empty outside the repository.
		}
	}
	if !j.ended && !j.abandoned && !slices.ContainsFunc(simulated.Findings, isError) {
		left := a.at(finding.Crash, test, "the test program "+exit.String()+" before the test's end")
		left.Detail = exit.Tail
		a.simulated.Findings = append(a.simulated.Findings, left)
	}
	return a, errors.Join(journalErr, logErr)
}
