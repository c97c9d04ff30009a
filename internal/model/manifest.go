// Package model says what a kernel is: its manifest, its cases, and the record of a run.
package model

import (
	"maps"
	"strings"
	"time"
)

// ManifestFile is the name of a manifest inside its kernel's folder.
const ManifestFile = "kernel.yaml"

// Target selects the back end that runs a kernel.
type Target string

// The targets.
const (
	Ascend  Target = "ascend"
	CUDA    Target = "cuda"
	AMDGPU  Target = "amdgpu"
	Command Target = "command"
)

// Manifest says how to build and test one kernel. Every path is relative to the repository root.
type Manifest struct {
	// Path is the kernel.yaml, or for an operator's own unit tests the file that declares them.
	Path   string
	Target Target
	// Archs is never empty: it holds the target's default where none was written.
	Archs []string
	// Sources are the kernel's translation units.
	Sources []string
	Kind    Kind

	Defines     map[string]string
	IncludeDirs []string
	// Inputs are globs of further files that the kernel's tests depend on.
	Inputs []string
	// Timeout limits one case. Zero leaves it to the settings.
	Timeout time.Duration
	// AutoSync says whether the Ascend compiler would insert synchronisation.
	AutoSync bool
}

// Kind says how a kernel is tested.
type Kind interface {
	// ChecksItself reports whether there is something to run besides a manifest's cases.
	ChecksItself() bool
}

// Function is an entry that cases launch.
type Function struct {
	Entry string
	Cases []*CaseSpec `json:"-"`
}

// Measured is an AMDGPU source, whose registers and occupancy are reported too.
type Measured struct{ Function }

// Program is a whole program, which passes by exiting with status 0.
type Program struct{ Args []string }

// Shell is a command that tests the kernel. Cache lets its result be cached.
type Shell struct {
	Run   string
	Line  int `json:"-"`
	Cache bool
}

// Operator is an Ascend operator that has no kernel.yaml. UnitTest is nil if it has no kernel tests,
// and Host if it has no definition for a chip that is simulated.
type Operator struct {
	UnitTest *UnitTest
	Host     *HostCode
}

// ChecksItself implements [Kind].
func (Function) ChecksItself() bool { return false }

// ChecksItself implements [Kind].
func (Measured) ChecksItself() bool { return true }

// ChecksItself implements [Kind].
func (Program) ChecksItself() bool { return true }

// ChecksItself implements [Kind].
func (Shell) ChecksItself() bool { return true }

// ChecksItself implements [Kind].
func (o Operator) ChecksItself() bool { return o.UnitTest != nil }

// Function returns the entry and its cases. It is zero for a kind that has none.
func (m *Manifest) Function() Function {
	if measured, ok := m.Kind.(Measured); ok {
		return measured.Function
	}
	function, _ := m.Kind.(Function)
	return function
}

// CasesFor lists the cases to run for an architecture.
func (m *Manifest) CasesFor(arch string) []*CaseSpec {
	if _, portable := m.Kind.(Measured); portable && arch != m.Archs[0] {
		// The interpreter checks portable source, whose results are the same for every chip.
		return nil
	}
	return m.Function().Cases
}

// DefinesFor returns all the macros that a launch is built with.
func (m *Manifest) DefinesFor(launch Launch) map[string]string {
	defines := map[string]string{}
	for _, arg := range launch.Args {
		if m.Target == Ascend && arg.Kind == Buffer {
			// The vendor's build tells a kernel its dtypes in this way.
			defines["DTYPE_"+strings.ToUpper(arg.Name)] = arg.DType.CType()
		}
	}
	maps.Copy(defines, m.Defines)
	maps.Copy(defines, launch.Defines)
	return defines
}

// Cacheable is false for a command, which may depend on anything, unless its manifest says otherwise.
func (m *Manifest) Cacheable() bool {
	shell, isShell := m.Kind.(Shell)
	return !isShell || shell.Cache
}

// DefaultArch is the architecture of a manifest that names none.
func (t Target) DefaultArch() string {
	return map[Target]string{Ascend: "ascend950", CUDA: "sm_70", AMDGPU: "gfx90a"}[t]
}
