package kernels

import (
	"maps"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
)

var repository = mapTree{
	"norm/rms/op_kernel/rms.cpp":                  `#include "rms_base.h"`,
	"norm/rms/op_kernel/rms_base.h":               `#include "../inc/utils.h"`,
	"norm/rms/op_host/rms_tiling.cpp":             "",
	"norm/rms/README.md":                          "",
	"norm/gemma/op_kernel/arch35/gemma.cpp":       `#include "../../rms/rms_base.h"`,
	"experimental/norm/rms/op_kernel/rms_base.h":  "",
	"common/inc/op_kernel/utils.h":                "",
	"matmul/common/cmct/block.h":                  "",
	"matmul/mm/op_kernel/mm.cpp":                  "#if __has_include(\"../common/cmct/block.h\")\n#endif",
	"matmul/mm/tests/ut/op_kernel/test_mm.cpp":    "",
	"gpu/scan/kernel.yaml":                        "{target: cuda, program: main.cu, include: ../include}",
	"gpu/scan/main.cu":                            "#include <warp.cuh>",
	"gpu/scan/docs/figure.png":                    "",
	"gpu/include/warp.cuh":                        "",
	"gpu/include/unused.cuh":                      "",
	"device/run/kernel.yaml":                      "{target: command, run: sh ../../scripts/go.sh, inputs: [../data]}",
	"device/run/nested/kernel.yaml":               "{target: command, run: 'true'}",
	"device/data/x.bin":                           "",
	"device/data/README.md":                       "",
	"scripts/go.sh":                               "",
	"tests/framework/op_kernel/not_an_op.cpp":     "",
	"norm/rms/tests/ut/op_host/test_rms_host.cpp": "",
}

func TestFind(t *testing.T) {
	want := []string{"device/run", "device/run/nested", "gpu/scan", "matmul/mm", "norm/gemma", "norm/rms"}
	if got := Find(repository, Options{}).Names(); !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
	if got := Find(repository, Options{Exclude: []string{"device", "**/g*"}}).Names(); !slices.Equal(got, []string{"matmul/mm", "norm/rms"}) {
		t.Errorf("with exclusions, got %v", got)
	}
}

func TestWhatAFileAffects(t *testing.T) {
	for file, want := range map[string][]string{
		"norm/rms/op_kernel/rms_base.h":            {"norm/gemma", "norm/rms"},
		"common/inc/op_kernel/utils.h":             {"norm/gemma", "norm/rms"},
		"matmul/common/cmct/block.h":               {"matmul/mm"},
		"matmul/mm/tests/ut/op_kernel/test_mm.cpp": {"matmul/mm"},
		"gpu/include/warp.cuh":                     {"gpu/scan"},
		"device/data/x.bin":                        {"device/run"},
		"scripts/go.sh":                            {"device/run"},
		"device/run/nested/kernel.yaml":            {"device/run/nested"},

		"experimental/norm/rms/op_kernel/rms_base.h": nil, "gpu/include/unused.cuh": nil,
		"norm/rms/op_host/rms_tiling.cpp": nil, "norm/rms/tests/ut/op_host/test_rms_host.cpp": nil,
		"norm/rms/README.md": nil, "gpu/scan/docs/figure.png": nil, "device/data/README.md": nil,
	} {
		for _, edit := range []string{repository[file] + "\n", deleted} {
			if got := slices.Sorted(maps.Keys(affectedBy(t, repository, mapTree{file: edit}))); !slices.Equal(got, want) {
				t.Errorf("%s (%q) affects %v, want %v", file, edit, got, want)
			}
		}
	}
}

