package cann

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/owners/owners/internal/model"
)

const scaleHost = scale + "/op_host/"

func hostOf(t *testing.T, files mapTree) *model.HostCode {
	t.Helper()
	files[scale+"/op_kernel/scale.cpp"] = ""
	return read(t, files).Kind.(model.Operator).Host
}

func TestHostCodeOfEachChip(t *testing.T) {
	const definition = `AICore().AddConfig("ascend910b");
AICore().AddConfig("ascend910_93");
AICore().AddConfig("ascend910_95", config);
OP_ADD(Scale);`
	equal(t, &model.HostCode{
		Definition:  scaleHost + "scale_def.cpp",
		IncludeDirs: []string{scale + "/op_host", scale, "."},
		Scripts:     []string{scale + "/tests/assets/golden.py"},
		Chips: []model.HostChip{{
			Arch:          "ascend950",
			Sources:       []string{scaleHost + "arch35/scale_tiling.cpp", scaleHost + "scale_infershape.cpp"},
			TilingTests:   []string{scale + "/tests/ut/op_host/arch35/test_scale_tiling.cpp"},
			Tables:        []string{scale + "/tests/st/arch35/cases.csv"},
			Kernels:       []string{scale + "/op_kernel/arch35/scale.cpp", scale + "/op_kernel/scale.cpp"},
			KernelDefines: map[string]string{"FAST": "2"},
		}, {
			Arch:     "ascend910b",
			Sources:  []string{scaleHost + "arch22/scale_tiling.cpp", scaleHost + "scale_infershape.cpp"},
			Kernels:  []string{scale + "/op_kernel/scale.cpp", scale + "/op_kernel/arch35/scale.cpp"},
			AutoSync: true, TilingTests: []string{scale + "/tests/ut/op_host/arch35/test_scale_tiling.cpp"}, BorrowsTests: true,
		}},
	}, hostOf(t, mapTree{
		scaleHost + "scale_def.cpp":                              definition,
		scaleHost + "scale_infershape.cpp":                       "",
		scaleHost + "arch35/scale_tiling.cpp":                    "",
		scaleHost + "arch22/scale_tiling.cpp":                    "",
		scaleHost + "op_api/aclnn_scale_tiling.cpp":              "",
		scale + "/op_kernel/arch35/scale.cpp":                    "",
		scale + "/op_kernel/CMakeLists.txt":                      "add_kernel_sources(COMPUTE_UNITS ascend950 AUTO_SYNC false OPTIONS -DFAST=2)",
		scale + "/tests/assets/golden.py":                        "",
		scale + "/tests/st/arch35/cases.csv":                     "",
		scale + "/tests/ut/op_host/arch35/test_scale_tiling.cpp": "",
		scale + "/tests/ut/op_host/test_scale_infershape.cpp":    "",
	}))
}

func TestNoHostCodeForChipsThatAreNotSimulated(t *testing.T) {
	if host := hostOf(t, mapTree{scaleHost + "scale_def.cpp": "AddConfig(\"ascend310p\");\n// AddConfig(\"ascend950\");"}); host != nil {
		t.Errorf("got %+v", host)
	}
}

