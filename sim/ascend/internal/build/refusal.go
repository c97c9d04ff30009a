package build

import (
	"cmp"
	"errors"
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

// Explain turns a [cxx.CompileError] into a [backend.RefusalError], and returns any other error as it
// is. A build that uses a part of the vendor's API that is not simulated is `unsupported`, and its
// other errors, which mostly follow from that, are left out.
func (b *Builder) Explain(err error) error {
	failure, ok := errors.AsType[*cxx.CompileError](err)
	if !ok {
		return err
	}
	if len(failure.Errors) == 0 && compilerCrash.MatchString(failure.Exit.Tail) {
		crashed := finding.Unsupported.At(b.job.Manifest.Path, 0, "the C++ compiler crashed on this kernel; another one, set in CXX, may build it")
		crashed.Subject, crashed.Detail = "compiler crash", failure.Exit.Tail
		return &backend.RefusalError{Findings: []finding.Finding{crashed}}
	}
	if refusal, ok := b.unsupported(failure); ok {
		return refusal
	}
	return &backend.RefusalError{Findings: b.mistakes(failure)}
}

// NeedsTilingKey reports whether an explained error is that of [KeyInPreprocessor].
func NeedsTilingKey(err error) bool {
	refusal, ok := errors.AsType[*backend.RefusalError](err)
	return ok && slices.Contains(refusal.Missing, KeyInPreprocessor)
}

// mistakes returns the `build` findings. A call that fits none of our overloads or templates may
// fit one of the vendor's. Nothing here tells that from a wrong argument, so it blocks, with a hint.
func (b *Builder) mistakes(failure *cxx.CompileError) []finding.Finding {
	findings := failure.Findings(b.job.Root, b.job.Manifest.Path)
	inOurHeaders := func(place cxx.Place) bool {
		_, ours := cxx.Relative(b.IncludeDir, place.File)
		return ours
	}
	for _, d := range failure.Errors {
		place, _ := d.Within(b.job.Root)
		i := slices.IndexFunc(findings, func(f finding.Finding) bool { return f.File == place.File && f.Line == place.Line })
		_, unknown := d.UnknownName()
		if i >= 0 && !unknown && (inOurHeaders(d.Places[0]) || slices.ContainsFunc(d.Candidates, inOurHeaders)) {
			findings[i].Hint = "If the vendor's compiler accepts this call, then the simulator lacks this form of it. Use another, or waive the finding."
		}
	}
	return findings
}

// unsupported names all that the build lacks in one finding, at the first one's place.
func (b *Builder) unsupported(failure *cxx.CompileError) (*backend.RefusalError, bool) {
	var missing []string
	var first finding.Finding
	sources := sourceLines{}
	for _, d := range failure.Errors {
		name, family, ok := lacking(d, sources)
		if !ok || slices.Contains(missing, name) {
			continue
		}
		if missing = append(missing, name); len(missing) == 1 {
			place, _ := d.Within(b.job.Root)
			first = finding.Unsupported.At(cmp.Or(place.File, b.job.Manifest.Path), place.Line, fmt.Sprintf("%s (%s) is not simulated", name, family))
			first.Subject = name
		}
	}
	if len(missing) == 0 {
		return nil, false
	}
	if others := missing[1:]; len(others) > maxNamed {
		first.Message += fmt.Sprintf("; nor are %s and %d more", strings.Join(others[:maxNamed], ", "), len(others)-maxNamed)
	} else if len(others) > 0 {
		first.Message += "; nor is " + strings.Join(others, " or ")
	}
	return &backend.RefusalError{Findings: []finding.Finding{first}, Missing: missing}, true
}

// lacking returns the vendor's name or header that an error comes from, and what that belongs to.
func lacking(d cxx.Diagnostic, sources sourceLines) (name, family string, ok bool) {
	if header, missing := d.MissingHeader(); missing {
		family, ok = vendorapi.LacksHeader(header)
		return header, family, ok
	}
	// A field of the kernel's own struct may well be called blockDim or max.
	if class, ok := d.Class(); ok && !strings.HasPrefix(class, "AscendC::") {
		return "", "", false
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
