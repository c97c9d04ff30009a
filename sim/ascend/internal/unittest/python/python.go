// Package python stands between a test and the Python scripts that it starts. It seeds them, and
// logs how each went.
package python

import (
	"context"
	_ "embed"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/owners/owners/internal/system/toolchain"
)

var (
	//go:embed python.sh
	wrapper []byte
	//go:embed sitecustomize.py
	seeder []byte
)

// Packages identifies what the tests' scripts can import. Installing or upgrading a package
// changes it, since a package's folder of metadata has its version in its name.
func Packages(ctx context.Context, tools *toolchain.Tools) string {
	found, _ := tools.Python(ctx) // With none, the stand-in says so for each script.
	names := []string{found.Path}
	for _, dir := range found.SearchPath {
		entries, _ := os.ReadDir(dir) // Python's path also names folders that do not exist.
		for _, entry := range entries {
			if entry.Name() != "__pycache__" {
				names = append(names, entry.Name())
			}
		}
	}
	return strings.Join(names, "/")
}

// Install writes the stand-in for the interpreter into scriptsDir.
func Install(scriptsDir string) error {
	return errors.Join(
		os.WriteFile(filepath.Join(scriptsDir, "python"), wrapper, 0o700),
		os.WriteFile(filepath.Join(scriptsDir, "python3"), wrapper, 0o700),
		os.WriteFile(filepath.Join(scriptsDir, "sitecustomize.py"), seeder, 0o600))
}

// Environment sends every script that a test starts through the installed stand-in, which appends to the file log.
func Environment(ctx context.Context, tools *toolchain.Tools, scriptsDir, log string) []string {
	found, _ := tools.Python(ctx) // With none, the stand-in says so for each script.
	list := string(filepath.ListSeparator)
	return []string{
		"PATH=" + scriptsDir + list + os.Getenv("PATH"),
		"PYTHONPATH=" + strings.Join(append([]string{scriptsDir}, found.SearchPath...), list),
		"PYTHONHASHSEED=0",
		"PYTHONDONTWRITEBYTECODE=1",
		// Sums then keep their order, and each job keeps to its core.
		"OMP_NUM_THREADS=1",
		"OPENBLAS_NUM_THREADS=1",
		"OWNERS_PYTHON=" + found.Path,
		"OWNERS_SCRIPT_LOG=" + log,
	}
}
