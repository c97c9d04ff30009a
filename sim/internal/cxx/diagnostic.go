package cxx

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Place is a position in a file, as the compiler named it.
type Place struct {
	File         string
	Line, Column int
}

// Diagnostic is one error of the compiler or the linker.
type Diagnostic struct {
	Message string
	// Places starts with the error's own, if it has one. Then come the macro expansions,
	// instantiations and includes that led there, innermost first.
	Places []Place
	// Candidates are the declarations of the functions that a call does not fit, or what is defined a second time.
	Candidates []Place
}

var (
	errorLine = regexp.MustCompile(`^(.+?):(?:(\d+):)?(?:(\d+):)? (?:fatal )?error: (.*)`)
	linkLine  = regexp.MustCompile("^(?:\\S*ld\\S*: )?(.+?):(?:(\\d+)|\\(.*\\)):(?:\\(.*\\):)? ((?:undefined reference to|multiple definition of) `.*?')")
	// GCC says how it got to an error before the error, and both compilers name macros after it.
	leadLine      = regexp.MustCompile(`^(.+?):(\d+):(\d+): +(?:recursively )?(?:required from|required by|in 'constexpr' expansion)`)
	includeLine   = regexp.MustCompile(`^(?:In file included| +) from (.+?):(\d+)(?::(\d+))?[,:]$`)
	scopeLine     = regexp.MustCompile(`^.+: (?:In |At global scope)`)
	trailLine     = regexp.MustCompile(`^(.+?):(\d+):(\d+): note: in (?:expansion of macro|instantiation of|call to)`)
	candidateLine = regexp.MustCompile(`^(.+?):(\d+):(\d+): note: +(?:candidate|declared here|initializing argument|passing argument|'const|.*previously defined here|previous definition)`)
)

// Parse reads the errors from the output of GCC or clang, in the C locale.
func Parse(log string) []Diagnostic {
	var errors []Diagnostic
	var leads, includes []Place
	for line := range strings.Lines(log) {
		line = strings.TrimRight(line, "\r\n")
		if m := linkLine.FindStringSubmatch(line); m != nil {
			errors = append(errors, Diagnostic{Message: strings.Replace(m[3], "`", "'", 1), Places: []Place{placeOf(m[1], m[2], "")}})
		} else if m := errorLine.FindStringSubmatch(line); m != nil {
			// The driver ends a failed link by saying so, which adds nothing.
			if m[2] != "" || len(errors) == 0 {
				errors = append(errors, Diagnostic{Message: m[4], Places: slices.Concat([]Place{placeOf(m[1], m[2], m[3])}, leads, includes)})
			}
			includes = nil
		} else if m := leadLine.FindStringSubmatch(line); m != nil {
			leads = append(leads, placeOf(m[1], m[2], m[3]))
		} else if m := includeLine.FindStringSubmatch(line); m != nil {
			includes = append(includes, placeOf(m[1], m[2], m[3]))
		} else if m := trailLine.FindStringSubmatch(line); m != nil && len(errors) > 0 {
			last := &errors[len(errors)-1]
			last.Places = withTrail(last.Places, placeOf(m[1], m[2], m[3]), strings.Contains(line, "macro"))
		} else if m := candidateLine.FindStringSubmatch(line); m != nil && len(errors) > 0 {
			last := &errors[len(errors)-1]
			last.Candidates, includes = append(last.Candidates, placeOf(m[1], m[2], m[3])), nil
		} else if scopeLine.MatchString(line) {
			leads = nil
		} else if strings.Contains(line, ": note: ") {
			includes = nil
		}
	}
	return errors
}

// withTrail puts a place before the includes, which alone have no column, and the use of a macro
// before instantiations too.
func withTrail(places []Place, place Place, macro bool) []Place {
	at := 1
	for !macro && at < len(places) && places[at].Column != 0 {
		at++
	}
	return slices.Insert(places, at, place)
}

func placeOf(file, line, column string) Place {
	place := Place{File: file}
	// The patterns admit only digits, and a missing number is zero.
	place.Line, _ = strconv.Atoi(line)
	place.Column, _ = strconv.Atoi(column)
	return place
}

// Within returns the innermost of the error's places that lies under root, with a relative name.
func (d Diagnostic) Within(root string) (Place, bool) {
	for _, place := range d.Places {
		if name, ok := Relative(root, place.File); ok {
			place.File = name
			return place, true
		}
	}
	return Place{}, false
}

var (
	unknownName = regexp.MustCompile(`'([\w:]+)'(?: in (?:namespace )?'[^']*'(?: \{aka '[^']*'\})?)? ` +
		`(?:was not declared|has not been declared|does not name a|is not a (?:member|namespace|class|template|type))` +
		`|(?:undeclared identifier|unknown type name|no (?:member|template|type|namespace) named|no arguments to) '([\w:]+)'`)
	lackingClass  = regexp.MustCompile(`'(?:const |struct |class )*([^']+)'\}? has no member named|no (?:member|type) named '\w+' in '(?:struct |class )?([^']+)'`)
	ambiguousName = regexp.MustCompile(`^reference to '(\w+)' is ambiguous`)
	missingHeader = regexp.MustCompile(`^(\S+): No such file or directory|^'(\S+)' file not found`)
)

// UnknownName returns the name, perhaps qualified, that the error says is not declared.
func (d Diagnostic) UnknownName() (string, bool) { return either(unknownName, d.Message) }

// AmbiguousName returns the name that the error says has several meanings.
func (d Diagnostic) AmbiguousName() (string, bool) { return either(ambiguousName, d.Message) }

// Class returns the class that the error says lacks a member.
func (d Diagnostic) Class() (string, bool) { return either(lackingClass, d.Message) }

// MissingHeader returns the included file that the error says was not found.
func (d Diagnostic) MissingHeader() (string, bool) { return either(missingHeader, d.Message) }

func either(pattern *regexp.Regexp, message string) (string, bool) {
	m := pattern.FindStringSubmatch(message)
	if m == nil {
		return "", false
	}
	return strings.Join(m[1:], ""), true
}
