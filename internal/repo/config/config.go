// Package config reads .owners.yaml and applies its policy to findings.
package config

import (
	"time"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/system/proc"
	"github.com/owners/owners/owners"
)

// FileName is the name of the settings, at the repository root.
const FileName = ".owners.yaml"

// Settings is the content of .owners.yaml, with defaults filled in.
type Settings struct {
	Ownership Ownership
	// Rules replaces the severity of a rule. [Off] drops its findings.
	Rules   map[finding.Rule]finding.Severity
	Waivers []Waiver
	// Exclude holds the folders and globs in which no kernels are looked for.
	Exclude []string
	// Teams maps a team's name in the ownership file to its people.
	Teams map[string]Team
	// IncludeDirs are searched by every kernel: relative to the repository root, or absolute.
	IncludeDirs        []string
	CXX, Clang, Python string
	// Limits bound one case.
	Limits proc.Limits
	// SearchCases is the number of cases that the search may run for one operator.
	SearchCases int
	// CacheBytes is the size that the cache is trimmed to.
	CacheBytes int64
	// PassEnv names the environment variables that kernels may see.
	PassEnv []string
	Sandbox Sandbox
}

// Ownership says where the ownership file is and how to read it. Empty fields are worked out.
type Ownership struct {
	File    string
	Dialect owners.Dialect
	Prefix  string
	// Required holds the folders and globs whose files need a team, besides kernel sources.
	Required []string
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
		Limits:      proc.Limits{Time: time.Minute, Memory: 4 << 30, Output: 16 << 20},
		SearchCases: 24,
		CacheBytes:  2 << 30,
	}
}