func TestBorrowedHostCode(t *testing.T) {
	const family = "math/family/op_host/"
	chip := hostOf(t, mapTree{
		scale + "/CMakeLists.txt":      "add_modules_sources(OPTYPE scale DEPENDENCIES family)",
		scaleHost + "scale_def.cpp":    `#include "family_def.h"`,
		family + "family_def.h":        `#define CONFIGS AddConfig("ascend950")`,
		family + "family_tiling.cpp":   "#include \"op_host/hash.h\"\nextern int Split(int);\nIMPL_OP_OPTILING(Scale).Tiling(Tile);",
		family + "other_tiling.cpp":    "static int Split(int n) {}\nIMPL_OP_OPTILING(Other).Tiling(Tile);",
		family + "cores.cpp":           "int Split(int n) {\n  return Rows::Count(n);\n}",
		family + "rows.cpp":            "int Rows::Count(int n) {}",
		family + "arch38/cores.cpp":    "int Split(int n) {}",
		"common/inc/op_host/hash.h":    "",
		"common/src/op_host/hash.cpp":  "",
		"common/src/op_host/cache.cpp": "",
		family + "legacy.cpp":          "int Split(int n) {\n  return LegacyCommonMgr::GetInstance().Call(n);\n}",
	}).Chips[0]
	equal(t, []string{family + "family_tiling.cpp"}, chip.Sources)
	equal(t, []string{"common/src/op_host/hash.cpp", family + "cores.cpp", family + "rows.cpp"}, chip.Libraries)
}

func TestHostCodeTakesTheHostsHeaderOfTwoWithOneName(t *testing.T) {
	chip := hostOf(t, mapTree{
		scaleHost + "scale_def.cpp":    `AddConfig("ascend950");`,
		scaleHost + "scale_tiling.cpp": `#include "dump.h"`,
		"math/common/op_kernel/dump.h": "",
		"math/common/utils/dump.h":     "",
		"math/common/utils/dump.cpp":   "",
	}).Chips[0]
	equal(t, []string{"math/common/utils/dump.cpp"}, chip.Libraries)
}

func TestFindOpbase(t *testing.T) {
	for _, place := range []string{"opbase", "repository/third_party/opbase", "named", "install"} {
		dir := t.TempDir()
		root, opbase := filepath.Join(dir, "repository"), filepath.Join(dir, place)
		t.Setenv("ASCEND_HOME_PATH", filepath.Join(dir, "install"))
		files := []string{"include/op_common/log/log.h", "src/op_common/log.cpp"}
		want := Opbase{
			Dir: opbase, Sources: []string{filepath.Join(opbase, files[1])},
			IncludeDirs: []string{opbase + "/include/op_common", opbase + "/include", opbase + "/src/op_common"},
		}
		if place == "install" {
			files, want = files[:1], Opbase{Dir: opbase, IncludeDirs: want.IncludeDirs[:1]}
		}
		for _, file := range files {
			if err := os.MkdirAll(filepath.Dir(filepath.Join(opbase, file)), 0o750); err != nil {
				t.Fatal(err)
			}
			if err := os.WriteFile(filepath.Join(opbase, file), nil, 0o600); err != nil {
				t.Fatal(err)
			}
		}
		got, _ := FindOpbase(root, []string{"../named/include/op_common"})
		equal(t, want, got)
	}
}

func TestABorrowedClassBringsItsBaseClass(t *testing.T) {
	const family = "math/family/op_host/"
	chip := hostOf(t, mapTree{
		scaleHost + "scale_def.cpp":    `AddConfig("ascend950")`,
		scaleHost + "scale_tiling.cpp": "#include \"../../family/op_host/classes.h\"\nREGISTER_TILING_TEMPLATE(Scale, Rows, 1);",
		family + "classes.h":           "class Planner {};\nclass Rows : public Planner {};",
		family + "planner.cpp":         "int Planner::Check() {}",
		family + "unrelated.cpp":       "int Other::Check() {}",
	}).Chips[0]
	equal(t, []string{family + "planner.cpp"}, chip.Libraries)
}

func TestADependencyInAVariable(t *testing.T) {
	const tiling = "math/family/op_host/family_tiling.cpp"
	chip := hostOf(t, mapTree{
		scaleHost + "CMakeLists.txt": `set(scale_depends math/family CACHE INTERNAL "What scale needs")`,
		scaleHost + "scale_def.cpp":  `AddConfig("ascend950")`,
		tiling:                       "IMPL_OP_OPTILING(Scale).Tiling(Tile);",
	}).Chips[0]
	equal(t, []string{tiling}, chip.Sources)
}
