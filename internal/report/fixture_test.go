package report_test

import (
	"strings"
	"time"

	"pgregory.net/rapid"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/internal/report"
	"github.com/owners/owners/internal/result"
)

// blockedGate has one of everything that a gate can say.
func blockedGate() *result.Result {
	overflow := finding.Finding{
		Rule: finding.OutOfBounds, Severity: finding.Error, File: "index/gather/gather.h", Line: 41, New: true,
		Team: "index", Kernel: "index/gather", Case: "ragged", Message: "writes bytes 256 to 287 of a 256-byte buffer",
		Source: "\t\tDataCopy(out, in, n);", Count: 3, Hint: "owners test index/gather --case ragged",
		Related: []finding.Location{{File: "index/gather/gather.h", Line: 12, Message: "the buffer comes from here"}},
	}
	again := overflow
	again.Case, again.Message, again.Hint = "tail", "writes bytes 256 to 319 of a 256-byte buffer", "owners test index/gather --case tail"
	stale := finding.Finding{
		Rule: finding.StaleEntry, Severity: finding.Error, File: "classify_rule.yaml", Line: 7, Column: 17, New: true,
		Team: "数学", Subject: "算子/abs", Message: "算子/abs matches no file", Source: "    rel: [加法/a, 算子/abs]", Hint: "remove the entry",
	}
	r := &result.Result{
		Command: "gate",
		Base:    &result.Revision{Name: "origin/main", Commit: strings.Repeat("a1", 20)},
		Head:    &result.Revision{Name: "HEAD", Commit: strings.Repeat("b2", 20), Time: time.Date(2025, 3, 4, 5, 6, 7, 0, time.UTC)},
		Findings: []finding.Finding{
			overflow, again, stale,
			{Rule: finding.StaleEntry, Severity: finding.Error, File: "classify_rule.yaml", Line: 90, Team: "norm", Message: "old/a matches no file", Hint: "owners prune"},
			{Rule: finding.Leak, Severity: finding.Warning, File: "index/gather/gather.h", Line: 9, Team: "index", Kernel: "index/gather", Case: "even", Message: "never freed"},
			{
				Rule: finding.Occupancy, Severity: finding.Error, File: "blas/gemm/k.hip", Line: 3, New: true, Team: "blas", Kernel: "blas/gemm",
				Case: "gfx90a", Message: "gemm falls from 8 to 7 waves", Accepted: "a waiver: faster on the device", Hint: "never shown",
			},
		},
		Fixed: []finding.Finding{{Rule: finding.Race, Severity: finding.Error, File: "blas/gemm/k.hip", Line: 20, Team: "blas", Kernel: "blas/gemm", Case: "gfx90a", Message: "two threads write tile[0]"}},
		Kernels: []result.Kernel{
			{Name: "index/gather", Teams: []string{"index"}, Status: result.Fail, Because: []string{"index/gather/gather.h changed"}, Cases: []result.Case{
				{Name: "even", Status: result.Pass, BaseCounters: map[string]int64{"copies": 2, "bytes": 8}, Counters: map[string]int64{"copies": 3, "bytes": 8}},
				{Name: "ragged", Status: result.Fail, BaseCounters: map[string]int64{"copies": 1}, Counters: map[string]int64{"copies": 64}},
				{Name: "tail", Status: result.Fail, NotCompared: "the base crashed"},
			}},
			{Name: "blas/gemm", Teams: []string{"blas"}, Status: result.Pass, Cases: []result.Case{{
				Name: "gfx90a", Status: result.Pass,
				BaseResources: []model.Resources{{Function: "gemm", Occupancy: 8, SGPRs: 20, VGPRs: 64}, {Function: "copy", Occupancy: 8}},
				Resources:     []model.Resources{{Function: "gemm", Occupancy: 7, SGPRs: 20, VGPRs: 66, Limit: "VGPRs limit it"}, {Function: "copy", Occupancy: 8}},
			}}},
			{Name: "misc/sort", Status: result.Unsupported, Missing: []string{"Sort32"}},
		},
	}
	r.Conclude()
	return r
}

func render(t rapid.TB, format report.Format, r *result.Result) string {
	t.Helper()
	var out strings.Builder
	if err := report.Write(&out, format, r, report.Options{}); err != nil {
		t.Fatal(err)
	}
	return out.String()
}
