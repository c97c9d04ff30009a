package compile

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/sim/cuda/internal/llvmir"
	"github.com/owners/owners/sim/cuda/internal/memory"
	"github.com/owners/owners/sim/cuda/internal/program"
	"github.com/owners/owners/sim/cuda/internal/ptx"
	"github.com/owners/owners/sim/internal/backend"
)

// Module is the device code of one translation unit.
type Module struct {
	program.Source
	// Managed names the variables that host code shares.
	Managed []string
	// Notes say what the compiler keeps the checks from seeing.
	Notes []string
	// name is the file that stands for the unit in a finding with no better place.
	name string
	// built has the lines that the preprocessor passed on, and marks the positions that each mark stands for.
	built model.Coverage
	marks [][]llvmir.Position
}

// Device compiles the device code of the job's index'th unit, which lies at path.
func (b *Builder) Device(ctx context.Context, index int, name, path string) (*Module, error) {
	irFile, ptxFile := b.scratch("%d.ll", index), b.scratch("%d.ptx", index)
	// nvcc fuses a multiplication and an addition too.
	side := slices.Concat(b.deviceMacros(), targetFlags, llvmir.AutoInitFlags, []string{"--cuda-device-only", "-gline-tables-only", "-ffp-contract=on"})
	built, err := b.compileSide(ctx, name, path, irFile, side, "-S", "-emit-llvm")
	if err != nil {
		return nil, err
	}
	ir, err := os.ReadFile(irFile)
	if err != nil {
		return nil, err
	}
	marked, marks := llvmir.AddMarks(string(ir), repositorySources{b, map[string][]string{}})
	edited, managed := llvmir.Rewrite(marked)
	if err := os.WriteFile(irFile, []byte(edited), 0o600); err != nil {
		return nil, err
	}
	if err := b.generate(ctx, name, irFile, ptxFile); err != nil {
		return nil, err
	}
	text, err := os.ReadFile(ptxFile)
	if err != nil {
		return nil, err
	}
	m := &Module{Managed: managed, name: name, built: built, marks: marks}
	m.Marks = len(marks)
	if llvmir.HasTypedPointers(string(ir)) {
		m.Notes = []string{"unwritten local variables, the bounds of local arrays and the alignment of 16-byte structs were not checked: that needs clang 15 or later"}
	}
	m.Module, err = ptx.Parse(string(text))
	files := map[int]string{}
	for number, path := range m.Files {
		if file, ok := b.userFile(path); ok {
			files[number] = file
		}
	}
	m.Locate = func(at ptx.Position) program.Place {
		if files[at.SourceFile] == "" || at.SourceLine == 0 {
			return program.Place{}
		}
		return program.Place{File: files[at.SourceFile], Line: at.SourceLine}
	}
	return m, m.verify(err, b.job)
}

// ReadPTX reads a PTX file of the job. Findings point at its own lines, since those are what changed.
func ReadPTX(job backend.Job, name string) (*Module, error) {
	text, err := os.ReadFile(filepath.Join(job.Root, filepath.FromSlash(name)))
	if err != nil {
		return nil, err
	}
	m := &Module{name: name}
	m.Locate = func(at ptx.Position) program.Place { return program.Place{File: name, Line: at.Line} }
	m.Module, err = ptx.Parse(string(text))
	m.markLines(string(text))
	return m, m.verify(err, job)
}

// verify refuses a module that did not parse, is too new for the chip, or does not load.
func (m *Module) verify(err error, job backend.Job) error {
	if err == nil {
		err = ArchOf(job).refuseNewer(m.Module)
	}
	if err == nil {
		_, err = program.New(m.Source, memory.NewDevice(job.Limits.Memory))
	}
	found := finding.Build.At(m.name, 0, "")
	if mistake, ok := errors.AsType[*ptx.Error](err); ok {
		found.Message = "invalid PTX: " + mistake.Message
		if place := m.Locate(mistake.Position); place.Line > 0 {
			found.File, found.Line = place.File, place.Line
		}
	} else if errors.Is(err, memory.ErrFull) {
		found.Message = fmt.Sprintf("the device's variables do not fit: %v", err)
	} else {
		return err
	}
	return &backend.RefusalError{Findings: []finding.Finding{found}}
}
