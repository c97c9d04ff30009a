package yamldoc

import (
	"regexp"
	"sort"
	"strconv"
	"strings"
	"unicode/utf8"

	"gopkg.in/yaml.v3"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/base/textfile"
)

const mostCauses = 20

// slip is a typing mistake that an editor hides. The pattern ends with the character at fault.
type slip struct {
	pattern *regexp.Regexp
	message string
}

var (
	tabIndent = slip{regexp.MustCompile(`^ *(- *)?\t`), "a tab in the indent; YAML allows only spaces there"}
	wideSpace = slip{regexp.MustCompile(`^ *(- *)?[\x{a0}\x{3000}]`), "a full-width or no-break space in the indent; use plain spaces"}
	wideColon = slip{regexp.MustCompile(`^ *(- +)?[\pL\pN_@.-]+ *：`), "a full-width colon (：) after the key; use `:` and a space"}
	wideGap   = slip{regexp.MustCompile(`^ *(- +)?[\pL\pN_@.-]+:[\x{a0}\x{3000}]`), "a full-width or no-break space after the colon; use a plain space"}
	fence     = slip{regexp.MustCompile("^```"), "a Markdown code fence is left in the file; remove the line"}
	control   = slip{regexp.MustCompile(`[\x01-\x08\x0b\x0c\x0e-\x1f\x7f]`), "a control character, which YAML does not allow"}
)

func (s slip) on(text *textfile.File, line int) []finding.Finding {
	source := text.Line(line)
	span := s.pattern.FindStringIndex(source)
	if span == nil {
		return nil
	}
	return []finding.Finding{text.Finding(finding.Syntax, line, utf8.RuneCountInString(source[:span[1]]), "%s", s.message)}
}

// Slips names the hidden typing mistakes on a line.
func Slips(text *textfile.File, line int) []finding.Finding {
	for _, s := range []slip{tabIndent, wideSpace, wideColon, wideGap, fence, control} {
		if found := s.on(text, line); found != nil {
			return found
		}
	}
	return nil
}

// disguised finds a value in another encoding, and a key or an indent that YAML took for part of a plain value.
func disguised(text *textfile.File, scalar *yaml.Node) []finding.Finding {
	// A U+FFFD that the file itself holds is a character like any other.
	if strings.ContainsRune(scalar.Value, utf8.RuneError) && !utf8.ValidString(text.Text) {
		return []finding.Finding{text.Finding(finding.Syntax, scalar.Line, scalar.Column, textfile.NotUTF8)}
	}
	if scalar.Style != 0 || utf8.RuneCountInString(scalar.Value) == len(scalar.Value) {
		return nil
	}
	if found := wideSpace.on(text, scalar.Line); found != nil {
		return found
	}
	// In a list item the colon may be part of a file's name.
	if strings.HasPrefix(strings.TrimSpace(text.Line(scalar.Line)), "-") {
		return nil
	}
	return append(wideColon.on(text, scalar.Line), wideGap.on(text, scalar.Line)...)
}

var yamlError = regexp.MustCompile(`(?s)^(?:yaml: )?(?:line (\d+): )?(.*)`)

// explain turns the parser's error into findings that name the cause.
func explain(text *textfile.File, err error) []finding.Finding {
	parts := yamlError.FindStringSubmatch(err.Error())
	line, _ := strconv.Atoi(parts[1])
	line, message := min(max(line, 1), text.Lines()), parts[2]
	if strings.Contains(message, "exceeded max depth") {
		return []finding.Finding{text.Finding(finding.Syntax, line, 0, "values are nested deeper than the limit of %d levels", mostDepth)}
	}
	var causes []finding.Finding
	for at := 1; at <= text.Lines() && len(causes) < mostCauses; at++ {
		causes = append(causes, Slips(text, at)...)
	}
	if causes != nil {
		return causes
	}
	// The parser often names the start of the enclosing block. The fault is on the first line with
	// which the same error appears.
	const mostToSearch = 512 << 10
	if len(text.Text) <= mostToSearch {
		line = 1 + sort.Search(text.Lines()-1, func(i int) bool {
			_, partial := decodeAll(text.Text[:text.LineStart(i+2)])
			return partial != nil && partial.Error() == err.Error()
		})
	}
	found := text.Finding(finding.Syntax, line, 0, "invalid YAML: %s", message)
	switch code, _, _ := strings.Cut(text.Line(line), "#"); {
	case !utf8.ValidString(code):
		found.Message = textfile.NotUTF8
	case strings.Contains(message, "expected key"), strings.Contains(message, "expected '-'"), strings.Contains(message, "not allowed in this context"):
		found.Hint = "check the indent here, and that the line above has its `:` or `- `"
	case strings.Contains(message, "alphabetic or numeric"), strings.Contains(message, "unknown anchor"), strings.Contains(message, "cannot start any token"):
		found.Hint = "a value that starts with `*`, `&` or `@` needs quotes"
	case strings.Contains(message, "escape"), strings.Contains(message, "hexdecimal"):
		found.Hint = "a backslash is an escape between double quotes; use single quotes"
	}
	return []finding.Finding{found}
}
