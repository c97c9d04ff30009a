// Package headers holds our implementation of the CUDA headers and of the host's runtime.
package headers

import (
	"embed"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/owners/owners/internal/system/cache"
	"github.com/owners/owners/sim/internal/gpuheaders"
)

//go:embed include runtime
var files embed.FS

// The folders that Extract writes.
const (
	IncludeDir = "include"
	RuntimeDir = "runtime"
)

// aliases maps each header to the other names under which programs include it.
var aliases = map[string][]string{
	"cuda_runtime.h": {
		"cuda_runtime_api.h", "cuda_profiler_api.h", "device_launch_parameters.h", "device_functions.h",
		"device_atomic_functions.h", "device_types.h", "driver_types.h", "driver_functions.h", "builtin_types.h",
		"cuda_occupancy.h", "host_defines.h", "math_functions.h", "vector_types.h", "vector_functions.h",
	},
	"cublas_v2.h":                 {"cublas_api.h"},
	"cuda_pipeline.h":             {"cuda_pipeline_primitives.h"},
	"cooperative_groups/reduce.h": {"cooperative_groups/scan.h"},
	"hip/hip_runtime.h":           {"hip/hip_runtime_api.h", "hip/hip_vector_types.h", "hip/math_functions.h"},
	"cuda_fp16.h":                 {"hip/hip_fp16.h"},
	"cooperative_groups.h":        {"hip/hip_cooperative_groups.h"},
}

// contents maps every file's path to its text.
var contents = sync.OnceValue(func() map[string]string {
	all := map[string]string{}
	for _, tree := range []embed.FS{gpuheaders.Files, files} {
		_ = fs.WalkDir(tree, ".", func(name string, _ fs.DirEntry, _ error) error {
			if data, err := tree.ReadFile(name); err == nil { // Only folders fail: the files are in the binary.
				all[name] = string(data)
			}
			return nil
		})
	}
	for header, names := range aliases {
		for _, name := range names {
			all[IncludeDir+"/"+name] = fmt.Sprintf("#include <%s>\n", header)
		}
	}
	var runtime, hipNames strings.Builder
	for _, name := range []string{"runtime_types.h", "runtime.h", "runtime_templates.h"} {
		runtime.WriteString(all[IncludeDir+"/owners/"+name])
	}
	names := regexp.MustCompile(`\bcuda[A-Z]\w*`).FindAllString(runtime.String(), -1)
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		fmt.Fprintf(&hipNames, "#define hip%s %s\n", strings.TrimPrefix(name, "cuda"), name)
	}
	all[IncludeDir+"/owners/hip_names.h"] = hipNames.String()
	return all
})

// Key identifies what Extract writes.
var Key = sync.OnceValue(func() cache.Key { return cache.NewKey("cuda headers", fmt.Sprintf("%q", contents())) })

// Extract writes the headers and the runtime's sources below dir.
func Extract(dir string) error {
	for name, text := range contents() {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o750); err != nil {
			return err
		}
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			return err
		}
	}
	return nil
}
