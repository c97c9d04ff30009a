package dialect

import (
	"crypto/sha256"
	"fmt"
	"regexp"
	"strings"
)

// classTemplate matches a definition that starts and ends in the first column.
var classTemplate = regexp.MustCompile(`(?m)^template\s*<[^;{}]*>\s*struct \w+\s*\{\r?\n(?:(?:[ \t].*|\r)?\n)*\};`)

// guardRepeatedTemplates keeps the first of several files' definitions of one class template, if they have the same text
// and lie at file scope. Shipped kernels have such copies, which the host's compiler refuses.
func guardRepeatedTemplates(files map[string]*file) {
	type definition struct {
		in         *file
		start, end int
	}
	byText := map[string][]definition{}
	for _, f := range files {
		for _, at := range classTemplate.FindAllStringIndex(f.source, -1) {
			text := f.source[at[0]:at[1]]
			if copies := byText[text]; len(copies) == 0 || copies[len(copies)-1].in != f {
				byText[text] = append(copies, definition{f, at[0], at[1]})
			}
		}
	}
	for text, copies := range byText {
		guard := fmt.Sprintf("OWNERS_DEFINED_%.8x", sha256.Sum256([]byte(text)))
		for _, d := range copies {
			if len(copies) == 1 || tokenize(d.in.source[:d.start]).openBraces() != 0 {
				continue
			}
			first := 1 + strings.Count(d.in.source[:d.start], "\n")
			d.in.edits = append(d.in.edits,
				edit{d.start, d.start, fmt.Sprintf("#ifndef %[1]s\n#define %[1]s\n#line %[2]d\n", guard, first)},
				edit{d.end, d.end, fmt.Sprintf("\n#endif\n#line %d\n", first+strings.Count(text, "\n"))})
		}
	}
}

func (t tokens) openBraces() (count int) {
	for _, next := range t {
		switch next.text {
		case "{":
			count++
		case "}":
			count--
		}
	}
	return count
}
