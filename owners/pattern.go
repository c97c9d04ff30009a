package owners

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/owners/owners/internal/base/paths"
)

// pattern is what an entry of any dialect matches.
type pattern struct {
	// literal is a path from the root, matched as it stands. A name such as app/[id] is one as well as a glob.
	literal    string
	hasLiteral bool
	// glob is a doublestar pattern from the root, or empty.
	glob string
	// wild is set if the user wrote a wildcard. A plain name that matches at any depth has a glob but is not wild.
	wild bool
	// A pattern may match files, or folders and so all that they hold, or both.
	files, folders bool
	depth          int
	// anyDepth and needle spare most paths the cost of matching the glob: it matches only paths of its
	// own depth unless anyDepth is set, and only paths that hold needle.
	anyDepth bool
	needle   string
	// narrowedBy, if set, must also match the rest of a path below the literal folder.
	narrowedBy *regexp.Regexp
}

func (p *pattern) setGlob(glob string) {
	p.glob, p.anyDepth = glob, strings.Contains(glob, "**") || strings.ContainsAny(glob, "{[")
	if strings.ContainsAny(glob, `{[\`) {
		return
	}
	for text := range strings.FieldsFuncSeq(glob[len(p.root()):], func(r rune) bool { return r == '*' || r == '?' }) {
		if text = strings.Trim(text, "/"); len(text) > len(p.needle) {
			p.needle = text
		}
	}
}

const wildcards = `*?[{\`

func depthOf(name string) int {
	if name == "" {
		return 0
	}
	return strings.Count(name, "/") + 1
}

// tooIntricate bounds the backtracking that matching a glob can need.
func tooIntricate(glob string) bool {
	const mostGroups, mostRecursions = 6, 6
	return strings.Count(glob, "{") > mostGroups || strings.Count(glob, "**") > mostRecursions
}

// match returns the file, or the folder above it, that the pattern names. A file with an empty last
// name stands for any file of that folder.
func (p *pattern) match(file string) (named string, ok bool) {
	if p.hasLiteral && paths.Within(file, p.literal) && (p.files && file == p.literal || p.folders && (file != p.literal || file == "")) {
		return p.literal, p.narrowedBy == nil || p.narrowedBy.MatchString(strings.TrimPrefix(file[len(p.literal):], "/"))
	}
	if p.glob == "" || !strings.Contains(file, p.needle) {
		return "", false
	}
	if p.folders {
		depth := 0
		for i := range len(file) {
			if file[i] == '/' {
				if depth++; (p.anyDepth || depth == p.depth) && strings.Contains(file[:i], p.needle) && doublestar.MatchUnvalidated(p.glob, file[:i]) {
					return file[:i], true
				}
			}
		}
	}
	return file, p.files && (p.anyDepth || depthOf(file) == p.depth) && doublestar.MatchUnvalidated(p.glob, file)
}

func (p *pattern) matches(file string) bool {
	_, ok := p.match(file)
	return ok
}

// root is the path that holds all that the pattern can match.
func (p *pattern) root() string {
	wild := strings.IndexAny(p.glob, wildcards)
	if wild < 0 {
		return cmp.Or(p.glob, p.literal)
	}
	return p.glob[:max(0, strings.LastIndexByte(p.glob[:wild], '/'))]
}
