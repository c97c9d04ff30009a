package cann

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"github.com/owners/owners/internal/base/includes"
	"github.com/owners/owners/internal/model"
)

// chooseTiling finds the header that gives the tests and the kernel their tiling struct, or else
// the files to generate one from.
func (op *operator) chooseTiling(suite *model.Suite, d declaration) error {
	header, err := op.tilingHeader(d)
	if err != nil {
		return err
	}
	if header != "" {
		suite.Includes = append([]string{header}, suite.Includes...)
		return nil
	}
	suite.GenerateTiling = true
	suite.HostTiling, err = op.hostTiling(d)
	return err
}

// tilingHeader prefers the operator's own. A family of operators with one tiling struct shares a
// member's header, which the repository's test script names for all of that category.
func (op *operator) tilingHeader(d declaration) (string, error) {
	script, err := op.script()
	if err != nil {
		return "", err
	}
	for _, suffix := range script.tilingSuffixes {
		if own := path.Join(d.folder, op.name+suffix); op.has(own) {
			return own, nil
		}
	}
	for _, header := range script.familyHeaders {
		if member, _, _ := strings.Cut(header, "/"+testFolder); path.Dir(member) == path.Dir(op.dir) {
			return header, nil
		}
	}
	return "", nil
}

// testScriptFile defines AddOpTestCase.
const testScriptFile = "cmake/ut.cmake"

// testScript is what the repository's AddOpTestCase does about hand-written tiling headers.
type testScript struct {
	// tilingSuffixes follow the operator's name in such a header's.
	tilingSuffixes []string
	familyHeaders  []string
}

func (r *Reader) readTestScript() (testScript, error) {
	script := testScript{tilingSuffixes: []string{"_tiling_def.h", "_tiling.h"}}
	if !r.has(testScriptFile) {
		return script, nil
	}
	text, err := r.tree.ReadFile(testScriptFile)
	if err != nil {
		return testScript{}, err
	}
	if named := filter(script.tilingSuffixes, func(suffix string) bool { return bytes.Contains(text, []byte("}"+suffix)) }); len(named) > 0 {
		script.tilingSuffixes = named
	}
	script.familyHeaders = filter(testPaths(text), func(file string) bool { return path.Ext(file) == ".h" && r.has(file) })
	return script, nil
}

// hostTiling lists the host's headers that define tiling structs, the operator's own first, with
// those that they include from any operator's host code.
func (op *operator) hostTiling(d declaration) ([]string, error) {
	queue := op.below(path.Join(op.dir, hostFolder), ".h")
	for _, other := range d.further {
		dir, _, isSource := strings.Cut(inRepository(other), "/"+hostFolder+"/")
		if !isSource {
			dir = path.Join(path.Dir(op.dir), other)
		}
		queue = append(queue, op.below(path.Join(dir, hostFolder), ".h")...)
	}
	queue = filter(queue, func(file string) bool { return strings.Contains(path.Base(file), "tiling") })
	var seen, defining []string
	for ; len(queue) > 0; queue = queue[1:] {
		file := queue[0]
		if slices.Contains(seen, file) {
			continue
		}
		seen = append(seen, file)
		text, err := op.tree.ReadFile(file)
		if err != nil {
			return nil, err
		}
		if bytes.Contains(text, []byte("BEGIN_TILING_DATA_DEF")) {
			defining = append(defining, file)
		}
		queue = append(queue, op.hostIncludes(file, text)...)
	}
	return defining, nil
}

func (op *operator) hostIncludes(file string, text []byte) []string {
	var found []string
	for _, name := range includes.Spellings(text) {
		for _, base := range []string{path.Dir(file), ".", path.Dir(op.dir)} {
			if header := path.Join(base, name); strings.Contains(header, "/"+hostFolder+"/") && op.has(header) {
				found = append(found, header)
				break
			}
		}
	}
	return found
}
