// Package python stands between a test and the Python scripts that it starts. It seeds them, and
// logs how each went.
package python

import (
	_ "embed"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
)

var (
	//go:embed python.sh
	wrapper []byte
	//go:embed sitecustomize.py
	seeder []byte
)

// interpreter is the one that the user's own shell would start.
type interpreter struct {
	executable string
	// searchPath has the folders that it imports from.
	searchPath []string
}

// find asks python3 where it and its packages are, since a test's scripts run without the
// HOME and the variables that a version manager or a user's own packages depend on.
var find = sync.OnceValue(func() interpreter {
	cmd := exec.Command("python3", "-c", "import sys; print(sys.executable, *sys.path[1:], sep='\\n')")
	cmd.Dir = os.TempDir()
	out, err := cmd.Output()
	if err != nil {
		return interpreter{}
	}
	lines := strings.Split(strings.TrimSpace(string(out)), "\n")
	return interpreter{executable: lines[0], searchPath: lines[1:]}
})

// Packages identifies what the tests' scripts can import. Installing or upgrading a package
// changes it, since a package's folder of metadata has its version in its name.
var Packages = sync.OnceValue(func() string {
	found := find()
	names := []string{found.executable}
	for _, dir := range found.searchPath {
		entries, _ := os.ReadDir(dir) // Python's path also names folders that do not exist.
		for _, entry := range entries {
			if entry.Name() != "__pycache__" {
				names = append(names, entry.Name())
			}
		}
	}
	return strings.Join(names, "/")
})

// Install writes the stand-in for the interpreter into scriptsDir.
func Install(scriptsDir string) error {
	return errors.Join(
		os.WriteFile(filepath.Join(scriptsDir, "python"), wrapper, 0o700),
		os.WriteFile(filepath.Join(scriptsDir, "python3"), wrapper, 0o700),
		os.WriteFile(filepath.Join(scriptsDir, "sitecustomize.py"), seeder, 0o600))
}

// Environment sends every script that a test starts through the installed stand-in, which appends to the file log.
func Environment(scriptsDir, log string) []string {
	found := find()
	list := string(filepath.ListSeparator)
	return []string{
		"PATH=" + scriptsDir + list + os.Getenv("PATH"),
		"PYTHONPATH=" + strings.Join(append([]string{scriptsDir}, found.searchPath...), list),
		"PYTHONHASHSEED=0",
		"PYTHONDONTWRITEBYTECODE=1",
		// Sums then keep their order, and each job keeps to its core.
		"OMP_NUM_THREADS=1",
		"OPENBLAS_NUM_THREADS=1",
		"OWNERS_PYTHON=" + found.executable,
		"OWNERS_SCRIPT_LOG=" + log,
	}
}
