package cann

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/owners/owners/internal/base/includes"
)

// opbaseHeaders start the names of opbase's headers.
var opbaseHeaders = []string{
	"op_common/", "atvoss/", "log/", "op_host/util/", "op_kernel/platform_util.h", "op_kernel/math_util.h",
	"util/math_util.h", "util/const_util.h", "util/shape_util.h", "util/platform_util.h", "util/fp16.h", "util/bfloat16.h",
	"infershape_broadcast_util.h", "infershape_elewise_util.h", "infershape_reduce_util.h", "tiling_base_",
	"op_host/infershape_broadcast_util.h", "op_host/infershape_elewise_util.h", "op_host/infershape_reduce_util.h", "op_host/tiling_base_",
}

// hostToolkitHeaders start the names of the toolkit's headers for host code.
var hostToolkitHeaders = []string{
	"register/", "graph/", "exe_graph/", "runtime/", "platform/", "tiling/", "base/", "external/", "ascendc/", "adv_api/",
	"kernel_tiling/", "lib/", "acl/", "aclnn/", "opdev/", "hccl/", "hcom/", "mmpa/", "toolchain/", "error_manager/", "nlohmann/",
	"ge_common/", "version/",
	"securec.h", "alog_pub.h", "dlog_pub.h", "slog.h", "kernel_operator", "gtest/", "gmock/",
}

// TestHelpers are the headers of a repository's helpers for tiling tests. They need the toolkit, so
// the simulator has its own.
var TestHelpers = []string{
	"any_value.h", "array_ops.h", "infershape_test_util.h", "infer_shape_context_faker.h", "infershape_context_faker.h",
	"infer_datatype_context_faker.h", "infer_shape_case_executor.h", "infershape_case_executor.h", "kernel_run_context_facker.h", "kernel_run_context_holder.h",
	"op_impl_registry.h", "op_tiling_context_builder.h", "op_tiling_parse_context_builder.h", "test_cube_util.h",
	"tiling_case_executor.h", "tiling_context_faker.h", "tiling_parse_context_faker.h", "ut_op_common.h", "ut_op_util.h",
}

// InOpbase reports whether a header, as an include spells it, is opbase's.
func InOpbase(spelling string) bool { return startsWithAny(spelling, opbaseHeaders) }

// InHostToolkit reports whether a header, as host code spells it, comes with the vendor's toolkit.
func InHostToolkit(spelling string) bool { return startsWithAny(spelling, hostToolkitHeaders) }

func startsWithAny(name string, prefixes []string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
}

// hostIncludeDirs lists the folders that the vendor's build gives the host code of the operator in dir.
func (r *Reader) hostIncludeDirs(dir string) []string {
	// The operator's own folder comes late, so that "op_host/NAME.h" is the common header if both exist.
	dirs := []string{path.Join(dir, hostDir), "common/inc", "common/inc/" + hostDir, "common/include", dir, "common/stub/" + tilingDir}
	return append(filter(dirs, r.hasFolder), ".")
}

// HostSearch says how the host code and the tiling tests of the operator in dir find their headers.
func (r *Reader) HostSearch(dir string) includes.Search {
	return includes.Search{
		Dirs:     r.hostIncludeDirs(dir),
		Fallback: func(includer, spelling string) string { return r.resolveHost(dir, includer, spelling) },
		Skip:     func(name string) bool { return InTests(name) && slices.Contains(TestHelpers, path.Base(name)) },
	}
}

// resolveHost stands in for the further include folders that CMake files add, in many ways.
func (r *Reader) resolveHost(dir, includer, spelling string) string {
	if InOpbase(spelling) || slices.Contains(TestHelpers, path.Base(spelling)) {
		return ""
	}
	if OnKernelSide(includer) {
		// The kernel's build sees the same forwards, so the two must agree.
		return r.Flat().Resolve(dir, includer, spelling, InHostToolkit)
	}
	owner := hostOwner(includer)
	for _, from := range []string{path.Join(owner, hostDir), owner} {
		if name := path.Join(from, spelling); r.graph.IsFile(name) {
			return name
		}
	}
	if InHostToolkit(spelling) {
		return ""
	}
	found := filter(r.Flat().endingAs(spelling, dir), func(name string) bool {
		return (InTests(includer) || !InTests(name)) && (inExperiments(includer) || !inExperiments(name))
	})
	// A kernel's header may have the name of one for the host, which wins if it is as near.
	best := nearest(found, includer)
	forHost := filter(found, func(name string) bool {
		return !OnKernelSide(name) && sharedFolders(name, includer) == sharedFolders(best, includer)
	})
	return cmp.Or(nearest(forHost, includer), best)
}

// inExperiments is true of contributed operators, which often are copies of others.
func inExperiments(name string) bool { return inFolder(name, "experimental") }

// hostOwner is the operator or shared folder whose host code a file is part of.
func hostOwner(file string) string {
	for _, folder := range []string{hostDir, tilingDir} {
		if owner, _, ok := strings.Cut(file, "/"+folder+"/"); ok {
			return owner
		}
	}
	return path.Dir(file)
}
