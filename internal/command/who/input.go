package who

import (
	"io"
	"path"
	"strconv"
	"strings"

	"github.com/owners/owners/internal/base/textfile"
	"github.com/owners/owners/internal/repo/ownership"
)

// Meant picks between the readings of a typed path: from the current folder, which is the rule, or
// else from the root as `git diff` prints it, or with Windows separators.
func Meant(l *ownership.Loaded, fromHere, typed string) string {
	forward := strings.NewReplacer(`\`, "/").Replace
	for _, name := range []string{fromHere, forward(fromHere), forward(typed)} {
		if _, err := l.Tree.Stat(path.Clean(name)); err == nil {
			return path.Clean(name)
		}
	}
	return fromHere
}

// ReadPaths reads paths as git prints them: one a line and perhaps quoted, or with NULs between.
func ReadPaths(input io.Reader) ([]string, error) {
	data, err := io.ReadAll(input)
	text := textfile.Text(data)
	if strings.Contains(text, "\x00") {
		return strings.FieldsFunc(text, func(r rune) bool { return r == 0 }), err
	}
	names := strings.FieldsFunc(text, func(r rune) bool { return r == '\n' || r == '\r' })
	for i, name := range names {
		if unquoted, err := strconv.Unquote(name); err == nil && name[0] == '"' {
			names[i] = unquoted
		}
	}
	return names, err
}
