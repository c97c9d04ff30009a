package unittest

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"
)

// python is the interpreter that the user's own shell would start.
type python struct {
	executable string
	// searchPath has the folders that it imports from.
	searchPath []string
}

// findPython asks python3 where it and its packages are, since a test's scripts run without the
// HOME and the variables that a version manager or a user's own packages depend on.
var findPython = sync.OnceValue(func() python {
	cmd := exec.Command("python3", "-c", "import sys; print(sys.executable, *sys.path[1:], sep='\\n')")
	cmd.Dir = os.TempDir()
	out, err := cmd.Output()
	if err != nil {
		return python{}
	}
	lines := strings.Split(strings.TrimSpace(string(out)), "\n")
	return python{executable: lines[0], searchPath: lines[1:]}
})

// PythonPackages identifies what the tests' scripts can import. Installing or upgrading a package
// changes it, since a package's folder of metadata has its version in its name.
var PythonPackages = sync.OnceValue(func() string {
	found := findPython()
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

// scriptEnvironment puts harness/scripts in the way of every Python script that a test starts.
func scriptEnvironment(scriptsDir, log string) []string {
	found := findPython()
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

// script is one run of the interpreter, as harness/scripts/python.sh logged it.
type script struct {
	name   string
	status int
	// journalSize is how far the test had got.
	journalSize int
	// lacks is the error for a package that is not installed.
	lacks  string
	output string
}

func parseScriptLog(log string) []script {
	var scripts []script
	for entry := range strings.SplitSeq(log, "\036") {
		fields := strings.SplitN(entry, "\037", 5)
		if len(fields) < 5 {
			continue
		}
		s := script{name: filepath.Base(fields[2]), output: strings.TrimSpace(fields[4])}
		s.status, _ = strconv.Atoi(fields[0])
		s.journalSize, _ = strconv.Atoi(strings.TrimSpace(fields[1]))
		_, s.lacks, _ = strings.Cut(fields[3], "Error: ")
		scripts = append(scripts, s)
	}
	return scripts
}

// mayMend reports whether the script broke for a reason that [PythonPackages] does not capture.
func (s script) mayMend() bool { return s.broke() && s.lacks == "" }

// broke reports whether the script did not get as far as a result.
func (s script) broke() bool {
	return s.lacks != "" || s.status != 0 && brokenScript.MatchString(s.output)
}

var (
	brokenScript = regexp.MustCompile(`(?m)^(\w+\.)*([A-Z]\w*)?(Error|Exception): |can't open file`)
	complaint    = regexp.MustCompile(`\bFAIL(ED)?\b`)
)

// complains reports whether a comparison ran and found a difference. Many only print that.
func (s script) complains() bool {
	return strings.Contains(s.output, "AssertionError") || !s.broke() && (s.status != 0 || complaint.MatchString(s.output))
}

// reason says in a line why the script failed.
func (s script) reason() string {
	switch {
	case s.lacks != "":
		return s.lacks
	case s.output == "":
		return "exit status " + strconv.Itoa(s.status)
	default:
		return s.output[strings.LastIndexByte(s.output, '\n')+1:]
	}
}
