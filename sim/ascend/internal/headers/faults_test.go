package headers_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/sim/ascend/internal/simtest"
)

// faults shows that calls declare their exact bytes: one element decides between sound and faulty.
func (p probe) faults(t *testing.T) {
	for name, want := range map[string]struct {
		rule finding.Rule
		// call is the one that the message must name, if any.
		call string
	}{
		"count past the end":         {finding.OutOfBounds, "Add"},
		"stride past the end":        {finding.OutOfBounds, "Duplicate"},
		"bit past the end":           {finding.OutOfBounds, "Abs"},
		"narrow result past the end": {finding.OutOfBounds, "Cast"},
		"negative count":             {finding.OutOfBounds, "Exp"},
		"scratch too small":          {finding.OutOfBounds, "ReduceMax"},
		"gather past the end":        {finding.OutOfBounds, "Gather"},
		"compare past the end":       {finding.OutOfBounds, "Compare"},
		"transpose past the end":     {finding.OutOfBounds, "TransDataTo5HD"},
		"unaligned comparison":       {finding.Misaligned, "Compare"},
		"unaligned operand":          {finding.Misaligned, "Add"},
		"padding in a result":        {finding.Uninitialized, ""},
		"padding shifted out":        {finding.Uninitialized, ""},
		"padding masked out":         {finding.Uninitialized, ""},
		"padding in a sum":           {finding.Uninitialized, ""},
		"padding selected":           {finding.Uninitialized, ""},
		"undefined alternative":      {finding.Uninitialized, ""},
		"undefined accumulator":      {finding.Uninitialized, ""},
		"padding sorted":             {finding.Uninitialized, ""},
	} {
		p.run(t, scenario{name: name, numbers: numbers{0}})
		if p.is950 && name == "scratch too small" {
			p.run(t, scenario{name: name, numbers: numbers{1}}) // The 950 needs none.
			continue
		}
		found := p.launch(t, scenario{name: name, numbers: numbers{1}}).Findings
		if !slices.ContainsFunc(found, func(f finding.Finding) bool { return f.Rule == want.rule && strings.Contains(f.Message, want.call) }) {
			t.Errorf("%s: got %+v, want %s from %q", name, found, want.rule, want.call)
		}
	}
}

func TestFindingsOnTheirLines(t *testing.T) {
	t.Parallel()
	simtest.Scenarios(t, "ascend910b", "testdata/lines.cpp")
}

// Compilers differ in the line that they give a default argument.
func TestFindingsOnTheirLinesWithClang(t *testing.T) {
	t.Parallel()
	simtest.ScenariosWithClang(t, "ascend910b", "testdata/lines.cpp")
}

func TestUnsupportedForms(t *testing.T) {
	t.Parallel()
	simtest.Scenarios(t, "ascend950", "testdata/unsupported.cpp")
}

func TestDefinedness(t *testing.T) {
	t.Parallel()
	simtest.Scenarios(t, "ascend910b", "testdata/definedness.cpp")
}
