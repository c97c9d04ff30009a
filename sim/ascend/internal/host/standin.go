package host

import (
	"context"
	"embed"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/owners/owners/internal/cann"
	"github.com/owners/owners/internal/system/cache"
	"github.com/owners/owners/sim/ascend/internal/build"
	"github.com/owners/owners/sim/ascend/internal/headers"
	"github.com/owners/owners/sim/internal/backend"
	"github.com/owners/owners/sim/internal/cxx"
)

//go:embed standin
var standinFiles embed.FS

// vendorHeaders are the names by which operators ask for the host API. Every unit starts with the
// precompiled header that holds all of it, so these files are nearly empty.
var vendorHeaders = map[string]string{
	"":                        "securec.h",
	"ascendc/host_api/tiling": "template_argument.h",
	"base/registry":           "op_impl_space_registry_v2.h",
	"exe_graph/runtime":       runtimeHeaders,
	"runtime":                 runtimeHeaders + " rt_external_base.h",
	"error_manager":           "error_manager.h",
	"graph":                   "ascend_string.h c_types.h ge_error_codes.h graph.h operator.h tensor.h types.h",
	"graph/utils":             "type_utils.h",
	"platform":                "platform_ascendc.h platform_info.h platform_info_def.h platform_infos_def.h soc_spec.h",
	"register":                "op_def.h op_def_registry.h op_impl_registry.h op_impl_kernel_registry.h device_op_impl_registry.h register_types.h tilingdata_base.h",
	"tiling":                  "template_argument.h tiling_api.h",
	"tiling/platform":         "platform_ascendc.h",
	"tiling/math":             "exp_tiling.h log_tiling.h power_tiling.h sign_tiling.h",
	"tiling/sort":             "sort_tiling_intf.h",
	"tiling/matmul":           "bmm_tiling.h matmul_tiling.h matmul_tiling_base.h matmul_tilingdata.h",
	"adv_api/math":            "power_tiling.h",
	"utils":                   "extern_math_util.h",
}

// sharedHeaders maps files of the stand-in to those of the kernel's headers that they are copies of.
var sharedHeaders = map[string]string{
	"include/owners/host/securec.h":       "include/securec.h",
	"include/owners/matmul/cube_tiling.h": "include/owners/matmul/cube_tiling.h",
}

const runtimeHeaders = "compute_node_info.h continuous_vector.h extended_kernel_context.h infer_datatype_context.h " +
	"infer_shape_context.h infer_shape_range_context.h kernel_context.h kernel_run_context.h runtime_attrs.h shape.h " +
	"storage_format.h storage_shape.h stride.h tensor.h tiling_context.h tiling_data.h tiling_parse_context.h"

// commonFlags favour the compiler's speed. Without position independence, an address is the one in the line table.
var commonFlags = []string{"-std=gnu++17", "-O0", "-pipe", "-gdwarf-4", "-g1", "-fno-pie", "-pthread", "-fno-strict-aliasing", "-ffp-contract=off", "-w", "-Wno-narrowing"}

// zeroLocals makes the unset fields of a local tiling struct the same on every run. Older compilers lack it.
const zeroLocals = "-ftrivial-auto-var-init=zero"

// standinKey leaves out the kernels' own headers, so that host code stays built when they change.
var standinKey = sync.OnceValues(func() (cache.Key, error) {
	key, err := build.FilesKey(standinFiles)
	parts, errs := []string{string(key)}, []error{err}
	for _, name := range slices.Sorted(maps.Values(sharedHeaders)) {
		text, err := fs.ReadFile(headers.Files, name)
		parts, errs = append(parts, string(text)), append(errs, err)
	}
	return cache.NewKey(parts...), errors.Join(errs...)
})

// standin is our version of the vendor's host API, ready to compile against.
type standin struct {
	*build.Builder
	// dir holds the sources.
	dir string
	// flags suit every unit and chip.
	flags []string
}

