package toolchain

import (
	"context"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/owners/owners/internal/base/memo"
	"github.com/owners/owners/internal/system/sandbox"
)

var compilerFolders memo.Map[string, []string]

// Folders are what the compiler must be able to read besides the system.
func (c Compiler) Folders(ctx context.Context) []string {
	folders, _ := compilerFolders.Do(c.Path, func() ([]string, error) {
		program, err := filepath.EvalSymlinks(c.Path)
		if err != nil || strings.HasPrefix(program, "/usr/bin/") || strings.HasPrefix(program, "/usr/lib") {
			return nil, err
		}
		// It may be a script in front of the real compiler, which then says where it is installed.
		out, _ := exec.CommandContext(context.WithoutCancel(ctx), c.Path, "-print-search-dirs").Output()
		return append(installedIn(program), searchedFolders(string(out))...), nil
	})
	return folders
}

// installedIn includes a cross compiler's folder for its target, where conda keeps its C library.
func installedIn(program string) []string {
	bin := filepath.Dir(program)
	if filepath.Base(bin) != "bin" {
		return []string{program}
	}
	targets, _ := filepath.Glob(filepath.Join(filepath.Dir(bin), "*-linux-*")) // A prefix that is no pattern has none.
	return append(sandbox.Installation(bin), targets...)
}

// searchedFolders reads lines such as "programs: =/opt/gcc/libexec/gcc/x86_64-linux-gnu/14/:/opt/gcc/bin".
func searchedFolders(said string) []string {
	var folders []string
	for line := range strings.Lines(said) {
		_, list, _ := strings.Cut(strings.TrimSpace(line), ": ")
		for _, dir := range filepath.SplitList(strings.TrimPrefix(list, "=")) {
			dir = filepath.Clean(dir)
			if prefix, _, ok := strings.Cut(dir, "/lib/gcc/"); ok {
				dir = filepath.Join(prefix, "bin")
			}
			if folders = append(folders, dir); filepath.Base(dir) == "bin" {
				folders = append(folders, installedIn(filepath.Join(dir, "c++"))...)
			}
		}
	}
	return folders
}
