package build

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/cann"
	"github.com/owners/owners/sim/internal/backend"
	"github.com/owners/owners/sim/internal/cxx"
)

// KeyInPreprocessor is the Missing name for a kernel that tests its tiling key with #if. It builds
// once TILING_KEY_VAR is defined as a number.
const KeyInPreprocessor = "TILING_KEY_VAR in #if"

const maxNamed = 8

var (
	// GCC and clang both end a crash by asking for a bug report.
	compilerCrash = regexp.MustCompile(`(?i)internal compiler error|bug report`)
	// These parts of a message change with other code than that of the error.
	asides = regexp.MustCompile(`; did you mean .*| \{aka '[^']*'\}| \(aka '[^']*'\)| \[with .*`)
)

// Explain turns a [cxx.CompileError] into a [backend.RefusalError], and returns any other error as it
// is. A build that uses a part of the vendor's API that is not simulated is `unsupported`, and its
// other errors, which mostly follow from that, are left out of its findings.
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
	sources := sourceLines{}
	refusal, ok := b.unsupported(failure, sources)
	if !ok {
		refusal = &backend.RefusalError{Findings: withSubjects(b.mistakes(failure))}
	}
	refusal.CompileErrors = withSubjects(failure.Mistakes(b.job.Root, b.job.Manifest.Path, func(d cxx.Diagnostic) bool {
		_, _, isGap := b.lacking(d, sources)
		return isGap
	}))
	return refusal
}

// withSubjects lets the gate tell one error from another on the same line.
func withSubjects(errors []finding.Finding) []finding.Finding {
	for i := range errors {
		errors[i].Subject = asides.ReplaceAllString(errors[i].Message, "")
	}
	return errors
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
	for _, d := range failure.Errors {
		place, _ := d.Within(b.job.Root)
		i := slices.IndexFunc(findings, func(f finding.Finding) bool { return f.File == place.File && f.Line == place.Line })
		_, unknown := d.UnknownName()
		if i >= 0 && !unknown && (b.isOurs(d.Places[0]) || slices.ContainsFunc(d.Candidates, b.isOurs)) {
			findings[i].Hint = "If the vendor's compiler accepts this call, then the simulator lacks this form of it. Use another, or waive the finding."
		}
	}
	return findings
}

func (b *Builder) isOurs(place cxx.Place) bool {
	_, ours := cxx.Relative(b.IncludeDir, place.File)
	return ours
}

// lacking also knows clashes with our headers. A unit test's stubs stand for what the vendor's CPU twin lacks and we have.
func (b *Builder) lacking(d cxx.Diagnostic, sources sourceLines) (name, family string, ok bool) {
	if place, _ := d.Within(b.job.Root); strings.HasPrefix(d.Message, "redefinition of") && cann.InTests(place.File) && slices.ContainsFunc(d.Candidates, b.isOurs) {
		return "a test's stub of a built-in function", "the vendor's CPU twin", true
	}
	// The vendor may declare such a name only for another chip, or in a header that the kernel leaves out.
	if name, ambiguous := d.AmbiguousName(); ambiguous && slices.ContainsFunc(d.Candidates, b.isOurs) {
		return "a second " + name, "the simulator's headers have that name too", true
	}
	return lacking(d, sources)
}

// unsupported names all that the build lacks in one finding, at the first one's place.
func (b *Builder) unsupported(failure *cxx.CompileError, sources sourceLines) (*backend.RefusalError, bool) {
	var missing []string
	var first finding.Finding
	for _, d := range failure.Errors {
		name, family, ok := b.lacking(d, sources)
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
