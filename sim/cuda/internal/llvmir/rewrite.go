// Package llvmir edits the unoptimised LLVM IR of device code, on its way to PTX.
//
// Optimisation would delete the faults that we look for, so clang does none. These edits put back
// what the checks need of it, and touch no access to shared or global memory except to widen it.
// A line in a form that they do not know is left as it is, which is always correct.
package llvmir

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/owners/owners/sim/cuda/internal/program"
)

var (
	// The PTX back end has no code for these intrinsics.
	mathIntrinsic = regexp.MustCompile(`@llvm\.(a?(?:sin|cos|tan)h?|atan2|exp(?:2|10)?|log(?:2|10)?|powi?|ldexp|ll?round|ll?rint)(?:\.i64)?\.f(32|64)(?:\.i32)?\(`)
	// Its code for fmod is inexact.
	remainder   = regexp.MustCompile(`= frem (float|double) ([^,]+), ([^,]+)`)
	typedAccess = regexp.MustCompile(`\n  store [^\n]*\* %`)
	managedMark = regexp.MustCompile(`^@"?([^ "]+)"? = .*(, section "owners,managed")`)
)

// HasTypedPointers recognises the IR of clang 14, in which Rewrite leaves variables and copies alone.
func HasTypedPointers(module string) bool { return typedAccess.MatchString(module) }

// Rewrite returns the edited module and the names of its managed variables.
func Rewrite(module string) (edited string, managed []string) {
	var out, body []string
	editable := !HasTypedPointers(module)
	for line := range strings.SplitSeq(module, "\n") {
		if strings.Contains(line, "@llvm.") {
			line = mathIntrinsic.ReplaceAllStringFunc(line, libraryName)
		}
		if strings.Contains(line, "= frem ") {
			line = remainder.ReplaceAllStringFunc(line, libraryRemainder)
		}
		switch {
		case body != nil && line == "}":
			out, body = append(append(out, newFunction(body).rewrite()...), line), nil
		case body != nil, editable && strings.HasPrefix(line, "define "):
			body = append(body, line)
		case isFill(line):
		default:
			if match := managedMark.FindStringSubmatch(line); match != nil {
				managed, line = append(managed, match[1]), strings.Replace(line, match[2], "", 1)
			}
			out = append(out, line)
		}
	}
	return strings.Join(append(append(out, body...), remainderDeclarations), "\n"), managed
}

func libraryName(intrinsic string) string {
	match := mathIntrinsic.FindStringSubmatch(intrinsic)
	return "@" + program.LibraryPrefix + match[1] + map[string]string{"32": "f"}[match[2]] + "("
}

const remainderDeclarations = "declare float @" + program.LibraryPrefix + "fmodf(float, float)\n" +
	"declare double @" + program.LibraryPrefix + "fmod(double, double)\n"

func libraryRemainder(instruction string) string {
	m := remainder.FindStringSubmatch(instruction)
	return fmt.Sprintf("= call %[1]s @%[2]sfmod%[3]s(%[1]s %[4]s, %[1]s %[5]s)", m[1], program.LibraryPrefix, map[string]string{"float": "f"}[m[1]], m[2], m[3])
}
