package cann

import (
	"errors"
	"io/fs"
	"maps"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/owners/owners/internal/base/includes"
	"github.com/owners/owners/internal/model"
)

type mapTree map[string]string

func (t mapTree) Files() []string { return slices.Sorted(maps.Keys(t)) }

func (t mapTree) ReadFile(name string) ([]byte, error) {
	text, ok := t[name]
	if !ok {
		return nil, fs.ErrNotExist
	}
	return []byte(text), nil
}

func (t mapTree) reader() *Reader {
	isFile := func(name string) bool { _, ok := t[name]; return ok }
	return NewReader(t, includes.New(includes.Files{IsFile: isFile, ReadFile: t.ReadFile}, nil))
}

const (
	scale      = "math/scale"
	scaleTests = scale + "/tests/ut/op_kernel/"
	scaleCMake = scaleTests + "CMakeLists.txt"
)

// withScale is a repository with one plain operator, and further files.
func withScale(further mapTree) mapTree {
	tree := mapTree{
		scale + "/op_kernel/scale.cpp": "",
		scaleTests + "test_scale.cpp":  "",
		scaleCMake:                     `AddOpTestCase(scale "ascend910B1" "")`,
	}
	maps.Copy(tree, further)
	return tree
}

func read(t *testing.T, tree mapTree) *model.Manifest {
	t.Helper()
	m, err := tree.reader().Manifest(scale)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func equal(t *testing.T, want, got any) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		t.Errorf("(-want +got)\n%s", diff)
	}
}

func TestWholeManifest(t *testing.T) {
	got := read(t, withScale(mapTree{
		scaleCMake: `# AddOpTestCase(scale "ascend310p" "")
			if ((UT_TEST_ALL OR OP_KERNEL_UT) AND NOT UT_DONE)
			  set(flags "-DDTYPE_X=half -DFAST")
			  addoptestcase(scale "ascend910B1"
			    "${flags} -fpermissive -DDATA=${CMAKE_CURRENT_SOURCE_DIR}/data -include${CMAKE_CURRENT_SOURCE_DIR}/extra.h")
			endif()`,
		scaleTests + "test_scale.cpp":                 `system("cp -r ../../../../math/shift/tests/ut/op_kernel/data ./");`,
		scaleTests + "scale_tiling_def.h":             "",
		scaleTests + "extra.h":                        "",
		scale + "/op_kernel/scale_apt.cpp":            "",
		"math/shift/tests/ut/op_kernel/data/make.py":  "",
		"math/shift/tests/ut/op_kernel/other/make.py": "",
		"tests/ut/op_kernel/files.cpp":                "",
		"tests/ut/op_kernel/files.h":                  "",
		"tests/ut/op_kernel/main.cpp":                 "",
		"scripts/config/ascendc_config.json":          `[{"name": "Scale", "auto_sync": false}]`,
	}))
	equal(t, &model.Manifest{
		Path:    scaleCMake,
		Target:  model.Ascend,
		Archs:   []string{"ascend910b"},
		Sources: []string{scale + "/op_kernel/scale.cpp", scale + "/op_kernel/scale_apt.cpp"},
		Inputs:  []string{"math/shift/tests/ut/op_kernel/data/**"},
		Kind: model.Operator{UnitTest: &model.UnitTest{
			Sources: []string{scaleTests + "test_scale.cpp", "tests/ut/op_kernel/files.cpp"},
			Headers: []string{scaleTests + "extra.h", scaleTests + "scale_tiling_def.h"},
			Helpers: []string{"tests/ut/op_kernel/files.cpp"},
			WorkDir: "build/tests/ut/op_kernel",
			Suites: []model.Suite{{
				Arch:     "ascend910b",
				SoC:      "Ascend910B1",
				Kernel:   scale + "/op_kernel/scale.cpp",
				Tests:    []string{scaleTests + "test_scale.cpp"},
				Includes: []string{scaleTests + "scale_tiling_def.h", scaleTests + "extra.h"},
				Defines:  map[string]string{"DTYPE_X": "half", "FAST": "1", "DATA": "${ROOT}/" + scaleTests + "data"},
			}},
		}},
	}, got)
}

