package model

// RootVariable stands for the repository's root folder in the value of a [Suite]'s define.
const RootVariable = "${ROOT}"

// UnitTest describes the GoogleTest suites of an Ascend operator that has no kernel.yaml.
// Every path is relative to the repository root.
type UnitTest struct {
	// Sources are the translation units of every suite's tests, and the Helpers.
	Sources []string
	// Headers are further roots of the include graph: the forced includes of every suite.
	Headers []string

	// Suites has at least one element for each of the manifest's Archs.
	Suites []Suite
	// Helpers are the translation units that the repository links into every operator's tests.
	Helpers []string
	// WorkDir is the folder that the tests expect to start in. It is not part of the repository.
	WorkDir string
}

// Suite is one test program, for one chip.
type Suite struct {
	Arch string
	// SoC is the part's name as the tests see it, such as Ascend910B1.
	SoC string
	// Kernel is the one of the manifest's Sources that the tests launch. It is empty where the
	// tests include whatever they launch.
	Kernel string
	Tests  []string
	// Includes come before the first line of Kernel and of each of Tests.
	Includes []string
	// GenerateTiling says that the operator brings no tiling header for its tests. HostTiling then
	// lists the files that may define its tiling structs with BEGIN_TILING_DATA_DEF.
	GenerateTiling bool
	HostTiling     []string
	Defines        map[string]string
	AutoSync       bool
}
