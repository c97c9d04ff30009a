package manifest

// UnitTest describes the GoogleTest suite of an Ascend operator that has no kernel.yaml.
// Every path is relative to the repository root.
type UnitTest struct {
	// Sources are the tests' own translation units, compiled beside Manifest.Sources.
	Sources []string
	// Headers are further roots of the include graph: forced includes, and the files that a
	// generated tiling header is made from.
	Headers []string
}
