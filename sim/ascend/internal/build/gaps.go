package build

import (
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/owners/owners/sim/ascend/internal/vendorapi"
	"github.com/owners/owners/sim/internal/cxx"
)

var (
	keyCondition = regexp.MustCompile(`^\s*#\s*(el)?if\b.*\bTILING_KEY_(VAR|IS)\b`)
	// The vendor's names are capitalised or have an underscore, unlike most of a kernel's variables.
	vendorLike = regexp.MustCompile(`\b(?:[A-Z]|\w*_)\w+`)
	// GCC words a missing enumerator or static member as it does a namespace's.
	lackingScope = regexp.MustCompile(`is not a member of '([^']+)'`)
	// With no instantiation that leads to it, this comes from a class template's own definition.
	earlyMemberCall = regexp.MustCompile(`^no matching function for call to '[\w:]+<[A-Z]\w*(?:, \w+)*>::\w+\(`)
)

// dialectGaps are errors that the vendor's compiler does not give. Each has a pattern for the
// message, and perhaps one for the line of source.
var dialectGaps = []struct {
	name          string
	message, code *regexp.Regexp
}{
	{"half as a built-in type", regexp.MustCompile(
		`^(?:operands to '\?:'|conditional expression is ambiguous|ambiguous overload|use of overloaded operator .* is ambiguous|` +
			`conversion from .* is ambiguous|invalid cast|.* is not a valid type for a template non-type).*(?:narrow::Float|'half'|'bfloat16_t')`), nil},
	{"a short vector as a built-in type", regexp.MustCompile(`narrow::Packed<[^']*'(?:\})? (?:has no member|has incomplete)|no match for 'operator.*narrow::Packed`), nil},
	{"an overload for each address space", regexp.MustCompile(`^redefinition of '.*\*|cannot be overloaded with`), regexp.MustCompile(`__(?:gm|ubuf|cbuf|local_mem)__`)},
	{"an explicit specialization inside a class", regexp.MustCompile(`^explicit specialization in non-namespace scope`), nil},
	{"a member defined through an alias template", regexp.MustCompile(`^invalid use of incomplete type .(?:class|struct) [\w:]+<`), regexp.MustCompile(`::\w+\([^;]*\)\s*(?:const)?\s*\{?\s*$|^[^;(]*\)\s*(?:const)?\s*\{?\s*$`)},
	// GCC puts the class's own template arguments in the place of the member.
	{"a class template's member as a template argument", regexp.MustCompile(`^request for member '\w+' in '(?:true|false|-?\d+)', which is of non-class type`), nil},
}

// lacking returns the vendor's name or header that an error comes from, and what that belongs to.
func lacking(d cxx.Diagnostic, sources sourceLines) (name, family string, ok bool) {
	code := sources.line(d.Places[0])
	if header, missing := d.MissingHeader(); missing {
		if strings.Contains(code, "<../") {
			return "a relative path in angle brackets", "the vendor's layout of sources", true
		}
		family, ok = vendorapi.LacksHeader(header)
		return header, family, ok
	}
	for _, gap := range dialectGaps {
		if gap.message.MatchString(d.Message) && (gap.code == nil || gap.code.MatchString(code)) {
			return gap.name, "the vendor's dialect of C++", true
		}
	}
	if strings.HasPrefix(d.Message, "no declaration matches") && sources.hidesParameter(d.Places[0]) {
		return "a template parameter with the name of a member", "the vendor's dialect of C++", true
	}
	if earlyMemberCall.MatchString(d.Message) && !slices.ContainsFunc(d.Places[1:], sources.instantiates) {
		return "a member call that is checked only when its template is used", "the vendor's dialect of C++", true
	}
	if name, unknown := d.UnknownName(); unknown {
		return lackingName(d, cxx.Unqualified(name))
	}
	for _, place := range d.Places {
		if keyCondition.MatchString(sources.line(place)) {
			return KeyInPreprocessor, "a build for each tiling key", true
		}
	}
	// A missing template often gives a mere syntax error.
	if strings.HasPrefix(d.Message, "expected ") {
		for _, name := range vendorLike.FindAllString(code, -1) {
			if family, ok := vendorapi.Lacks(name); ok {
				return name, family, true
			}
		}
	}
	return "", "", false
}

func lackingName(d cxx.Diagnostic, name string) (_, family string, ok bool) {
	class, inClass := d.Class()
	if scope := lackingScope.FindStringSubmatch(d.Message); scope != nil {
		class = scope[1]
	}
	if family, ok = vendorapi.LacksMember(class, name); ok {
		return name, family, true
	}
	// A field of the kernel's own struct may well be called blockDim or max.
	if inClass {
		return "", "", false
	}
	family, ok = vendorapi.Lacks(name)
	return name, family, ok
}

type sourceLines map[string][]string

// line returns the code at a place, or nothing if it cannot be read.
func (s sourceLines) line(place cxx.Place) string {
	lines, ok := s[place.File]
	if !ok {
		text, _ := os.ReadFile(place.File) // A place may name no file, such as <command-line>.
		lines = strings.Split(string(text), "\n")
		s[place.File] = lines
	}
	if place.Line < 1 || place.Line > len(lines) {
		return ""
	}
	code, _, _ := strings.Cut(lines[place.Line-1], "//")
	return code
}

// instantiates is true of a place that leads to an error other than by including its file.
func (s sourceLines) instantiates(place cxx.Place) bool {
	return !strings.HasPrefix(strings.TrimSpace(s.line(place)), "#")
}

var oneTypeParameter = regexp.MustCompile(`template\s*<\s*(?:typename|class)\s+(\w+)\s*>\s*$`)

// hidesParameter is true of a member template's definition whose parameter is also an alias in the file.
// There GCC takes the class's alias, and the vendor's compiler the parameter.
func (s sourceLines) hidesParameter(definition cxx.Place) bool {
	definition.Line--
	parameter := oneTypeParameter.FindStringSubmatch(s.line(definition))
	return parameter != nil && slices.ContainsFunc(s[definition.File], regexp.MustCompile(`\busing\s+`+parameter[1]+`\s*=`).MatchString)
}
