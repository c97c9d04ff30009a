// Package config reads .owners.yaml and applies its policy to findings.
package config

import (
	"time"

	"github.com/owners/owners/internal/proc"
)

// FileName is the name of the settings, at the repository root.
const FileName = ".owners.yaml"

// Settings is the content of .owners.yaml, with defaults filled in.
type Settings struct {
	// Teams maps a team's name in the ownership file to its people.
	Teams map[string]Team
	// IncludeDirs are searched by every kernel: relative to the repository root, or absolute.
	IncludeDirs []string
	CXX, Clang  string
	// Limits bound one case.
	Limits proc.Limits
	// CacheBytes is the size that the cache is trimmed to.
	CacheBytes int64
	// PassEnv names the environment variables that kernels may see.
	PassEnv []string
}

// Team says who speaks for a team.
type Team struct {
	// Members may approve for the team, besides the ownership file's committers.
	Members []string
	// Handles stand for the team in a CODEOWNERS file.
	Handles []string
}

// Default returns the settings of a repository that has no .owners.yaml.
func Default() *Settings {
	return &Settings{
		Limits:     proc.Limits{Time: time.Minute, Memory: 4 << 30, Output: 16 << 20},
		CacheBytes: 2 << 30,
	}
}
