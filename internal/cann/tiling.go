package cann

import (
	"bytes"
	"path"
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
		if member, _, _ := strings.Cut(header, "/"+KernelTestsDir); path.Dir(member) == path.Dir(op.dir) {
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
	headers := op.below(path.Join(op.dir, hostDir), ".h")
	for _, other := range d.further {
		dir, _, isSource := strings.Cut(inRepository(other), "/"+hostDir+"/")
		if !isSource {
			dir = path.Join(path.Dir(op.dir), other)
		}
		headers = append(headers, op.below(path.Join(dir, hostDir), ".h")...)
	}
	headers = filter(headers, func(file string) bool { return strings.Contains(path.Base(file), "tiling") })
	closure, err := includes.New(includes.Files{IsFile: op.has, ReadFile: op.tree.ReadFile}, nil).Reach(headers, includes.Search{
		Dirs: []string{".", path.Dir(op.dir)},
		Skip: func(name string) bool { return !inFolder(name, hostDir) },
	})
	if err != nil {
		return nil, err
	}
	var defining []string
	for _, file := range closure.Files {
		text, err := op.tree.ReadFile(file)
		if err != nil {
			return nil, err
		}
		if bytes.Contains(text, []byte("BEGIN_TILING_DATA_DEF")) {
			defining = append(defining, file)
		}
	}
	return defining, nil
}
