package host

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strconv"
	"time"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/cann"
	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/internal/system/proc"
	"github.com/owners/owners/sim/internal/backend"
	"github.com/owners/owners/sim/internal/coverage"
)

// Program is an operator's host code, built for one chip. It is safe for concurrent use, and lives
// as long as the job's scratch folder.
type Program struct {
	*compiler
	chip       model.HostChip
	executable executable
	places     places
	probes     coverage.Probes

	// declared has the ports as the chip's config declares them.
	declared   declaration
	definition model.Definition
	keys       []keyDeclaration
	structs    []tilingStruct
	entry      entry
}

// description is a host program's answer to a request with no operator.
type description struct {
	ending
	Definitions []declaration
	Keys        []keyDeclaration
	Structs     []tilingStruct
}

// startLimit is for a static initialiser or a definition that waits, and so uses no CPU time.
const startLimit = 20 * time.Second

// Build compiles and links the host code for job.Arch. Code that cannot be built or started is a
// [backend.RefusalError]: `build` for its own errors, and `unsupported` for what we lack.
func Build(ctx context.Context, job backend.Job, code *model.HostCode) (*Program, error) {
	if runtime.GOOS != "linux" {
		found := finding.Unsupported.At(code.Definition, 0, "host code runs only on Linux")
		return nil, &backend.RefusalError{Findings: []finding.Finding{found}}
	}
	c, err := newCompiler(ctx, job, code)
	if err != nil {
		return nil, err
	}
	p := &Program{compiler: c}
	var served bool
	if p.chip, served = code.Chip(job.Arch); !served {
		return nil, p.notServed()
	}
	if err := p.load(ctx); err != nil {
		return nil, err
	}
	header, err := p.keyHeader()
	if header == "" || err != nil {
		return p, err
	}
	// A header that only builds as part of a kernel is no fault. The key is then unsupported.
	withKeys := *p
	withKeys.chip.Sources = append(slices.Clone(p.chip.Sources), header)
	err = withKeys.load(ctx)
	if _, refused := errors.AsType[*backend.RefusalError](err); refused {
		return p, nil
	}
	return &withKeys, err
}

func (p *Program) load(ctx context.Context) (err error) {
	if p.executable, err = p.link(ctx, p.chip); err != nil {
		return err
	}
	if p.places, err = readPlaces(p.executable.path); err != nil {
		return err
	}
	if p.probes, err = coverage.Load(p.executable.path, p.job.Root, p.job.Scratch, p.executable.built); err != nil {
		return err
	}
	return p.describe(ctx)
}

// Definition is what the operator declares for the chip.
func (p *Program) Definition() model.Definition { return p.definition }

func (p *Program) notServed() error {
	return p.lacks("", 0, p.job.Arch, "the operator's definition has no config for "+p.job.Arch)
}

func (p *Program) describe(ctx context.Context) error {
	dir, err := os.MkdirTemp(p.job.Scratch, "describe")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	input := p.newRequest("")
	input.count(0)
	command := proc.Command{Args: []string{p.executable.path}, Dir: dir, Home: dir, Limits: proc.Limits{Time: startLimit}}
	reports, exit, err := exchange[description](ctx, p.job, command, input)
	if err != nil {
		return err
	}
	described := append(reports, description{})[0]
	if !described.End {
		return p.cannotStart(&described.ending, exit)
	}
	p.keys, p.structs = described.Keys, described.Structs
	for i := range p.keys {
		p.keys[i].selections = parseSelections(p.keys[i].Selected)
	}
	return p.choose(described.Definitions)
}

func (p *Program) cannotStart(e *ending, exit proc.Exit) error {
	if e.Missing != "" {
		found, missing := p.reached(e)
		return &backend.RefusalError{Findings: []finding.Finding{found}, Missing: missing}
	}
	found := p.places.fault(e, "the host code", place{file: p.code.Definition})
	if len(e.hangs) == 0 && e.Exception == "" {
		found.Message = "the host code " + exit.String() + " as it starts"
	}
	if exit.Exceeded == proc.TimeLimit {
		found.Rule = finding.Timeout
	}
	return &backend.RefusalError{Findings: []finding.Finding{found}}
}

