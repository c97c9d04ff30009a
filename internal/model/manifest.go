// Package model says what a kernel is: its manifest, its cases, and the record of a run.
package model

import (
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
	// Sources are the kernel's translation units, and Entry the function that Cases launch.
	Sources []string
	Entry   string
	// Program holds the translation units of a whole self-checking program.
	Program     []string
	ProgramArgs []string
	// Run is the shell command of a command kernel. Cache opts its result in to the cache.
	Run     string
	Cache   bool
	RunLine int `json:"-"`

	Defines     map[string]string
	IncludeDirs []string
	// Inputs are globs of further files that the kernel's tests depend on.
	Inputs []string
	// Timeout limits one case. Zero leaves it to the settings.
	Timeout time.Duration
	// AutoSync says whether the Ascend compiler would insert synchronisation.
	AutoSync bool

	Cases []*CaseSpec `json:"-"`
	// UnitTest is set, in place of Entry and Cases, for an operator that brings GoogleTest files.
	UnitTest *UnitTest
}

// ChecksItself reports whether the kernel has something to run besides Cases.
func (m *Manifest) ChecksItself() bool {
	return m.UnitTest != nil || len(m.Program) > 0 || m.Target == Command || m.Target == AMDGPU
}

// DefaultArch is the architecture of a manifest that names none.
func (t Target) DefaultArch() string {
	return map[Target]string{Ascend: "ascend950", CUDA: "sm_70", AMDGPU: "gfx90a"}[t]
}
