package headers

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/owners/owners/sim/ascend/internal/trace"
)

// aliases maps each of our headers to the vendor's other names for it or for a part of it. Kernels
// often include a header of the cube unit or the host and use nothing from it, so those are here
// too; a name that they do use is then reported as not simulated.
var aliases = map[string]string{
	"tiling/template_argument.h": `ascendc/host_api/tiling/template_argument.h utils/tiling/template_argument.h graph/c_types.h`,
	"kernel_operator.h": `
		kernel_basic_intf.h kernel_common.h kernel_cube_intf.h kernel_event.h kernel_fp16.h kernel_log.h
		kernel_macros.h kernel_operator_atomic_intf.h kernel_operator_block_sync_intf.h
		kernel_operator_data_copy_intf.h kernel_operator_dump_tensor_intf.h kernel_operator_intf.h
		kernel_operator_list_tensor_intf.h kernel_pop_stack_buffer.h kernel_tensor.h kernel_tpipe.h
		kernel_type.h kernel_utils.h kernel_vec_intf.h kernel_tiling/kernel_tiling.h stub_def.h stub_fun.h
		version/asc_devkit_version.h impl/dav_c220/kernel_operator_reg_others_impl.h
		basic_api/kernel_basic_intf.h basic_api/kernel_operator_block_sync_intf.h
		basic_api/kernel_operator_utils_intf.h basic_api/kernel_vec_intf.h micro_api/kernel_micro_intf.h

		adv_api/kernel_tiling.h adv_api/activation/gelu.h adv_api/activation/silu.h adv_api/activation/softmax.h
		adv_api/index/arithprogression.h adv_api/math/atan.h adv_api/math/axpy.h adv_api/math/cos.h
		adv_api/math/cumsum.h adv_api/math/erf.h adv_api/math/erfc.h adv_api/math/exp.h adv_api/math/fmod.h
		adv_api/math/log.h adv_api/math/power.h adv_api/math/sin.h adv_api/math/xor.h adv_api/pad/broadcast.h
		adv_api/quantization/ascend_antiquant.h adv_api/quantization/ascend_dequant.h
		adv_api/quantization/ascend_quant.h adv_api/reduce/reduce.h adv_api/reduce/sum.h
		adv_api/select/selectwithbytesmask.h adv_api/sort/sort.h adv_api/utils/init_global_memory.h
		pad/broadcast.h quantization/ascend_dequant.h utils/init_global_memory.h
		lib/math/kernel_operator_acos_intf.h lib/math/kernel_operator_asin_intf.h lib/math/kernel_operator_atan_intf.h
		lib/math/kernel_operator_cos_intf.h lib/math/kernel_operator_erf_intf.h lib/math/kernel_operator_log_intf.h
		lib/math/kernel_operator_power_intf.h lib/math/kernel_operator_sin_intf.h lib/math/kernel_operator_sinh_intf.h
		lib/math/kernel_operator_tan_intf.h lib/math/kernel_operator_tanh_intf.h
		lib/sigmoid/kernel_operator_sigmoid_intf.h
		lib/std/tuple.h lib/std/type_traits.h std/algorithm.h utils/std/algorithm.h

		lib/matmul_intf.h lib/matrix/matmul/tiling.h platform/platform_infos_def.h register/op_def_registry.h aclrt_launcher.h`,
}

// WriteAliases completes a copy of the include folder with the vendor's other names for its headers,
// and with the trace's numbers.
func WriteAliases(includeDir string) error {
	for header, names := range aliases {
		for name := range strings.FieldsSeq(names) {
			file := filepath.Join(includeDir, name)
			if _, err := os.Stat(file); !errors.Is(err, fs.ErrNotExist) {
				continue
			}
			if err := os.MkdirAll(filepath.Dir(file), 0o750); err != nil {
				return err
			}
			if err := os.WriteFile(file, []byte("#include <"+header+">\n"), 0o600); err != nil {
				return err
			}
		}
	}
	return os.WriteFile(filepath.Join(includeDir, "owners/core/trace_format.h"), []byte(trace.Header()), 0o600)
}

// Aliases describes what WriteAliases writes, for a cache key.
func Aliases() string { return fmt.Sprint(aliases, trace.Header()) }
