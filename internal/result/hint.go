package result

import (
	"strings"

	"github.com/owners/owners/internal/base/shell"
)

const (
	rerunPrefix = "rerun: "
	ifIntended  = "if the change is intended, "
)

// RerunHint is the hint for a finding that a command shows again. accept, if not empty, says how to let it through.
func RerunHint(command, accept string) string {
	if accept == "" {
		return rerunPrefix + command
	}
	return rerunPrefix + command + "; " + ifIntended + accept
}

// SplitHint takes the command out of a hint, so that a report can show it alone, to be copied. Either part may be empty.
func SplitHint(hint string) (command, advice string) {
	command, isRerun := strings.CutPrefix(hint, rerunPrefix)
	if !isRerun {
		return "", hint
	}
	if i := strings.LastIndex(command, "; "+ifIntended); i >= 0 {
		return command[:i], command[i+len("; "):]
	}
	return command, ""
}

// NarrowHints keeps one team's share from advising a command that edits other teams' entries too.
func (r *Result) NarrowHints(team string) {
	for i, f := range r.Findings {
		r.Findings[i].Hint = strings.Replace(f.Hint, "`owners prune`", "`"+shell.Join("owners", "prune", "--team", team)+"`", 1)
	}
}
