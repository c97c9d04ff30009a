package gate

import (
	"testing"

	"github.com/owners/owners/finding"
)

func TestATrailerCanNameAnyFolder(t *testing.T) {
	for text, want := range map[string]string{
		"norm/rms/ changed-result: the cost is lower": "norm/rms",
		"my op changed-result why":                    "my op",
		`my\ op changed-result`:                       "my op",
		`"low cost op" changed-result why`:            "low cost op",
		"cost changed-result why":                     "cost",
	} {
		if kernel, rule := parseTrailer(text); kernel != want || rule != finding.ChangedResult {
			t.Errorf("%s: got %q and %q", text, kernel, rule)
		}
	}
}
