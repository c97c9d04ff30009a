package model

// Coverage says what one run did with the lines of the repository's files, by their paths from its root.
type Coverage map[string]FileCoverage

// FileCoverage holds sorted line numbers.
type FileCoverage struct {
	// Built are the lines that the preprocessor passed on, Compiled those that became machine code,
	// and Executed those whose code ran.
	Built, Compiled, Executed []int
}
