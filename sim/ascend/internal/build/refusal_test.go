package build

import (
	"errors"
	"slices"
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
		"/repo/k/k.h:3:1: internal compiler error: in tsubst, at cp/pt.cc:1\nPlease submit a full bug report":      finding.Unsupported,
		"/repo/k/k.h:3:10: fatal error: blaze/gemm/block.h: No such file or directory":                             finding.Unsupported,
		"/repo/k/k.h:3:10: fatal error: atvoss/util/dag.h: No such file or directory":                              finding.Unsupported,
		"/repo/k/k.h:3:1: error: 'DataCopyUB2GMImpl' was not declared in this scope":                               finding.Unsupported,
		"/repo/k/k.h:3:1: error: 'DataCopyPaad' is not a member of 'AscendC'":                                      finding.Build,
		"/repo/k/k.h:3:1: error: 'class AscendC::TPipe' has no member named 'InitSpmBuffer'":                       finding.Unsupported,
		"/repo/k/k.h:3:1: error: 'class AscendC::LocalTensor<float>' has no member named 'InitSpmBuffer'":          finding.Build,
		"/repo/k/k.h:3:1: error: 'const struct TCubeTiling' has no member named 'baseM'":                           finding.Unsupported,
		"/repo/k/k.h:3:1: error: 'struct Tiling' has no member named 'Conv2D'":                                     finding.Build,
		"/repo/k/k.h:3:1: error: 'FLOAT8' is not a member of 'AscendC::SaturationMode'":                            finding.Unsupported,
		"/repo/k/k.h:3:1: error: 'FLOAT9' is not a member of 'AscendC::SaturationMode'":                            finding.Build,
		"/repo/k/k.h:3:1: error: operands to '?:' have different types 'float' and 'owners::narrow::Float<kHalf>'": finding.Unsupported,
		"/repo/k/k.h:3:1: error: operands to '?:' have different types 'float' and 'char*'":                        finding.Build,
		"/repo/k/k.h:3:10: fatal error: blase/gemm/block.h: No such file or directory":                             finding.Build,
	} {
		refusal, _ := errors.AsType[*backend.RefusalError](b.Explain(&cxx.CompileError{Errors: cxx.Parse(log), Exit: proc.Exit{Code: 1, Tail: log}}))
		if len(refusal.Findings) != 1 || refusal.Findings[0].Rule != want {
			t.Errorf("%s\ngot %v, want %s", log, refusal.Findings, want)
		}
	}
}

func TestOnlyATestMayStubWhatOurHeadersHave(t *testing.T) {
	b := &Builder{IncludeDir: "/ours", job: backend.Job{Root: "/repo", Manifest: &model.Manifest{Path: "k/kernel.yaml"}}}
	for files, want := range map[[2]string]finding.Rule{
		{"/repo/k/tests/stubs.h", "/ours/simt.h"}: finding.Unsupported,
		{"/repo/k/tests/stubs.h", "/repo/k/k.h"}:  finding.Build,
		{"/repo/k/k.h", "/ours/simt.h"}:           finding.Build,
	} {
		log := files[0] + ":3:1: error: redefinition of 'int f()'\n" + files[1] + ":9:1: note: 'int f()' previously defined here"
		refusal, _ := errors.AsType[*backend.RefusalError](b.Explain(&cxx.CompileError{Errors: cxx.Parse(log)}))
		if refusal.Findings[0].Rule != want {
			t.Errorf("%v: got %v, want %s", files, refusal.Findings, want)
		}
	}
}

func TestOwnErrorsSurviveAGap(t *testing.T) {
	b := &Builder{job: backend.Job{Root: "/repo", Manifest: &model.Manifest{Path: "k/kernel.yaml"}}}
	log := `/repo/k/k.h:3:1: error: 'Conv2D' was not declared in this scope
/repo/k/k.h:9:1: error: 'cuont' was not declared in this scope; did you mean 'count'?
/repo/k/k.h:9:9: error: 'szie' was not declared in this scope`
	refusal, _ := errors.AsType[*backend.RefusalError](b.Explain(&cxx.CompileError{Errors: cxx.Parse(log)}))
	var subjects []string
	for _, f := range refusal.CompileErrors {
		subjects = append(subjects, f.Subject)
	}
	want := []string{"'cuont' was not declared in this scope", "'szie' was not declared in this scope"}
	if !slices.Equal(refusal.Missing, []string{"Conv2D"}) || !slices.Equal(subjects, want) {
		t.Errorf("got missing %q and errors %q", refusal.Missing, subjects)
	}
}

func TestANameThatOurHeadersHaveTooIsNoMistake(t *testing.T) {
	b := &Builder{IncludeDir: "/ours", job: backend.Job{Root: "/repo", Manifest: &model.Manifest{Path: "k/kernel.yaml"}}}
	for other, want := range map[string]finding.Rule{"/ours/constants.h": finding.Unsupported, "/repo/k/other.h": finding.Build} {
		log := "/repo/k/k.h:3:1: error: reference to 'SIZE' is ambiguous\n" + other + ":9:1: note: candidates are: 'const int A::SIZE'"
		refusal, _ := errors.AsType[*backend.RefusalError](b.Explain(&cxx.CompileError{Errors: cxx.Parse(log)}))
		if refusal.Findings[0].Rule != want {
			t.Errorf("%s: got %v, want %s", other, refusal.Findings, want)
		}
	}
}
