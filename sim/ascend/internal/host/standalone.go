package host

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/owners/owners/internal/base/includes"
	"github.com/owners/owners/sim/internal/backend"
)

// ForProgram returns the compiler flags and the objects that give a whole program the chip's figures
// and Matmul's tiling. Both are empty if the sources, which are absolute paths, include no header for these.
func ForProgram(ctx context.Context, job backend.Job, sources []string) (flags, objects []string, err error) {
	s, err := newStandin(ctx, job)
	if err != nil {
		return nil, nil, err
	}
	dir := filepath.Join(s.dir, "program")
	closure, err := includes.OnDisk().Reach(sources, includes.Search{Dirs: append(slices.Clone(job.IncludeDirs), dir)})
	if err != nil || !slices.ContainsFunc(closure.Files, func(file string) bool { return strings.HasPrefix(file, dir) }) {
		return nil, nil, err
	}
	var settings strings.Builder
	for _, setting := range platformSettings(s.Chip) {
		fmt.Fprintf(&settings, "{%q,%q,%q},", setting[0], setting[1], setting[2])
	}
	object, err := s.object(ctx, append(slices.Clone(s.flags), "-fPIE", "-I"+s.IncludeDir, "-DOWNERS_SETTINGS="+settings.String()), "program/*.cpp")
	return []string{"-idirafter", dir}, []string{object}, err
}
