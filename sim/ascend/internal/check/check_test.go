package check

import (
	"slices"
	"testing"

	"github.com/owners/owners/sim/ascend/internal/trace"
)

func TestOneLineKeepsAFindingForEachBuffer(t *testing.T) {
	checker := New(Config{Root: "/repo"})
	overrun := func(name string, mode trace.Mode) trace.Access {
		return trace.Access{Buffer: &trace.Buffer{Space: trace.GM, Size: 4, Origin: &trace.Label{Name: name}}, Mode: mode, Size: 8, Blocks: 1, Repeats: 1}
	}
	checker.Listen(&trace.Instruction{
		At:       &trace.Label{Name: "Copy", File: "/repo/k.cpp", Line: 3},
		Accesses: []trace.Access{overrun("x", trace.Read), overrun("y", trace.Write), overrun("x", trace.Read)},
	})
	var subjects []string
	for _, f := range checker.Outcome().Findings {
		subjects = append(subjects, f.Subject)
	}
	if want := []string{"Copy reads x", "Copy writes y"}; !slices.Equal(subjects, want) {
		t.Errorf("got %q, want %q", subjects, want)
	}
}
