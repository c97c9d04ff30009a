package toolchain

import (
	"cmp"
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"

	"github.com/owners/owners/internal/system/sandbox"
)

// Python is an interpreter that answered on this machine.
type Python struct {
	// Path is the interpreter itself, not a version manager's stand-in.
	Path string
	// NumPy is the version of that package, or empty if it cannot be imported.
	NumPy string
	// SearchPath has the folders that it imports from, the user's own packages among them.
	SearchPath []string
	// Folders are what it must be able to read.
	Folders []string
}

// describePython prints the search path after four other lines.
const describePython = `import sys
sys.path = list(filter(None, sys.path))
try:
    from numpy import __version__ as version
except Exception:
    version = ""
print(sys.executable, sys.prefix, sys.base_prefix, version, *sys.path, sep="\n")`

type pythonLookup struct {
	mu    sync.Mutex
	asked bool
	found Python
	err   error
}

// Python returns the interpreter for operators' scripts: the one that is named, or else the first
// python3 on PATH that has NumPy, or else the first.
func (t *Tools) Python(ctx context.Context) (Python, error) {
	t.python.mu.Lock()
	defer t.python.mu.Unlock()
	if !t.python.asked {
		t.python.found, t.python.err = t.findPython(ctx)
		t.python.asked = ctx.Err() == nil
	}
	return t.python.found, t.python.err
}

func (t *Tools) findPython(ctx context.Context) (Python, error) {
	candidates, what := append(onPath("python3"), "/usr/bin/python3"), "python3"
	if name := chosen("OWNERS_PYTHON", t.PythonName); name != "" {
		candidates, what = []string{name}, "a Python named "+name
	}
	var best Python
	for _, name := range candidates {
		if found, ok := askPython(ctx, name); ok && (best.Path == "" || found.NumPy != "") {
			best = found
		}
		if best.NumPy != "" {
			break
		}
	}
	if ctx.Err() != nil || best.Path == "" {
		return Python{}, cmp.Or[error](ctx.Err(), &MissingError{
			What:   what,
			Remedy: "install it (Debian and Ubuntu: apt-get install python3-numpy; macOS: brew install numpy) or set OWNERS_PYTHON",
		})
	}
	return best, nil
}

// askPython asks where the packages are, since scripts run without the HOME and the variables that
// those may depend on.
func askPython(ctx context.Context, name string) (Python, bool) {
	cmd := exec.CommandContext(ctx, name, "-c", describePython)
	// A version manager would obey the files of the work tree, which are the change's own.
	cmd.Dir = string(os.PathSeparator)
	out, err := cmd.Output()
	lines := strings.Split(strings.TrimRight(string(out), "\n"), "\n")
	if err != nil || len(lines) < 4 {
		return Python{}, false
	}
	found := Python{Path: lines[0], NumPy: lines[3], SearchPath: lines[4:]}
	for _, prefix := range lines[1:3] {
		found.Folders = append(found.Folders, sandbox.Installation(filepath.Join(prefix, "bin"))...)
	}
	found.Folders = append(append(found.Folders, found.Path), found.SearchPath...)
	return found, true
}

// PathPythonFolders returns where each python3 on PATH is installed. That of a virtual environment
// is a link to another place.
func PathPythonFolders() []string {
	var folders []string
	for _, link := range onPath("python3") {
		if program, err := filepath.EvalSymlinks(link); err == nil {
			folders = append(folders, installedIn(program)...)
		}
	}
	return folders
}

func onPath(name string) []string {
	var programs []string
	for _, dir := range filepath.SplitList(os.Getenv("PATH")) {
		if program, err := exec.LookPath(filepath.Join(dir, name)); err == nil && filepath.IsAbs(dir) {
			programs = append(programs, program)
		}
	}
	return programs
}
