package python

import (
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
)

// Script is one run of the interpreter, as python.sh logged it.
type Script struct {
	Name   string
	Status int
	// JournalSize is how far the test had got.
	JournalSize int
	// Lacks is the error for a package that is not installed.
	Lacks  string
	Output string
}

// ParseLog reads the file that [Environment] names.
func ParseLog(log string) []Script {
	var scripts []Script
	for entry := range strings.SplitSeq(log, "\036") {
		fields := strings.SplitN(entry, "\037", 5)
		if len(fields) < 5 {
			continue
		}
		s := Script{Name: filepath.Base(fields[2]), Output: strings.TrimSpace(fields[4])}
		s.Status, _ = strconv.Atoi(fields[0])
		s.JournalSize, _ = strconv.Atoi(strings.TrimSpace(fields[1]))
		_, s.Lacks, _ = strings.Cut(fields[3], "Error: ")
		scripts = append(scripts, s)
	}
	return scripts
}

// Retryable reports whether the script broke for a reason that [Packages] does not capture.
func (s Script) Retryable() bool { return s.Broke() && s.Lacks == "" }

// Broke reports whether the script did not get as far as a result.
func (s Script) Broke() bool {
	return s.Lacks != "" || s.Status != 0 && brokenScript.MatchString(s.Output)
}

var (
	brokenScript = regexp.MustCompile(`(?m)^(\w+\.)*([A-Z]\w*)?(Error|Exception): |can't open file`)
	complaint    = regexp.MustCompile(`\bFAIL(ED)?\b`)
)

// Complains reports whether a comparison ran and found a difference. Many only print that.
func (s Script) Complains() bool {
	return strings.Contains(s.Output, "AssertionError") || !s.Broke() && (s.Status != 0 || complaint.MatchString(s.Output))
}

// Reason says in a line why the script failed.
func (s Script) Reason() string {
	switch {
	case s.Lacks != "":
		return s.Lacks
	case s.Output == "":
		return "exit status " + strconv.Itoa(s.Status)
	default:
		return s.Output[strings.LastIndexByte(s.Output, '\n')+1:]
	}
}
