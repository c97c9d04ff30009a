package keep

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/base/shell"
	"github.com/owners/owners/internal/gate/regression"
	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/kernels"
)

// GDBScript starts gdb on a case. Only the folder of a case that ran as native code has it.
const GDBScript = "gdb.sh"

func saveScripts(dir string, trial regression.Trial) error {
	var errs []error
	script := func(name, purpose string, lines []string) {
		text := "#!/bin/sh\n# " + purpose + "\nset -e\n" + strings.Join(lines, "\n") + "\n"
		errs = append(errs, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o700))
	}
	debug := trial.Head.Debug
	if len(debug.Build) > 0 {
		script("build.sh", "Compiles the files in sources/ again.", buildLines(debug.Build))
	}
	if process := debug.Process; process != nil {
		stdin := filepath.Join(dir, "arguments.bin")
		errs = append(errs, os.WriteFile(stdin, process.Stdin, 0o600))
		script("run.sh", "Runs the case again, with no sandbox and no report. Arguments replace the program.", runLines(process, stdin))
		script(GDBScript, "Starts the case in gdb, with no sandbox. Arguments go to gdb.", gdbLines(dir, trial))
	}
	return errors.Join(errs...)
}

func buildLines(commands []model.CommandLine) (lines []string) {
	for _, c := range commands {
		// A build that failed has all its attempts here, and the one that matters may not be the first.
		lines = append(lines, shell.Join("mkdir", "-p", c.Dir), shell.Join("cd", c.Dir), shell.Join(c.Args...)+" || status=1")
	}
	return slices.Concat([]string{"status=0"}, lines, []string{"exit $status"})
}

func runLines(p *model.Process, stdin string) []string {
	start := []string{`exec "$@"`, shell.Join(p.Args[1:]...), "<" + shell.Join(stdin)}
	for i := range p.Pipes {
		start = append(start, fmt.Sprintf("%d>/dev/null", 3+i))
	}
	return []string{shell.Join("cd", p.Dir), "export " + shell.Join(p.Env...), `[ $# -gt 0 ] || set -- ` + shell.Join(p.Args[0]), strings.Join(start, " ")}
}

func gdbLines(dir string, trial regression.Trial) []string {
	commands := []string{
		"set exec-wrapper ./run.sh", "set print thread-events off", "set print frame-arguments none",
		// `step` then stays in the kernel's own code.
		"skip -gfile owners/*/*.h",
		"break " + stopOf(trial), "run",
	}
	start := []string{"exec", "gdb", "-q"}
	for _, command := range commands {
		start = append(start, "-ex", command)
	}
	return []string{shell.Join("cd", dir), shell.Join(start...) + ` "$@" ` + shell.Join(trial.Head.Debug.Process.Args[0])}
}

// stopOf is the line of the first fault, or where the case starts if no fault has a line of code.
func stopOf(trial regression.Trial) string {
	at := func(file string, line int) string { return fmt.Sprintf("-source %q -line %d", file, line) }
	head := trial.Head
	for _, wanted := range []func(finding.Finding) bool{finding.Finding.Blocks, func(f finding.Finding) bool { return f.Severity == finding.Error }} {
		i := slices.IndexFunc(trial.Findings, func(f finding.Finding) bool {
			return wanted(f) && f.Line > 0 && f.Mismatch == nil && kernels.IsCode(f.File)
		})
		if i >= 0 {
			return at(trial.Findings[i].File, trial.Findings[i].Line)
		}
	}
	switch entry, _, _ := strings.Cut(head.Debug.Entry, "<"); {
	case entry != "":
		return entry
	case head.Line > 0:
		return at(head.File, head.Line)
	}
	return "main"
}
