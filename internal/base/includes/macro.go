package includes

import (
	"bytes"
	"regexp"
)

// macroUse is what follows `#include`: NAME, or NAME(ARGUMENT).
var macroUse = regexp.MustCompile(`^([A-Za-z_]\w*)(?:\(\s*([^\s(),]+)\s*\))?`)

// addExpansions handles an include by a macro that the same source spells out, under each of its
// definitions. It reports whether these are all that the macro can be.
func (s *scanned) addExpansions(source, use []byte) bool {
	parts := macroUse.FindSubmatch(use)
	name, argument := string(parts[1]), parts[2]
	if regexp.MustCompile(`(?:ifn?def|defined)[\s(]+` + name + `\b`).Match(source) {
		// The source expects that someone else may have defined it.
		return false
	}
	pattern := regexp.MustCompile(`(?m)^[ \t]*#[ \t]*define[ \t]+` + name + `\b(?:\((\w+)\))?(.*)`)
	definitions := pattern.FindAllIndex(source, -1)
	for _, at := range definitions {
		definition := pattern.FindSubmatch(source[at[0]:at[1]])
		parameter, body := definition[1], skipBlanks(definition[2])
		if parameter != nil && bytes.HasPrefix(body, []byte("<")) {
			body = regexp.MustCompile(`\b`+string(parameter)+`\b`).ReplaceAllLiteral(body, argument)
		}
		if !s.add(body, at[1]) {
			return false
		}
	}
	return len(definitions) > 0
}
