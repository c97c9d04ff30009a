package gate

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/gate/regression"
)

// hint gives the command that shows a finding again and, where it may be intended, the trailer.
func (s *simulation) hint(f finding.Finding, of *regression.Case) string {
	accept := fmt.Sprintf("add the commit trailer `%s: %s %s REASON`", trailerKey, trailerName(f.Kernel), f.Rule)
	switch {
	case f.Rule == finding.Unsupported && s.base != nil && f.New, f.Rule == finding.WeakenedTest && f.Severity == finding.Error:
		return "if the kernel may go unchecked, " + accept
	case f.Case == "" || f.Severity != finding.Error || f.Rule == finding.Unsupported:
		return ""
	}
	words := []string{"owners", "test", shellWord(f.Kernel)}
	if of == nil {
		words = append(words, "--case", shellWord(f.Case))
	} else if !of.ID.IsBuild() {
		words = append(words, "--case", shellWord(of.Selector))
	}
	for _, dir := range s.IncludeDirs {
		words = append(words, "-I", shellWord(dir))
	}
	command := strings.Join(words, " ")
	if !canIntend(f, of != nil && of.Inherited) {
		return "rerun: " + command
	}
	return fmt.Sprintf("rerun: %s --base %s; if the change is intended, %s", command, shellWord(s.Base), accept)
}

var plainWord = regexp.MustCompile(`^[\w@%+=:,./^~-]+$`)

func shellWord(word string) string {
	if plainWord.MatchString(word) {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}