func newStandin(ctx context.Context, job backend.Job) (*standin, error) {
	builder, err := build.New(ctx, job)
	if err != nil {
		return nil, err
	}
	key, err := standinKey()
	if err != nil {
		return nil, err
	}
	dir, err := builder.CompileOwn(ctx, "the host API's sources", []string{string(key), strings.Join(emptyHeaders(), " ")}, extractStandin)
	if err != nil {
		return nil, err
	}
	dir = filepath.Join(dir, "standin")
	flags := append(slices.Clone(commonFlags), "-I"+filepath.Join(dir, "include"))
	if slices.Contains(builder.Flags, zeroLocals) {
		flags = append(flags, zeroLocals)
	}
	return &standin{builder, dir, flags}, nil
}

// emptyHeaders lists the files that only need to exist, by their paths in the stand-in.
func emptyHeaders() []string {
	var files []string
	for folder, names := range vendorHeaders {
		for name := range strings.FieldsSeq(names) {
			files = append(files, filepath.Join("include", folder, name))
		}
	}
	for _, name := range cann.TestHelpers {
		files = append(files, filepath.Join("recorder", name), filepath.Join("recorder/tests/ut/common", name))
	}
	slices.Sort(files)
	return files
}

func extractStandin(dir string) error {
	errs := []error{os.CopyFS(dir, standinFiles)}
	write := func(name string, text []byte) {
		name = filepath.Join(dir, "standin", name)
		errs = append(errs, os.MkdirAll(filepath.Dir(name), 0o750), os.WriteFile(name, text, 0o600))
	}
	for name, source := range sharedHeaders {
		text, err := fs.ReadFile(headers.Files, source)
		errs = append(errs, err)
		write(name, text)
	}
	for _, name := range emptyHeaders() {
		var text []byte
		if strings.HasPrefix(filepath.Base(name), "ut_op_") {
			text = []byte("using namespace ge;\n") // Tests that include these count on it.
		} else if name == "include/tiling/tiling_api.h" || strings.HasPrefix(name, "include/tiling/matmul/") {
			text = []byte("#include \"owners/host/library_names.h\"\n")
		}
		write(name, text)
	}
	return errors.Join(errs...)
}

// precompiled returns the flags that start a unit with one of our headers.
func (s *standin) precompiled(ctx context.Context, header string) ([]string, error) {
	name := filepath.Base(header)
	flags := append(slices.Clone(s.flags), "-I"+filepath.Join(s.dir, filepath.Dir(header)))
	dir, err := s.CompileOwn(ctx, name, flags, func(dir string) error {
		// A compiler takes NAME.gch only if NAME lies beside it.
		if err := os.WriteFile(filepath.Join(dir, name), []byte(`#include "`+filepath.Join(s.dir, header)+"\"\n"), 0o600); err != nil {
			return err
		}
		return cxx.Run(ctx, s.Compiler, dir, slices.Concat(flags, []string{"-x", "c++-header", filepath.Join(dir, name), "-o", name + ".gch"})...)
	})
	return slices.Concat(flags, []string{"-include", filepath.Join(dir, name)}), err
}

// runtimeSources implement the host API.
const runtimeSources = "runtime/**/*.cpp"

// object compiles some of our sources as one unit. They need no line table.
func (s *standin) object(ctx context.Context, flags []string, pattern string) (string, error) {
	dir, err := s.CompileOwn(ctx, "the host API's "+pattern, flags, func(dir string) error {
		sources, err := doublestar.Glob(os.DirFS(s.dir), pattern)
		var unit strings.Builder
		for _, source := range sources {
			unit.WriteString(`#include "` + filepath.Join(s.dir, source) + "\"\n")
		}
		if err := errors.Join(err, os.WriteFile(filepath.Join(dir, "unit.cpp"), []byte(unit.String()), 0o600)); err != nil {
			return err
		}
		return cxx.Run(ctx, s.Compiler, dir, slices.Concat(flags, []string{"-g0", "-c", "unit.cpp"})...)
	})
	return filepath.Join(dir, "unit.o"), err
}
