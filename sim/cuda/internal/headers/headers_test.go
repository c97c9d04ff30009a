package headers

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/owners/owners/internal/testkit/testenv"
)

func TestHeadersHaveNoWarnings(t *testing.T) {
	clang, dir := testenv.Clang(t), t.TempDir()
	if err := Extract(dir); err != nil {
		t.Fatal(err)
	}
	const (
		cuda       = "-std=gnu++17 -x cuda -nocudainc -nocudalib --cuda-path=. --cuda-gpu-arch=sm_80 -include cuda_runtime.h -include owners/entry.h "
		device     = "--cuda-device-only -Xclang -target-feature -Xclang +ptx70 -DOWNERS_DEVICE_PASS "
		everything = "-include cuda_fp16.h -include hip/hip_bf16.h -include cooperative_groups/scan.h -include math_constants.h -include mma.h -include cuda_fp8.h " +
			"-include cublasLt.h -include cuda.h -include curand_kernel.h -include cuda/pipeline -include cooperative_groups/memcpy_async.h -include omp.h -include hip/hip_runtime.h " + os.DevNull
	)
	runtime, _ := filepath.Glob(filepath.Join(dir, RuntimeDir, "*.cpp"))
	for name, args := range map[string][]string{
		"device":  strings.Fields(cuda + device + everything),
		"HIP":     strings.Fields(cuda + device + "-DOWNERS_HIP " + everything),
		"host":    strings.Fields(cuda + "--cuda-host-only " + everything),
		"C++":     strings.Fields("-std=gnu++17 -x c++ " + everything),
		"C":       strings.Fields("-x c -include cuda.h -include cublasLt.h -include omp.h " + os.DevNull),
		"runtime": append([]string{"-std=gnu++17"}, runtime...),
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			cmd := exec.CommandContext(t.Context(), clang.Path, append(strings.Fields("-fsyntax-only -Wall -Wextra -Werror -I "+IncludeDir), args...)...)
			cmd.Dir = dir
			if out, err := cmd.CombinedOutput(); err != nil {
				t.Errorf("%v\n%s", err, out)
			}
		})
	}
}
