package sim

import (
	"fmt"
	"regexp"
	"slices"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/model"
)

// What GCC, clang and their linkers say when the fault is the machine's, or may be mended there.
var (
	exhausted    = regexp.MustCompile(`(?i)killed signal terminated|unable to execute command: killed|died: killed|no space left on device|out of memory allocating|memory exhausted`)
	absentHeader = regexp.MustCompile(`No such file or directory|file not found`)
)

func buildSays(run *model.Run, pattern *regexp.Regexp) string {
	for _, f := range run.Findings {
		if f.Rule != finding.Build {
			continue
		}
		if match := pattern.FindString(f.Message + "\n" + f.Detail); match != "" {
			return match
		}
	}
	return ""
}

// machineFault keeps a build that the machine cut short from passing for the kernel's own fault,
// which at the base too would not block.
func machineFault(runs []*model.Run) error {
	for _, run := range runs {
		if said := buildSays(run, exhausted); said != "" {
			return fmt.Errorf("the compiler ran out of memory or disk (%q)", said)
		}
	}
	return nil
}

// dependsOnMachine reports whether another try might end differently: with less load, or once a
// header or a program has been installed.
func dependsOnMachine(run *model.Run) bool {
	return run.Provisional || timedOut(run) || buildSays(run, absentHeader) != ""
}

func timedOut(run *model.Run) bool {
	return slices.ContainsFunc(run.Findings, func(f finding.Finding) bool { return f.Rule == finding.Timeout })
}
