package build

import (
	"errors"
	"testing"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/internal/system/proc"
	"github.com/owners/owners/sim/internal/backend"
	"github.com/owners/owners/sim/internal/cxx"
)

func TestOnlyTheKernelsOwnMistakeIsABuildError(t *testing.T) {
	b := &Builder{job: backend.Job{Root: "/repo", Manifest: &model.Manifest{Path: "k/kernel.yaml"}}}
	for log, want := range map[string]finding.Rule{
		"/repo/k/k.h:3:1: internal compiler error: in tsubst, at cp/pt.cc:1\nPlease submit a full bug report": finding.Unsupported,
		"/repo/k/k.h:3:10: fatal error: blaze/gemm/block.h: No such file or directory":                        finding.Unsupported,
		"/repo/k/k.h:3:10: fatal error: atvoss/util/dag.h: No such file or directory":                         finding.Unsupported,
		"/repo/k/k.h:3:10: fatal error: blase/gemm/block.h: No such file or directory":                        finding.Build,
	} {
		refusal, _ := errors.AsType[*backend.RefusalError](b.Explain(&cxx.CompileError{Errors: cxx.Parse(log), Exit: proc.Exit{Code: 1, Tail: log}}))
		if len(refusal.Findings) != 1 || refusal.Findings[0].Rule != want {
			t.Errorf("%s\ngot %v, want %s", log, refusal.Findings, want)
		}
	}
}
