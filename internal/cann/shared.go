package cann

import (
	"bytes"
	"path"
	"strings"
)

// sharedTests is what the repository gives to every operator's tests.
type sharedTests struct {
	helpers []string
	workDir string
}

// findSharedTests looks for an op_kernel folder in the repository's own tests/ut. Its sources
// that have a header are the helpers; the one without is a main that needs the vendor's toolkit.
func (r *Reader) findSharedTests() sharedTests {
	shared := sharedTests{workDir: KernelTestsDir}
	for _, file := range r.below(path.Dir(KernelTestsDir), ".cpp") {
		if path.Base(path.Dir(file)) != KernelDir {
			continue
		}
		shared.workDir = path.Dir(file)
		if r.has(strings.TrimSuffix(file, ".cpp") + ".h") {
			shared.helpers = append(shared.helpers, file)
		}
	}
	// CMake starts the tests in that folder's twin in the build tree, and they count on its depth.
	shared.workDir = path.Join("build", shared.workDir)
	return shared
}

// borrowedData returns globs for the test data that the sources name by a path from the root.
func (op *operator) borrowedData(sources []string) ([]string, error) {
	var globs []string
	for _, source := range sources {
		text, err := op.tree.ReadFile(source)
		if err != nil {
			return nil, err
		}
		for _, name := range sortedSet(testPaths(text)) {
			switch {
			case op.contains(name), path.Ext(name) == ".cpp": // A source is only ever named by a comment or an include.
			case op.has(name):
				globs = append(globs, name)
			case len(op.below(name, "")) > 0:
				globs = append(globs, name+"/**")
			}
		}
	}
	return globs, nil
}

// testPaths lists the words of a text that lead into some operator's test folder, without the
// steps up to the root or the variable that they start with.
func testPaths(text []byte) []string {
	const delimiters = "\"' \t\r\n}()*"
	var paths []string
	for {
		at := bytes.Index(text, []byte("/"+KernelTestsDir+"/"))
		if at < 0 {
			return paths
		}
		start := bytes.LastIndexAny(text[:at], delimiters) + 1
		length := bytes.IndexAny(text[at:], delimiters)
		if length < 0 {
			length = len(text) - at
		}
		paths = append(paths, path.Clean(strings.TrimLeft(string(text[start:at+length]), "./")))
		text = text[at+length:]
	}
}
