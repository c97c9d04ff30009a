package cxx

import (
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/owners/owners/finding"
)

// Mistakes returns a `build` finding for every error that is the source's own fault. isGap is true of
// an error that comes from something that our headers lack.
//
// A gap causes further errors in correct code. So once there is one, only two kinds of error count: a
// name that is written nowhere else, and bad syntax in a statement that needs nothing that is missing.
func (e *CompileError) Mistakes(root, fallback string, isGap func(Diagnostic) bool) []finding.Finding {
	failed := failedCode{errors: e.Errors, files: map[string][]string{}, mentioned: map[string]bool{}, undeclared: map[string]bool{}}
	for _, d := range e.Errors {
		if isGap(d) {
			failed.add(d)
			failed.hasGap = true
		}
	}
	var findings []finding.Finding
	for _, d := range e.Errors {
		if failed.hasGap && (isGap(d) || failed.mayCause(d)) {
			failed.add(d)
			failed.derailed = failed.derailed || badTemplate.MatchString(d.Message)
			continue
		}
		found := (&CompileError{Errors: []Diagnostic{d}}).Findings(root, fallback)[0]
		if !slices.ContainsFunc(findings, func(f finding.Finding) bool {
			return f.File == found.File && f.Line == found.Line && f.Message == found.Message
		}) {
			findings = append(findings, found)
		}
	}
	return findings
}

// failedCode is the statements that a gap kept from compiling.
type failedCode struct {
	errors []Diagnostic
	// derailed is set once the compiler loses its place in a template, and so may skip or misread what follows.
	hasGap, derailed bool
	files            map[string][]string
	// mentioned has every name in them, and undeclared those that the compiler therefore does not know.
	mentioned, undeclared map[string]bool
}

var (
	identifier  = regexp.MustCompile(`[A-Za-z_]\w*`)
	declarator  = regexp.MustCompile(`(?:\w\s|[>*&])\s*([A-Za-z_]\w*)\s*[;=({\[,:)]`)
	badSyntax   = regexp.MustCompile(`^(?:expected|stray|missing terminating|extraneous|unterminated) `)
	badTemplate = regexp.MustCompile(`expected '>'|parse error in template`)
	// A missing name behind a macro, a template or a qualifier often gives a mere syntax error.
	hidesName = regexp.MustCompile(`\b[A-Z_][A-Z_\d]+\s*\(|\w<|::|\b(?:class|struct)\b`)
)

func (c *failedCode) add(d Diagnostic) {
	text := c.statement(d)
	for _, name := range identifier.FindAllString(text, -1) {
		c.mentioned[name] = true
	}
	for _, match := range declarator.FindAllStringSubmatch(text, -1) {
		c.undeclared[match[1]] = true
	}
	if name, unknown := d.UnknownName(); unknown {
		c.undeclared[Unqualified(name)] = true
	}
}

func (c *failedCode) mayCause(d Diagnostic) bool {
	if name, unknown := d.UnknownName(); unknown {
		return c.mentioned[Unqualified(name)] || c.usesUndeclared(d) || c.writtenElsewhere(Unqualified(name))
	}
	return !badSyntax.MatchString(d.Message) || c.derailed || badTemplate.MatchString(d.Message) ||
		c.usesUndeclared(d) || hidesName.MatchString(c.statement(d))
}

// writtenElsewhere reports whether a file with errors has the name on a line where it is not reported
// as unknown. That may be its declaration, in a class that the compiler gave up on.
func (c *failedCode) writtenElsewhere(name string) bool {
	files, reported := map[string]bool{}, map[Place]bool{}
	for _, d := range c.errors {
		unknown, _ := d.UnknownName()
		for _, place := range d.Places {
			files[place.File], place.Column = true, 0
			reported[place] = reported[place] || Unqualified(unknown) == name
		}
	}
	for file := range files {
		for i, line := range c.code(file) {
			if strings.Contains(line, name) && !reported[Place{File: file, Line: i + 1}] && slices.Contains(identifier.FindAllString(line, -1), name) {
				return true
			}
		}
	}
	return false
}

func (c *failedCode) usesUndeclared(d Diagnostic) bool {
	return slices.ContainsFunc(identifier.FindAllString(c.statement(d), -1), func(name string) bool { return c.undeclared[name] })
}

// Unqualified leaves out the namespaces and classes before a name.
func Unqualified(name string) string { return name[strings.LastIndex(name, ":")+1:] }

// statement is the code around an error's own place, and around the use of a macro that holds it.
func (c *failedCode) statement(d Diagnostic) string {
	var text strings.Builder
	for _, place := range d.Places {
		lines := c.code(place.File)
		if place.Line < 1 || place.Line > len(lines) {
			continue
		}
		ends := func(line string) bool { return strings.HasPrefix(line, "#") || strings.ContainsAny(line, ";{}") }
		first, last := place.Line-1, place.Line-1
		for first > 0 && !ends(lines[first-1]) {
			first--
		}
		for last+1 < len(lines) && !ends(lines[last]) {
			last++
		}
		text.WriteString(strings.Join(lines[first:last+1], " ") + "\n")
		if !strings.HasPrefix(lines[first], "#") && !strings.HasSuffix(lines[max(first-1, 0)], `\`) && !strings.HasSuffix(lines[first], `\`) {
			break
		}
	}
	return text.String()
}

func (c *failedCode) code(file string) []string {
	lines, read := c.files[file]
	if !read {
		text, _ := os.ReadFile(file) // A place may name no file, such as <command-line>.
		for line := range strings.Lines(string(text)) {
			code, _, _ := strings.Cut(line, "//")
			lines = append(lines, strings.TrimSpace(code))
		}
		c.files[file] = lines
	}
	return lines
}
