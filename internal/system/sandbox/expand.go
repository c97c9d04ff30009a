package sandbox

import (
	"os"
	"path/filepath"
	"strings"
)

// Expand returns the files that paths from the settings stand for. Those may start with ~/, and hold
// environment variables and globs.
func Expand(patterns []string) []string {
	var found []string
	for _, pattern := range patterns {
		if rest, ok := strings.CutPrefix(pattern, "~/"); ok {
			pattern = "$HOME/" + rest
		}
		// With a variable that is not set, $SDK/ would stand for the root.
		complete := true
		pattern = os.Expand(pattern, func(name string) string {
			complete = complete && os.Getenv(name) != ""
			return os.Getenv(name)
		})
		if matches, err := filepath.Glob(filepath.Clean(pattern)); err == nil && complete {
			found = append(found, matches...)
		}
	}
	return found
}
