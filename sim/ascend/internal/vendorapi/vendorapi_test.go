package vendorapi

import "testing"

func TestLacks(t *testing.T) {
	for name, want := range map[string]string{
		"Conv2D":          "the cube unit",
		"AscendC::Conv2D": "the cube unit",
		"Hccl":            "collectives",
		"tiled_partition": "SIMT",
		"Mmadd":           "",
		"DataCopyPadding": "",
		"value_type":      "",
		"unit":            "",
	} {
		if family, ok := Lacks(name); family != want || ok != (want != "") {
			t.Errorf("Lacks(%q) = %q, %v; want %q", name, family, ok, want)
		}
	}
	for header, want := range map[string]string{
		"simt_api/asc_simt.h": "SIMT",
		"lib/hccl/hccl.h":     "collectives",
		"lib/matmul/tiling.h": "the cube unit",
		"my/tiling.h":         "",
		"kernel_operater.h":   "",
	} {
		if family, ok := LacksHeader(header); family != want || ok != (want != "") {
			t.Errorf("LacksHeader(%q) = %q, %v; want %q", header, family, ok, want)
		}
	}
}