func TestTheReasonIsTheChainOfIncludes(t *testing.T) {
	got := affectedBy(t, repository, mapTree{"common/inc/op_kernel/utils.h": "\n"})["norm/gemma"]
	want := []string{"norm/gemma/op_kernel/arch35/gemma.cpp -> norm/rms/op_kernel/rms_base.h -> common/inc/op_kernel/utils.h"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestDoubtWidensTheSelection(t *testing.T) {
	base := maps.Clone(repository)
	base["gpu/scan/main.cu"] = "#include CHOSEN_HEADER"
	base["device/run/kernel.yaml"] = "target: [command"
	got := slices.Sorted(maps.Keys(affectedBy(t, base, mapTree{"gpu/include/unused.cuh": "\n"})))
	if want := []string{"device/run", "gpu/scan"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestANewHeaderThatShadowsAnotherAffectsItsIncluders(t *testing.T) {
	base := maps.Clone(repository)
	base["gpu/scan/main.cu"], base["gpu/include/warp.cuh"] = `#include "../lib/a.h"`, ""
	base["gpu/lib/a.h"] = `#include "warp.cuh"`
	if got := affectedBy(t, base, mapTree{"gpu/lib/warp.cuh": ""}); len(got) != 1 || got["gpu/scan"] == nil {
		t.Errorf("got %v", got)
	}
}

func TestADeletedHeaderIsNotReplacedByItsExperimentalCopy(t *testing.T) {
	tree := maps.Clone(repository)
	delete(tree, "norm/rms/op_kernel/rms_base.h")
	k, err := Find(tree, Options{}).Kernel("norm/rms")
	if err != nil {
		t.Fatal(err)
	}
	if b, err := k.Bundle(); err != nil || len(b.Forwards) > 0 {
		t.Errorf("got %v, %v", b.Forwards, err)
	}
}

func TestACopyOfTheToolkitsHeadersIsNotBuiltWith(t *testing.T) {
	base := maps.Clone(repository)
	base["matmul/mm/op_kernel/mm.cpp"] = "#include \"c_api/asc_simd.h\"\n#include \"cmct/block.h\""
	base["vendor/include/kernel_operator.h"], base["vendor/include/c_api/asc_simd.h"] = "", ""
	if got := affectedBy(t, base, mapTree{"vendor/include/c_api/asc_simd.h": "\n"}); len(got) > 0 {
		t.Errorf("got %v", got)
	}
	if got := affectedBy(t, base, mapTree{"matmul/common/cmct/block.h": "\n"}); got["matmul/mm"] == nil {
		t.Error("another header was not found by the end of its path")
	}
}

func TestAnotherToolsKernelYAMLIsNoKernel(t *testing.T) {
	tree := mapTree{
		"pod/kernel.yaml":      "apiVersion: v1\nkind: Pod\nmetadata: {name: jupyter}\n---\nkind: Service\n",
		"template/kernel.yaml": "{{- if .Values.on }}\nkind: Pod\n{{- end }}\n",
		"linux/kernel.yaml":    "name: linux\nversion: 6\ntarget: x86_64\n",
		"playbook/kernel.yaml": "- hosts: all\n",
		"typo/kernel.yaml":     "{traget: cuda, source: k.cu}",
		"cut/kernel.yaml":      "target: [cuda",
		"empty/kernel.yaml":    "",
	}
	if got := Find(tree, Options{}).Names(); !slices.Equal(got, []string{"cut", "empty", "typo"}) {
		t.Errorf("got %v", got)
	}
}

func TestAnUnreadableManifestIsSelectedOnlyByWhatItMayNeed(t *testing.T) {
	base := mapTree{"near/kernel.yaml": "target: [cuda", "far/kernel.yaml": "target: [cuda\ninputs: ../data"}
	for file, want := range map[string][]string{"README.md": nil, "data/x.bin": {"far"}, "near/x.bin": {"far", "near"}, "lib/a.h": {"far", "near"}} {
		if got := slices.Sorted(maps.Keys(affectedBy(t, base, mapTree{file: ""}))); !slices.Equal(got, want) {
			t.Errorf("%s affects %v, want %v", file, got, want)
		}
	}
}