func TestUndeclaredTestsLeaveTheOperatorUntested(t *testing.T) {
	got := read(t, withScale(mapTree{scaleCMake: "#[[\nAddOpTestCase(scale \"ascend910B1\" \"\")\n]]"}))
	equal(t, (*model.UnitTest)(nil), got.Kind.(model.Operator).UnitTest)
	equal(t, []string{scale + "/op_kernel/scale.cpp"}, got.Sources)
}

func TestEachChipGetsItsKernelAndTests(t *testing.T) {
	type pairing struct {
		Arch, Kernel string
		Tests        []string
	}
	for name, test := range map[string]struct {
		files mapTree
		want  []pairing
	}{
		"two chips in one call": {
			mapTree{
				scaleCMake:                         `AddOpTestCase(scale "ascend910B1;ascend950pr_9599" "")`,
				scale + "/op_kernel/scale_apt.cpp": "", scaleTests + "test_scale_apt.cpp": "",
			},
			[]pairing{
				{"ascend910b", scale + "/op_kernel/scale.cpp", []string{scaleTests + "test_scale.cpp"}},
				{"ascend950", scale + "/op_kernel/scale_apt.cpp", []string{scaleTests + "test_scale_apt.cpp"}},
			},
		},
		"the newest chip's former name": {
			mapTree{scaleCMake: `AddOpTestCase(scale "ascend910_9599" "")`, scale + "/op_kernel/scale_apt.cpp": "", scaleTests + "test_scale_apt.cpp": ""},
			[]pairing{{"ascend950", scale + "/op_kernel/scale_apt.cpp", []string{scaleTests + "test_scale_apt.cpp"}}},
		},
		"a source that CMake names": {
			mapTree{
				scaleCMake:                            `AddOpTestCase(scale "ascend950" "")`,
				scale + "/op_kernel/CMakeLists.txt":   `add_kernel_sources(KERNEL_SRC arch35/scale.cpp COMPUTE_UNITS ascend950)`,
				scale + "/op_kernel/arch35/scale.cpp": "",
			},
			[]pairing{{"ascend950", scale + "/op_kernel/arch35/scale.cpp", []string{scaleTests + "test_scale.cpp"}}},
		},
		"a program for each file, declared from the top": {
			mapTree{
				scaleCMake: "",
				scale + "/CMakeLists.txt": `add_kernel_sources(KERNEL_SRC arch35/scale.cpp COMPUTE_UNITS ascend950)
					AddOpTestCase("Ascend950PR_9599" "" MULTI_KERNEL_TARGET)`,
				scale + "/op_kernel/arch35/scale.cpp":  "",
				scaleTests + "arch35/test_scale_a.cpp": "", scaleTests + "arch35/test_scale_b.cpp": "",
			},
			[]pairing{
				{"ascend950", "", []string{scaleTests + "arch35/test_scale_a.cpp"}},
				{"ascend950", "", []string{scaleTests + "arch35/test_scale_b.cpp"}},
			},
		},
	} {
		t.Run(name, func(t *testing.T) {
			var got []pairing
			for _, suite := range read(t, withScale(test.files)).Kind.(model.Operator).UnitTest.Suites {
				got = append(got, pairing{suite.Arch, suite.Kernel, suite.Tests})
			}
			equal(t, test.want, got)
		})
	}
}

