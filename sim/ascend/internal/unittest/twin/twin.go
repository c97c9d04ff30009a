// Package twin handles code that asks whether it is built for the vendor's CPU twin.
//
// Kernels ask for two reasons. At file scope it is to give their tests an entry point. Inside a
// function it is to skip what the twin cannot run, such as a SyncAll or all the register code. That
// code is what ships, and it runs here.
package twin

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/owners/owners/internal/cann"
	"github.com/owners/owners/sim/ascend/internal/cxxfile"
)

// Defines are the compiler flags that tell tests and kernels that they are built for a CPU.
var Defines = []string{"-D__CCE_KT_TEST__=1", "-DASCENDC_CPU_DEBUG=1"}

var (
	twinMacro     = regexp.MustCompile(`\b(__CCE_KT_TEST__|ASCENDC_CPU_DEBUG)\b`)
	deviceInclude = regexp.MustCompile(`#\s*(?:ifndef\s+|if.*!\s*defined\W+)(__CCE_KT_TEST__|ASCENDC_CPU_DEBUG)\b.*\s+#\s*include`)
	directive     = regexp.MustCompile(`^\s*#\s*(\w+)`)
	parameterList = regexp.MustCompile(`\)\s*(const)?\s*(noexcept)?\s*$`)
)

// TakeDeviceBranches rewrites the kernel code in a scratch copy, so that its functions take the device's branches.
func TakeDeviceBranches(root string) error {
	files, err := cxxfile.ReadKernelSide(root, ".")
	if err != nil {
		return err
	}
	for _, file := range files {
		mayAsk := strings.Contains(file.Text, "_KT_TEST_") || strings.Contains(file.Text, "_CPU_DEBUG")
		if !mayAsk || cann.InTests(file.Name) {
			continue
		}
		if err := os.WriteFile(filepath.Join(root, file.Name), []byte(deviceBranches(file)), 0o600); err != nil {
			return err
		}
	}
	return nil
}

// deviceBranches hides the twin's macros from the conditions inside functions. Lines keep their numbers.
func deviceBranches(file cxxfile.File) string {
	if deviceInclude.MatchString(file.Text) {
		// The device's branches need a header that the tests are kept from.
		return file.Text
	}
	lines := strings.Split(file.Text, "\n")
	// scopes says of each open brace whether it starts a function's body.
	var scopes []bool
	// Both branches of a condition may open the same function, so each starts from the scopes at its #if.
	var atIf [][]bool
	var pending, name string
	for i, line := range strings.Split(file.Code(), "\n") {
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
