package regression

import (
	"testing"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/gate/search"
	"github.com/owners/owners/internal/model"
)

func TestAGuessedCaseBlocksOnlyForAResultThatTheBaseDecided(t *testing.T) {
	for _, c := range []struct {
		raced bool
		pair  search.Pair
		want  finding.Severity
	}{
		{want: finding.Error},
		{raced: true, want: finding.Warning},
		{pair: search.Pair{Call: model.Call{Pattern: model.NonFinite}}, want: finding.Warning},
		{pair: search.Pair{OtherCores: true}, want: finding.Warning},
		{pair: search.Pair{OtherOrder: true}, want: finding.Warning},
	} {
		changed := finding.ChangedResult.At("k.cpp", 1, "")
		changed.New, changed.Mismatch = true, &finding.Mismatch{}
		run := &model.Run{Outcome: model.Outcome{Finished: true, OrderDependent: c.raced}}
		tried := &trial{base: run, run: run, findings: []finding.Finding{changed}}
		if doubt(tried, c.pair); len(tried.findings) != 1 || tried.findings[0].Severity != c.want {
			t.Errorf("%+v: got %v", c, tried.findings)
		}
	}
}