func TestAutoSync(t *testing.T) {
	const config, host = "scripts/ascendc_config.json", scale + "/op_host/CMakeLists.txt"
	for name, test := range map[string]struct {
		file, text string
		want       []bool // for the 910B and the 950
	}{
		"by default":       {config, `[{"name": "Shift", "auto_sync": false}]`, []bool{true, true}},
		"for each chip":    {config, `[{"name": "Scale", "auto_sync": {"ascend910b": true, "ascend950": false}}]`, []bool{true, false}},
		"for listed chips": {config, `[{"name": "Scale", "compute_units": ["ascend910b"], "auto_sync": false}]`, []bool{false, true}},
		"kernel sources":   {scale + "/op_kernel/CMakeLists.txt", `add_kernel_sources(COMPUTE_UNITS ascend950 AUTO_SYNC false)`, []bool{true, false}},
		"compile options":  {host, `add_ops_compile_options(OP_NAME Scale OPTIONS --cce-auto-sync=off -Werror)`, []bool{false, false}},
		"by a former name": {config, `[{"name": "Scale", "compute_units": ["ascend910_95"], "auto_sync": {"ascend910_95": false}}]`, []bool{true, false}},
		"in a list": {host, `set(flags -Werror --cce-auto-sync=off)
			add_ops_compile_options(OP_NAME Scale OPTIONS ${flags})`, []bool{false, false}},
		"beside another negation": {host, `if(NOT DONE AND UNIT STREQUAL "ascend950")
			  add_ops_compile_options(OP_NAME Scale OPTIONS --cce-auto-sync=off)
			endif()`, []bool{true, false}},
		"in a negated clause": {host, `if(OPEN AND NOT UNIT STREQUAL "ascend950")
			  add_ops_compile_options(OP_NAME Scale OPTIONS --cce-auto-sync=off)
			endif()`, []bool{false, true}},
		"in a branch": {host, `if("${UNIT}" STREQUAL "ascend950")
			else()
			  add_ops_compile_options(OP_NAME Scale OPTIONS --cce-auto-sync=off)
			endif()`, []bool{false, true}},
	} {
		t.Run(name, func(t *testing.T) {
			tree := withScale(mapTree{scaleCMake: `AddOpTestCase(scale "ascend910B1;ascend950" "")`, test.file: test.text})
			var got []bool
			for _, suite := range read(t, tree).Kind.(model.Operator).UnitTest.Suites {
				got = append(got, suite.AutoSync)
			}
			equal(t, test.want, got)
		})
	}
}

func TestTilingComesFromTheHostWhereNoHeaderIsWritten(t *testing.T) {
	got := read(t, withScale(mapTree{
		scale + "/op_host/scale_tiling.h":   "#include \"math/shift/op_host/shift_tiling.h\"\nBEGIN_TILING_DATA_DEF(ScaleTiling)",
		scale + "/op_host/tiling_math.h":    "",
		"math/shift/op_host/shift_tiling.h": "BEGIN_TILING_DATA_DEF(ShiftTiling)",
	}))
	suite := got.Kind.(model.Operator).UnitTest.Suites[0]
	equal(t, true, suite.GenerateTiling)
	equal(t, []string{scale + "/op_host/scale_tiling.h", "math/shift/op_host/shift_tiling.h"}, suite.HostTiling)
	equal(t, suite.HostTiling, got.Inputs)
}

func TestTheTestScriptNamesAFamilysTilingHeader(t *testing.T) {
	for category, want := range map[string][]string{"math": {"math/shift/tests/ut/op_kernel/shift_tiling_def.h"}, "other": nil} {
		header := category + "/shift/tests/ut/op_kernel/shift_tiling_def.h"
		got := read(t, withScale(mapTree{header: "", "cmake/ut.cmake": "set(fallback ${TOP}/" + header + ")"}))
		equal(t, want, got.Kind.(model.Operator).UnitTest.Suites[0].Includes)
	}
}

func TestUnreadableFilesAreNamed(t *testing.T) {
	for file, test := range map[string]struct {
		text string
		line int
	}{
		scaleCMake:                    {"\nAddOpTestCase(scale\n\"ascend910B1", 2},
		"scripts/ascendc_config.json": {"[{", 0},
	} {
		_, err := withScale(mapTree{file: test.text}).reader().Manifest(scale)
		if got, ok := errors.AsType[*FileError](err); !ok || got.File != file || got.Line != test.line {
			t.Errorf("got %#v, want an error at %s:%d", err, file, test.line)
		}
	}
}
