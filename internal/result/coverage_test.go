package result_test

import (
	"slices"
	"testing"

	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/internal/result"
)

func TestLinesAreSavedAsRanges(t *testing.T) {
	lines := model.LinesOf(3, 4, 5, 9, 11, 12)
	text, err := result.LineSet(lines).MarshalText()
	var back result.LineSet
	if err != nil || string(text) != "3-5,9,11-12" || back.UnmarshalText(text) != nil || !slices.Equal(model.Lines(back), lines) {
		t.Errorf("saved as %q, read as %v: %v", text, back, err)
	}
	for _, damaged := range []string{"0", "x", "5-3", "4,2", "1-3,3", "1-99999999999", "1-"} {
		if back.UnmarshalText([]byte(damaged)) == nil {
			t.Errorf("%q was read", damaged)
		}
	}
}