// reached is the finding for a call of a function that we or the sources lack.
func (p *Program) reached(e *ending) (found finding.Finding, missing []string) {
	at := p.places.innermost(e.Stack, place{file: p.code.Definition})
	if refusal := p.executable.unbuilt[e.Missing]; refusal != nil {
		return refusal.Findings[0], refusal.Missing
	}
	own, undefined := p.executable.undefined[e.Missing]
	if own {
		return finding.Build.At(at.file, at.line, fmt.Sprintf("undefined reference to '%s'", e.Missing)), nil
	}
	message := notSimulated(e.Missing)
	if undefined {
		message = p.undefinedMessage(e.Missing)
	}
	refusal := p.lacks(at.file, at.line, e.Missing, message)
	return refusal.Findings[0], refusal.Missing
}

// choose takes the definition that is named as the operator's folder, or else the first.
func (p *Program) choose(declarations []declaration) error {
	if len(declarations) == 0 {
		return p.lacks("", 0, "OP_ADD", "the operator's definition has no OP_ADD")
	}
	d := declarations[max(0, slices.IndexFunc(declarations, func(d declaration) bool { return cann.IsTypeOf(p.job.Dir, d.Type) }))]
	i := slices.IndexFunc(d.Configs, func(c config) bool { return cann.SameChip(c.Chip, p.job.Arch) })
	if i < 0 {
		return p.notServed()
	}
	d.Inputs, d.Outputs = overridden(d.Inputs, d.Configs[i].Inputs), overridden(d.Outputs, d.Configs[i].Outputs)
	if _, total := combinations(slices.Concat(d.Inputs, d.Outputs)); total > maxCombinations {
		return p.lacks("", 0, "DataTypeList", fmt.Sprintf("the definition has over %d combinations of types and formats", maxCombinations))
	}
	p.declared, p.definition = d, d.definition()
	var err error
	p.entry, err = p.findEntry(d.Configs[i])
	return err
}

// platformSettings gives a chip's figures as section, key and value, by the vendor's names for them.
func platformSettings(family cann.Chip) [][3]string {
	chip, number := family.Figures(), strconv.Itoa
	return [][3]string{
		{"version", "SoC_version", chip.Part},
		{"version", "Short_SoC_version", chip.ShortName},
		{"version", "NpuArch", number(chip.NPUArch)},
		{"SoCInfo", "core_type_list", "CubeCore,VectorCore"},
		{"SoCInfo", "ai_core_cnt", number(chip.CubeCores)},
		{"SoCInfo", "cube_core_cnt", number(chip.CubeCores)},
		{"SoCInfo", "vector_core_cnt", number(chip.VectorCores)},
		{"SoCInfo", "l2_size", number(chip.L2)},
		{"AICoreSpec", "ub_size", number(chip.UB)},
		{"AICoreSpec", "l1_size", number(chip.L1)},
		{"AICoreSpec", "l0_a_size", number(chip.L0A)},
		{"AICoreSpec", "l0_b_size", number(chip.L0B)},
		{"AICoreSpec", "l0_c_size", number(chip.L0C)},
		{"AICoreSpec", "bt_size", number(chip.BiasTable)},
		{"AICoreSpec", "vector_reg_width", number(chip.Register)},
		{"library", "local_reserve", number(chip.LocalReserve)},
		{"library", "workspace", number(cann.WorkspaceReserve)},
	}
}

// newRequest starts with the chip's figures and the operator's type.
func (p *Program) newRequest(operator string) request {
	settings := platformSettings(p.Chip)
	var r request
	r.count(len(settings))
	for _, setting := range settings {
		for _, part := range setting {
			r.text(part)
		}
	}
	r.text(operator)
	return r
}
