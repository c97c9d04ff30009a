package kernels

import (
	"maps"
	"slices"
	"testing"
)

func TestWhatHostCodeAffects(t *testing.T) {
	const definition = `AddConfig("ascend950");`
	base := mapTree{
		"norm/rms/op_kernel/rms.cpp":                    "",
		"norm/rms/op_host/rms_def.cpp":                  definition,
		"norm/rms/op_host/rms_tiling.cpp":               `#include "rms_tiling.h"`,
		"norm/rms/op_host/rms_tiling.h":                 `#include "op_host/tiling_base.h"`,
		"norm/rms/op_host/rms_rows.cpp":                 "int Rows(int n) {}",
		"norm/rms/op_host/op_api/aclnn_rms.cpp":         "",
		"norm/rms/tests/ut/op_host/test_rms_tiling.cpp": `#include "tiling_context_faker.h"`,
		"norm/rms/tests/ut/op_host/rows.csv":            "",
		"norm/gemma/op_kernel/gemma.cpp":                "",
		"norm/gemma/op_host/gemma_def.cpp":              definition,
		"norm/gemma/op_host/gemma_tiling.cpp":           "#include \"norm/rms/op_host/rms_rows.h\"\nint n = Rows(1);",
		"norm/rms/op_host/rms_rows.h":                   "",
		"common/inc/op_host/tiling_base.h":              "",
		"tests/ut/common/tiling_context_faker.h":        "",
	}
	for file, want := range map[string][]string{
		"norm/rms/op_host/rms_tiling.cpp":               {"norm/rms"},
		"common/inc/op_host/tiling_base.h":              {"norm/rms"},
		"norm/rms/tests/ut/op_host/test_rms_tiling.cpp": {"norm/rms"},
		"norm/rms/tests/ut/op_host/rows.csv":            {"norm/rms"},
		"norm/rms/op_host/rms_rows.cpp":                 {"norm/gemma"},
		"norm/rms/op_host/op_api/aclnn_rms.cpp":         nil,
		"tests/ut/common/tiling_context_faker.h":        nil,
	} {
		if got := slices.Sorted(maps.Keys(affectedBy(t, base, mapTree{file: base[file] + "\nint edited;"}))); !slices.Equal(got, want) {
			t.Errorf("%s affects %v, want %v", file, got, want)
		}
	}
}
