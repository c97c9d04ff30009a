package unittest

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// Kernels ask whether they are built for the vendor's CPU twin for two reasons. At file scope it is
// to give their tests an entry point. Inside a function it is to skip what the twin cannot run, such
// as a SyncAll or all the register code. That code is what ships, and it runs here.

var (
	twinMacro     = regexp.MustCompile(`\b(__CCE_KT_TEST__|ASCENDC_CPU_DEBUG)\b`)
	deviceInclude = regexp.MustCompile(`#\s*ifndef\s+(__CCE_KT_TEST__|ASCENDC_CPU_DEBUG)\s+#\s*include`)
	directive     = regexp.MustCompile(`^\s*#\s*(\w+)`)
	literal       = regexp.MustCompile(`"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)'`)
	parameterList = regexp.MustCompile(`\)\s*(const)?\s*(noexcept)?\s*$`)
)

// takeDeviceBranches applies deviceBranches to the kernel code in a scratch copy.
func takeDeviceBranches(root string) error {
	return fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || !isKernelSide(name) || strings.Contains("/"+name, "/tests/") {
			return err
		}
		files, err := readSources(root, []string{name})
		if err != nil || !strings.Contains(files[0].text, "_KT_TEST_") && !strings.Contains(files[0].text, "_CPU_DEBUG") {
			return err
		}
		return os.WriteFile(filepath.Join(root, name), []byte(deviceBranches(files[0])), 0o600)
	})
}

// deviceBranches hides the twin's macros from the conditions inside functions. Lines keep their numbers.
func deviceBranches(file sourceFile) string {
	if deviceInclude.MatchString(file.text) {
		// The device's branches need a header that the tests are kept from.
		return file.text
	}
	lines := strings.Split(file.text, "\n")
	// scopes says of each open brace whether it starts a function's body.
	var scopes []bool
	// Both branches of a condition may open the same function, so each starts from the scopes at its #if.
	var atIf [][]bool
	var pending, name string
	for i, line := range strings.Split(literal.ReplaceAllString(file.code(), `""`), "\n") {
		if match := directive.FindStringSubmatch(line); match != nil {
			name = match[1]
		} else if name == "" {
			scopes, pending = followBraces(scopes, pending, line)
			continue
		} else if name != "define" {
			name = "continued"
		}
		switch last := len(atIf) - 1; {
		case strings.HasPrefix(name, "if"):
			atIf = append(atIf, slices.Clone(scopes))
		case strings.HasPrefix(name, "el") && last >= 0:
			scopes = slices.Clone(atIf[last])
		case name == "endif" && last >= 0:
			atIf = atIf[:last]
		}
		if slices.Contains(scopes, true) && name != "define" {
			lines[i] = twinMacro.ReplaceAllString(lines[i], "OWNERS_NOT_$1")
		}
		if !strings.HasSuffix(strings.TrimSpace(line), `\`) {
			name = ""
		}
	}
	return strings.Join(lines, "\n")
}

// followBraces reads one line of code. Pending is the code since the last brace.
func followBraces(scopes []bool, pending, line string) ([]bool, string) {
	for {
		at := strings.IndexAny(line, "{}")
		if at < 0 {
			return scopes, pending + line + " "
		}
		if line[at] == '{' {
			scopes = append(scopes, parameterList.MatchString(pending+line[:at]))
		} else if len(scopes) > 0 {
			scopes = scopes[:len(scopes)-1]
		}
		pending, line = "", line[at+1:]
	}
}
