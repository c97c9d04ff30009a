package build

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/sim/ascend/internal/vendorapi"
	"github.com/owners/owners/sim/internal/backend"
	"github.com/owners/owners/sim/internal/cxx"
)

// KeyInPreprocessor is the Missing name for a kernel that tests its tiling key with #if. It builds
// once TILING_KEY_VAR is defined as a number.
const KeyInPreprocessor = "TILING_KEY_VAR in #if"

const maxNamed = 8

var (
	keyCondition = regexp.MustCompile(`^\s*#\s*(el)?if\b.*\bTILING_KEY_(VAR|IS)\b`)
	// GCC and clang both end a crash by asking for a bug report.
	compilerCrash = regexp.MustCompile(`(?i)internal compiler error|bug report`)
	// The vendor's names are capitalised or have an underscore, unlike most of a kernel's variables.
	vendorLike = regexp.MustCompile(`\b(?:[A-Z]|\w*_)\w+`)
)

// Refuse explains a failed build. One that uses a part of the vendor's API that is not simulated is
// `unsupported`, and its other errors, which mostly follow from that, are left out.
func (b *Builder) Refuse(failure *cxx.CompileError) *backend.RefusalError {
	if len(failure.Errors) == 0 && compilerCrash.MatchString(failure.Exit.Tail) {
		crashed := finding.Unsupported.At(b.job.Manifest.Path, 0, "the C++ compiler crashed on this kernel; another one, set in CXX, may build it")
		crashed.Subject, crashed.Detail = "compiler crash", failure.Exit.Tail
		return &backend.RefusalError{Findings: []finding.Finding{crashed}}
	}
	var refusal backend.RefusalError
	var first finding.Finding
	var family string
	sources := sourceLines{}
	for _, d := range failure.Errors {
		name, of, ok := lacking(d, sources)
		if !ok || slices.Contains(refusal.Missing, name) {
			continue
		}
		if refusal.Missing = append(refusal.Missing, name); len(refusal.Missing) > 1 {
			continue
		}
		place, ok := d.Within(b.job.Root)
		if !ok {
			place.File = b.job.Manifest.Path
		}
		first, family = finding.Unsupported.At(place.File, place.Line, ""), of
	}
	if len(refusal.Missing) == 0 {
		return &backend.RefusalError{Findings: failure.Findings(b.job.Root, b.job.Manifest.Path)}
	}
	first.Subject = refusal.Missing[0]
	first.Message = fmt.Sprintf("%s (%s) is not simulated", first.Subject, family)
	if others := refusal.Missing[1:]; len(others) > maxNamed {
		first.Message += fmt.Sprintf("; nor are %s and %d more", strings.Join(others[:maxNamed], ", "), len(others)-maxNamed)
	} else if len(others) > 0 {
		first.Message += "; nor is " + strings.Join(others, " or ")
	}
	refusal.Findings = []finding.Finding{first}
	return &refusal
}

// lacking returns the vendor's name or header that an error comes from, and what that belongs to.
func lacking(d cxx.Diagnostic, sources sourceLines) (name, family string, ok bool) {
	if header, missing := d.MissingHeader(); missing {
		family, ok = vendorapi.LacksHeader(header)
		return header, family, ok
	}
	if name, unknown := d.UnknownName(); unknown {
		family, ok = vendorapi.Lacks(name)
		return name[strings.LastIndex(name, ":")+1:], family, ok
	}
	for _, place := range d.Places {
		if keyCondition.MatchString(sources.line(place)) {
			return KeyInPreprocessor, "a build for each tiling key", true
		}
	}
	// A missing template often gives a mere syntax error.
	if strings.HasPrefix(d.Message, "expected ") {
		for _, name := range vendorLike.FindAllString(sources.line(d.Places[0]), -1) {
			if family, ok := vendorapi.Lacks(name); ok {
				return name, family, true
			}
		}
	}
	return "", "", false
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
