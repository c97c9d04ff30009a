package backend

import "github.com/owners/owners/internal/model"

// Back ends enter themselves here when their packages load, so that those packages export nothing.
var (
	backends  = map[model.Target]Backend{}
	launchers = map[model.Target]Launcher{}
)

// Register says who runs a target's kernels that check themselves. Call it from init.
func Register(target model.Target, b Backend) { backends[target] = b }

// RegisterLauncher says who runs a target's cases. Call it from init.
func RegisterLauncher(target model.Target, l Launcher) { launchers[target] = l }

// For returns the back end of a target.
func For(target model.Target) Backend { return backends[target] }

// LauncherFor returns the launcher of a target whose manifests can hold cases.
func LauncherFor(target model.Target) Launcher { return launchers[target] }
