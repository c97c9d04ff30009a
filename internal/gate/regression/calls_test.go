package regression

import (
	"testing"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/model"
)

func TestAGuessedCaseBlocksOnlyForAResultThatTheBaseDecided(t *testing.T) {
	for _, c := range []struct {
		raced, nonFinite bool
		want             finding.Severity
	}{{false, false, finding.Error}, {true, false, finding.Warning}, {false, true, finding.Warning}} {
		changed := finding.ChangedResult.At("k.cpp", 1, "")
		changed.New, changed.Mismatch = true, &finding.Mismatch{}
		run := &model.Run{Outcome: model.Outcome{Finished: true, OrderDependent: c.raced}}
		tried := &trial{base: run, run: run, findings: []finding.Finding{changed}}
		if doubt(tried, c.nonFinite); len(tried.findings) != 1 || tried.findings[0].Severity != c.want {
			t.Errorf("%+v: got %v", c, tried.findings)
		}
	}
}
