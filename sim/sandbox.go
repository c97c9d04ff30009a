package sim

import (
	"context"
	"os"
	"path/filepath"
	"slices"

	"github.com/owners/owners/internal/base/paths"
	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/internal/system/sandbox"
	"github.com/owners/owners/internal/system/toolchain"
)

// Sandbox changes how compilers, kernels, scripts and commands are confined. By default they read the
// system, the toolchain and a copy of their own files, write a scratch folder, and have no network.
//
// A path is absolute, or starts with ~/ or an environment variable. It may be a glob.
type Sandbox struct {
	// Required makes [New] fail on a system that cannot confine them fully.
	Required bool
	// Off runs them with all the rights of this process.
	Off bool
	// Read holds further paths that all of them may read.
	Read   []string
	Grants []Grant
}

// Grant gives more to kernels whose target is `command`.
type Grant struct {
	// Kernel is a kernel's folder, a folder above it, or a glob.
	Kernel               string
	Read, Write, Devices []string
	Network              bool
}

// confine returns the context for every child of this kernel. A child that is started with another
// gets less, never more.
func (k *KernelRunner) confine(ctx context.Context) context.Context {
	r := k.runner
	policy := sandbox.Policy{
		Read:  slices.Concat(r.readable, k.bundle.OutsideDirs),
		Write: []string{k.scratch},
		Off:   r.options.Sandbox.Off,
	}
	switch k.bundle.Manifest.Kind.(type) {
	case model.Operator:
		// The back end says so if there is no Python.
		if python, err := r.tools.Python(ctx); err == nil {
			policy.Read = append(policy.Read, python.Folders...)
		}
	case model.Shell:
		// Build tools make links, and sanitizers read their own memory map.
		policy = policy.Plus(sandbox.Policy{Links: true, Read: []string{"/proc"}})
		for _, grant := range r.options.Sandbox.Grants {
			if paths.Covers(grant.Kernel, k.bundle.Dir) {
				policy = policy.Plus(grant.policy())
			}
		}
	}
	return sandbox.With(ctx, policy)
}

// readableByAll lists what every kernel may read, besides the system.
func (r *Runner) readableByAll() []string {
	readable := slices.Concat([]string{r.cache.FoldersDir()}, toolchain.PathPythonFolders(), sandbox.Expand(r.options.Sandbox.Read))
	if slices.Contains(r.options.PassEnv, "PYTHONPATH") {
		readable = append(readable, filepath.SplitList(os.Getenv("PYTHONPATH"))...)
	}
	return readable
}

func (g Grant) policy() sandbox.Policy {
	p := sandbox.Policy{Read: sandbox.Expand(g.Read), Write: sandbox.Expand(slices.Concat(g.Write, g.Devices)), Network: g.Network}
	if len(g.Devices) > 0 {
		p.Read = append(p.Read, "/sys") // A driver's library finds its devices there.
	}
	return p
}
