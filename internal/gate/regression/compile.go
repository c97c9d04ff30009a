package regression

import (
	"context"
	"errors"
	"slices"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/cann"
	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/kernels"
)

// compileSources compiles the kernel sources of an operator that has no definition to say how. Its
// macros and structs are then guessed, so only a source that compiles at the base is blamed for errors.
func (s *tester) compileSources(ctx context.Context) error {
	if s.Base == nil || s.Base.Manifest == nil || len(s.Request.Cases) > 0 {
		return nil
	}
	if edits, err := s.edits(); err != nil || len(edits) == 0 {
		return err
	}
	for _, source := range s.Head.Manifest.Sources {
		tested := slices.ContainsFunc(s.head.runs, func(run *model.Run) bool {
			return len(run.Coverage[source].Built) > 0 || slices.ContainsFunc(run.Findings, func(f finding.Finding) bool { return f.Rule == finding.Build && f.File == source })
		})
		if tested || !slices.Contains(s.Base.Manifest.Sources, s.atBase(source)) {
			continue
		}
		after, err := s.compileSource(ctx, s.Head, source)
		if err != nil {
			return err
		}
		if len(after.Findings) == 0 {
			continue
		}
		before, err := s.compileSource(ctx, s.Base, s.atBase(source))
		if err != nil {
			return err
		}
		for _, f := range after.Findings {
			if f.New = true; f.Rule == finding.Build && len(before.Findings) == 0 {
				s.Findings = append(s.Findings, f)
			}
		}
	}
	return nil
}

func (s *tester) compileSource(ctx context.Context, k *kernels.Kernel, source string) (_ model.Outcome, err error) {
	runner, err := s.Runner.Open(k)
	if err != nil {
		return model.Outcome{}, err
	}
	defer func() { err = errors.Join(err, runner.Close()) }()
	return runner.CompileSource(ctx, string(cann.ChipOfSource(source, k.Manifest.Sources)), source)
}
