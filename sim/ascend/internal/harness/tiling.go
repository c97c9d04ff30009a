package harness

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/owners/owners/internal/base/includes"
	"github.com/owners/owners/internal/base/paths"
	"github.com/owners/owners/internal/cann"
	"github.com/owners/owners/sim/ascend/internal/cxxfile"
	"github.com/owners/owners/sim/ascend/internal/unittest/tiling"
	"github.com/owners/owners/sim/internal/backend"
	"github.com/owners/owners/sim/internal/cxx"
)

// writeTilingStructs writes the header that the vendor's build would generate from the host code among the
// kernel's files, and returns its path. It leaves the choice of the struct that GET_TILING_DATA reads to the case.
func writeTilingStructs(job backend.Job, params []backend.Param, sources []string, dir string) (string, error) {
	closure, err := includes.OnDisk().Reach(sources, includes.Search{Dirs: job.IncludeDirs})
	if err != nil {
		return "", err
	}
	var compiled []string
	for _, file := range closure.Files {
		if name, inside := cxx.Relative(job.Root, file); inside {
			compiled = append(compiled, name)
		}
	}
	kernelSide, err := cxxfile.Read(job.Root, compiled...)
	if err != nil {
		return "", err
	}
	for _, param := range params {
		kernelSide = append(kernelSide, cxxfile.File{Text: param.Struct})
	}
	host, err := hostHeaders(job, compiled)
	if err != nil {
		return "", err
	}
	var text string
	if slices.ContainsFunc(host, func(f cxxfile.File) bool { return strings.Contains(f.Text, "BEGIN_TILING_DATA_DEF") }) {
		text = "#pragma push_macro(\"GET_TILING_DATA\")\n" + tiling.Header(job.Dir, host, kernelSide) + "#pragma pop_macro(\"GET_TILING_DATA\")\n"
	}
	header := filepath.Join(dir, "tiling_structs.h")
	return header, os.WriteFile(header, []byte(text), 0o600)
}

// hostHeaders reads those that the kernel does not include itself, its own first.
func hostHeaders(job backend.Job, compiled []string) ([]cxxfile.File, error) {
	var own, others []string
	err := fs.WalkDir(os.DirFS(job.Root), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || entry.IsDir() || !cann.IsHostHeader(name) || slices.Contains(compiled, name):
		case paths.Within(name, job.Dir):
			own = append(own, name)
		default:
			others = append(others, name)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return cxxfile.Read(job.Root, append(own, others...)...)
}
