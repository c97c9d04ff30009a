package host

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/internal/model/tensor"
	"github.com/owners/owners/internal/system/proc"
	"github.com/owners/owners/sim/internal/coverage"
)

// answer is what planner.cpp says of one call.
type answer struct {
	ending
	Stage, Note                       string
	Refused, ContentsMissed, Inferred bool
	Outputs                           []struct {
		Type  int
		Shape []int
	}
	Tiled *tiled
}

// Plan runs infershape and the tiling for each call, in a process of its own, and returns one plan for each.
func (p *Program) Plan(ctx context.Context, calls ...model.Call) ([]Plan, error) {
	return p.plan(ctx, coverage.Probes{}, calls)
}

// Cover is like [Program.Plan], and also records each plan's lines, which takes most of its time.
func (p *Program) Cover(ctx context.Context, calls ...model.Call) ([]Plan, error) {
	return p.plan(ctx, p.probes, calls)
}

func (p *Program) plan(ctx context.Context, probes coverage.Probes, calls []model.Call) ([]Plan, error) {
	// A test of a check in the tiling gives wrong types or shapes on purpose. The definition or
	// infershape would stop or mend these, so the tiling first gets such a call as it is written.
	plans := make([]Plan, len(calls))
	for _, verbatim := range []bool{true, false} {
		var chosen []int
		var batch []model.Call
		for i, call := range calls {
			if verbatim && call.ExpectsRefusal && call.Origin == model.FromTilingTest || !verbatim && plans[i].Refused == nil {
				chosen, batch = append(chosen, i), append(batch, call)
			}
		}
		planned, err := p.planBatch(ctx, probes, batch, verbatim)
		if err != nil {
			return nil, err
		}
		for n, plan := range planned {
			if !verbatim || plan.Refused != nil && plan.Refused.Stage == Tiling {
				plans[chosen[n]] = plan
			}
		}
	}
	return plans, nil
}

func (p *Program) planBatch(ctx context.Context, probes coverage.Probes, calls []model.Call, verbatim bool) ([]Plan, error) {
	dir, err := os.MkdirTemp(p.job.Scratch, "plan")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	coverageFile := func(i int) string { return filepath.Join(dir, strconv.Itoa(i)) }
	plans := make([]Plan, len(calls))
	var sent []int
	var encoded request
	for i, call := range calls {
		f, err := p.fit(call, verbatim)
		switch plans[i].Call = f.Call; {
		case err != nil:
			plans[i].Call, plans[i].Refused = call, &Refusal{Stage: Definition, Reason: err.Error(), File: p.code.Definition}
		case p.declared.Tiling == 0:
			refusal := p.lacks("", 0, "a tiling function", fmt.Sprintf("no source that was found registers a tiling function for %s on %s", p.declared.Type, p.job.Arch))
			plans[i].Findings, plans[i].Missing = refusal.Findings, refusal.Missing
		default:
			sent = append(sent, i)
			encoded.text(string(p.encode(f, coverageFile(i))))
		}
	}
	if len(sent) == 0 {
		return plans, nil
	}
	input := p.newRequest(p.declared.Type)
	input.count(len(sent))
	command := proc.Command{Args: []string{p.executable.path}, Dir: dir, Home: dir, Env: probes.Env(filepath.Join(dir, "start"))}
	answers, exit, err := exchange[answer](ctx, p.job, command, append(input, encoded...))
	if err != nil {
		return nil, err
	}
	if len(answers) != len(sent) || !answers[len(sent)-1].End {
		return nil, fmt.Errorf("the host program of %s %s after %d of %d calls\n%s", p.job.Dir, exit, len(answers), len(sent), exit.Tail)
	}
	for n, i := range sent {
		if plans[i].Coverage, err = probes.Read(coverageFile(i)); err != nil {
			return nil, err
		}
		if err := p.conclude(&plans[i], &answers[n]); err != nil {
			return nil, err
		}
	}
	return plans, nil
}

// conclude puts an answer in its plan.
func (p *Program) conclude(plan *Plan, a *answer) error {
	stage, what, function := Tiling, "the tiling", p.declared.Tiling
	switch a.Stage {
	case "infershape":
		stage, what, function = InferShape, "infershape", p.declared.InferShape
	case "parse":
		function = p.declared.Parse
	}
	start, _ := p.places.at(function)
	start = cmp.Or(start, place{file: p.code.Definition})
	adoptOutputs(plan, a)
	plan.Note = a.Note
	switch {
	case a.Missing != "":
		found, missing := p.reached(&a.ending)
		plan.Findings, plan.Missing = []finding.Finding{found}, missing
	case a.Tiled == nil && a.ContentsMissed && len(a.hangs) == 0 && p.lacksValues(plan.Call) != "":
		plan.Refused = &Refusal{Definition, what + " needs the values of " + p.lacksValues(plan.Call), start.file, start.line}
	case a.Refused:
		at := p.places.innermost(a.firstLogStack, start)
		plan.Refused = &Refusal{stage, cmp.Or(a.reason(), what+" returns an error, and logs none"), at.file, at.line}
	case a.Tiled == nil:
		plan.Findings = []finding.Finding{p.places.fault(&a.ending, what, start)}
	default:
		return p.launch(plan, a.Tiled, start)
	}
	return nil
}

// lacksValues names an input whose values the host code may read, and that the call does not give.
func (p *Program) lacksValues(call model.Call) string {
	for i, port := range p.definition.Inputs {
		if port.ValueDependent && slices.ContainsFunc(call.Inputs[i].Tensors, func(t model.TensorSpec) bool { return len(t.Values) == 0 }) {
			return port.Name
		}
	}
	return ""
}

func adoptOutputs(plan *Plan, a *answer) {
	rest := a.Outputs
	plan.Inferred = a.Inferred
	for _, output := range plan.Call.Outputs {
		for i := 0; i < len(output.Tensors) && len(rest) > 0; i, rest = i+1, rest[1:] {
			t := &output.Tensors[i]
			if dtype, ok := tensor.FromCode(rest[0].Type); ok {
				t.DType = dtype
			}
			if !slices.Equal(t.Shape, rest[0].Shape) {
				t.OriginShape = nil
			}
			t.Shape = rest[0].Shape
		}
	}
}
