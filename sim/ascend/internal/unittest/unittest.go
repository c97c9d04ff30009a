// Package unittest runs an operator's own GoogleTest files on the simulator, each test as a case.
package unittest

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/base/includes"
	"github.com/owners/owners/internal/cann"
	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/sim/ascend/internal/build"
	"github.com/owners/owners/sim/ascend/internal/cxxfile"
	"github.com/owners/owners/sim/ascend/internal/unittest/python"
	"github.com/owners/owners/sim/ascend/internal/unittest/twin"
	"github.com/owners/owners/sim/internal/backend"
)

// tests is what the suites of one job share.
type tests struct {
	job     backend.Job
	builder *build.Builder
	harness harness
	helpers []string
	graph   *includes.Graph
	// operator holds the C++ files of the kernel and its tests.
	operator            []cxxfile.File
	workDir, scriptsDir string
	env                 []string
}

// Run builds and runs the suites for the job's chip. It writes in the job's Root.
func Run(ctx context.Context, job backend.Job, declared *model.UnitTest) ([]model.Outcome, error) {
	t, err := prepare(ctx, job, declared)
	if err != nil {
		return nil, err
	}
	var outcomes []model.Outcome
	var refused model.Outcome
	for _, suite := range declared.Suites {
		if suite.Arch != job.Arch {
			continue
		}
		cases, err := t.runSuite(ctx, suite)
		if refusal, ok := errors.AsType[*backend.RefusalError](err); ok {
			refused.Findings = append(refused.Findings, refusal.Findings...)
			refused.Missing = append(refused.Missing, refusal.Missing...)
			refused.CompileErrors = append(refused.CompileErrors, refusal.CompileErrors...)
		} else if err != nil {
			return nil, err
		}
		outcomes = append(outcomes, cases...)
	}
	if len(refused.Findings) > 0 {
		if len(outcomes) == 0 {
			return nil, &backend.RefusalError{Findings: refused.Findings, Missing: refused.Missing, CompileErrors: refused.CompileErrors}
		}
		outcomes = append(outcomes, refused)
	}
	return outcomes, nil
}

func prepare(ctx context.Context, job backend.Job, declared *model.UnitTest) (*tests, error) {
	job.IncludeDirs = cann.WithLibraryFolders(job.IncludeDirs)
	t := &tests{job: job, helpers: declared.Helpers, graph: includes.OnDisk(), workDir: filepath.Join(job.Root, declared.WorkDir)}
	var err error
	withoutDefines := job
	withoutDefines.Defines = nil // The preludes hold them.
	if t.builder, err = build.New(ctx, withoutDefines); err != nil {
		return nil, err
	}
	if t.harness, err = prepareHarness(ctx, t.builder); err != nil {
		return nil, err
	}
	if err := twin.TakeDeviceBranches(job.Root); err != nil {
		return nil, err
	}
	if t.operator, err = cxxfile.ReadKernelSide(job.Root, job.Dir); err != nil {
		return nil, err
	}
	helpers, err := cxxfile.Read(job.Root, declared.Helpers...)
	if err != nil {
		return nil, err
	}
	for _, name := range rootVariables(slices.Concat(helpers, t.operator)) {
		t.env = append(t.env, name+"="+job.Root)
	}
	if t.scriptsDir, err = os.MkdirTemp(job.Scratch, "python"); err != nil {
		return nil, err
	}
	return t, errors.Join(python.Install(t.scriptsDir), os.MkdirAll(t.workDir, 0o750))
}

// notRun matches disabled tests, and the failing one that GoogleTest adds for a suite with no parameters.
var notRun = regexp.MustCompile(`(?:^|[./])DISABLED_|^GoogleTestVerification\.`)

func (t *tests) runSuite(ctx context.Context, suite model.Suite) ([]model.Outcome, error) {
	p, err := t.build(ctx, suite)
	if err != nil {
		return nil, err
	}
	listing, err := p.start(ctx, place{file: suite.Tests[0]})
	if err != nil {
		return nil, err
	}
	if !listing.journal.ended {
		return nil, &backend.RefusalError{Findings: listing.simulated.Findings}
	}
	var outcomes []model.Outcome
	for _, test := range listing.journal.tests {
		if notRun.MatchString(test.text) {
			continue
		}
		o, err := p.runTest(ctx, test)
		if err != nil {
			return nil, err
		}
		o.Case, o.File, o.Line = test.text, test.file, test.line
		outcomes = append(outcomes, o)
	}
	if len(outcomes) == 0 {
		return nil, &backend.RefusalError{Findings: []finding.Finding{finding.Untested.At(suite.Tests[0], 0, "the file has no enabled test for "+suite.Arch)}}
	}
	return outcomes, nil
}
