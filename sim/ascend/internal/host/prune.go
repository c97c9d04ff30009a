package host

import (
	"regexp"
	"slices"
	"strings"
)

// testStart matches the first line of a test. Its last is the next that starts with a brace.
var testStart = regexp.MustCompile(`^TEST(?:_[FP])?\(\s*(\w+)\s*,\s*(\w+)`)

// prune blanks the tests and the includes at some lines of a test file, so that the rest may build.
// It returns the names of the tests, and false if a line is in neither.
func prune(lines []string, bad []int) (tests []string, ok bool) {
	for _, number := range bad {
		if number < 1 || number > len(lines) {
			return nil, false
		}
		at := number - 1
		if lines[at] == "" || strings.HasPrefix(lines[at], "#include") {
			lines[at] = ""
			continue
		}
		start := at
		for start > 0 && !testStart.MatchString(lines[start]) && (start == at || !strings.HasPrefix(lines[start], "}")) {
			start--
		}
		name := testStart.FindStringSubmatch(lines[start])
		length := slices.IndexFunc(lines[start:], func(line string) bool { return strings.HasPrefix(line, "}") })
		if strings.HasSuffix(strings.TrimSpace(lines[start]), "}") {
			length = 0
		}
		if name == nil || length < 0 || at > start+length {
			return nil, false
		}
		tests = append(tests, name[1]+"."+name[2])
		clear(lines[start : start+length+1])
	}
	return tests, len(bad) > 0
}
