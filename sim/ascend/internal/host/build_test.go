package host

import (
	"errors"
	"strings"
	"testing"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/cann"
	"github.com/owners/owners/sim/internal/backend"
)

func refusal(t *testing.T, f folder, withOpbase bool) finding.Finding {
	t.Helper()
	_, err := f.build(t, "ascend950", withOpbase)
	refused, ok := errors.AsType[*backend.RefusalError](err)
	if !ok || len(refused.Findings) != 1 {
		t.Fatalf("want one finding, got %#v", err)
	}
	return refused.Findings[0]
}

func TestAGapIsNotBlamedOnTheSource(t *testing.T) {
	const blocks = "context->SetBlockDim("
	for code, want := range map[string]finding.Rule{
		"undeclared = 1;":                         finding.Build,
		"tiling.noSuchField = 1;":                 finding.Build,
		"return ge::GRAPH_FAILD;":                 finding.Build,
		"context->SetTilingKey(1, 2);":            finding.Build,
		"#include \"mistyped.h\"":                 finding.Build,
		"#include \"hccl/hccl.h\"":                finding.Unsupported,
		"#include \"ge_common/types.h\"":          finding.Unsupported,
		"void f(aclrtExceptionInfo *info);":       finding.Unsupported,
		"void f(Mistyped *info);":                 finding.Build,
		"context->GetSomethingNew();":             finding.Unsupported,
		"AscendC::GetCumSumMaxMinTmpSize(cores);": finding.Unsupported,
		"GetCumSumMaxMinTmpSize(cores);":          finding.Unsupported,
	} {
		f := newFolder(t)
		f.edit(t, scaleTiling, blocks, code+" // planted\n"+blocks)
		if found := refusal(t, f, true); found.Rule != want || found.File != scaleTiling || found.Line != f.line(t, scaleTiling, "planted") {
			t.Errorf("%s gives %+v", code, found)
		}
	}
}

func TestAClashWithAHeaderThatWasNotIncludedIsAGap(t *testing.T) {
	f := newFolder(t)
	const include = `#include "../../op_kernel/scale_key.h"`
	f.edit(t, scaleTiling, include, include+"\nusing namespace AscendC;\nconstexpr int BLOCK_CUBE = 16;\nint rows = BLOCK_CUBE;")
	if found := refusal(t, f, true); found.Rule != finding.Unsupported || found.Subject != "BLOCK_CUBE" {
		t.Errorf("got %+v", found)
	}
}

func TestADefinitionThatDoesNotEnd(t *testing.T) {
	f := newFolder(t)
	const definition = scale + "/op_host/scale_def.cpp"
	f.edit(t, definition, "OpAICoreConfig older;", "for (volatile bool spins = true; spins;) {} // planted\nOpAICoreConfig older;")
	if found := refusal(t, f, true); found.Rule != finding.Timeout || found.File != definition || found.Line != f.line(t, definition, "planted") {
		t.Errorf("got %+v", found)
	}
}

func TestMissingOpbaseNamesItsCommand(t *testing.T) {
	if found := refusal(t, newFolder(t), false); found.Rule != finding.Unsupported || !strings.HasSuffix(found.Message, cann.FetchOpbase) {
		t.Errorf("got %+v", found)
	}
}

func TestRevisionsShareWhatDidNotChange(t *testing.T) {
	base := newFolder(t).program(t, "ascend950")
	equal(t, base.executable.path, newFolder(t).program(t, "ascend950").executable.path)

	// A header that only moves lines still changes where findings and coverage point.
	head := newFolder(t)
	head.edit(t, scale+"/op_kernel/scale_key.h", "#pragma once\n", "#pragma once\n\n")
	if head.program(t, "ascend950").executable.path == base.executable.path {
		t.Error("an edited header gave the old program")
	}
}
