package model

import (
	"regexp"
	"strings"
)

// IsPattern reports whether a name that a user typed may stand for several cases.
func IsPattern(typed string) bool { return strings.ContainsAny(typed, "*?") }

// NameMatches lets * stand for any text and ? for one character. Brackets and slashes are plain, unlike in a
// glob, because cases have them in their names.
func NameMatches(typed, name string) bool {
	if !IsPattern(typed) {
		return typed == name
	}
	expression := strings.NewReplacer(`\*`, ".*", `\?`, ".").Replace(regexp.QuoteMeta(typed))
	matched, _ := regexp.MatchString("(?s)^"+expression+"$", name) // Only invalid UTF-8 fails, and no name holds that.
	return matched
}
