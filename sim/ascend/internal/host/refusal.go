package host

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
	"github.com/owners/owners/sim/internal/gap"
)

const opbaseNamespace = "Ops::Base::"

var (
	// vendorScope matches the vendor's namespaces and classes where a compiler says what lacks a name.
	vendorScope = regexp.MustCompile(`(?:member of|named '\w+' in|in namespace|' in|^)\s*(?:namespace )?'(?:const |class |struct )*(?:ge|gert|fe|platform_ascendc|matmul_tiling|AscendC|NpuArch|ops::Op\w+)(?:'|::)`)
	// vendorName matches the vendor's names that code uses with no namespace.
	vendorName = regexp.MustCompile(`^(?:half|Get\w+(?:TmpSize|FactorSize)|(?:SoftMax|TopK|Matmul|TCube|Mc2|LayerNorm)\w*Tiling\w*|\w+_s|(?:rt|acl|Hcom|Hccl|Comm|mm)[A-Z]\w+|acl(?:rt|sys)\w+|(?:HCCL|COMM_TOPO|ACL|RT|ASCENDC|IMPL_OP|FMK|GE_FUNC)_\w+)$`)
	// completeName matches the names of which we have all, so that an unknown one is a mistake.
	completeName  = regexp.MustCompile(`^(?:DT|FORMAT|GRAPH)_`)
	undefinedName = regexp.MustCompile(`undefined reference to '(\w+)`)
)

// explain tells the source's own errors from gaps in the stand-in.
func (c *compiler) explain(failure *cxx.CompileError) *backend.RefusalError {
	// GCC's first error for a parameter of an unknown type names only the function. The next one names the type.
	named := *failure
	if len(named.Errors) > 1 && strings.HasSuffix(named.Errors[0].Message, "declared void") {
		named.Errors = named.Errors[1:]
	}
	return gap.Explain(&named, c.job.Root, c.code.Definition, c.findGap)
}

func (c *compiler) findGap(d cxx.Diagnostic) (name, message string) {
	if header, ok := d.MissingHeader(); ok {
		switch {
		case cann.InOpbase(header) && c.opbase.Dir == "":
			return "opbase", fmt.Sprintf("the host code includes %s from opbase, which was not found; in the repository's root, run: %s", header, cann.FetchOpbase)
		case cann.InOpbase(header):
			return header, fmt.Sprintf("the opbase in %s has no %s; update it", c.opbase.Dir, header)
		case strings.HasPrefix(header, "nlohmann/"):
			return header, "the host code needs " + header + "; install it (on Debian: apt-get install nlohmann-json3-dev)"
		case cann.InHostToolkit(header):
			return header, notSimulated(header)
		}
		return "", ""
	}
	if match := undefinedName.FindStringSubmatch(d.Message); match != nil {
		return match[1], c.undefinedMessage(match[1])
	}
	isForeign := func(place cxx.Place) bool {
		_, inRepository := cxx.Relative(c.job.Root, place.File)
		return !inRepository
	}
	if name, ambiguous := d.AmbiguousName(); ambiguous && slices.ContainsFunc(d.Candidates, isForeign) {
		return name, "the simulator gives every file the whole host API, and its " + name + " clashes with this one"
	}
	name, unknown := d.UnknownName()
	name = cxx.Unqualified(name)
	_, inClass := d.Class()
	switch {
	case unknown && !completeName.MatchString(name) && vendorScope.MatchString(d.Message),
		unknown && !inClass && vendorName.MatchString(name) && !strings.Contains(d.Message, "did you mean"):
		return name, notSimulated(name)
	case unknown && strings.Contains(d.Message, "'Ops::Base'") && !strings.Contains(d.Message, "did you mean"):
		return name, fmt.Sprintf("the opbase in %s has no %s; update it", c.opbase.Dir, name)
	}
	if _, inRepository := d.Within(c.job.Root); !inRepository {
		return "opbase's sources", "opbase does not build with the simulator's host API: " + d.Message
	}
	return "", ""
}

func notSimulated(name string) string { return name + " (the vendor's host API) is not simulated" }

func (c *compiler) undefinedMessage(name string) string {
	if strings.HasPrefix(name, opbaseNamespace) && len(c.opbase.Sources) == 0 {
		return fmt.Sprintf("%s needs opbase's sources, which were not found; in the repository's root, run: %s", name, cann.FetchOpbase)
	}
	return fmt.Sprintf("the host code uses %s, which none of the sources that were found for it defines", name)
}

// lacks is the refusal for one gap.
func (c *compiler) lacks(file string, line int, name, message string) *backend.RefusalError {
	found := finding.Unsupported.At(cmp.Or(file, c.code.Definition), line, message)
	found.Subject = name
	return &backend.RefusalError{Findings: []finding.Finding{found}, Missing: []string{name}}
}

// mergeRefusals joins the errors of several units. A failure of the machine goes before any finding,
// and a mistake is reported even if another unit has a gap.
func mergeRefusals(errs []error) error {
	merged := &backend.RefusalError{}
	for _, err := range errs {
		refusal, ok := errors.AsType[*backend.RefusalError](err)
		if !ok {
			if err != nil {
				return err
			}
			continue
		}
		for _, found := range refusal.Findings {
			if !slices.ContainsFunc(merged.Findings, func(f finding.Finding) bool {
				return f.Rule == found.Rule && (f.File == found.File && f.Line == found.Line || f.Subject != "" && f.Subject == found.Subject)
			}) {
				merged.Findings = append(merged.Findings, found)
			}
		}
		merged.Missing = append(merged.Missing, refusal.Missing...)
		merged.CompileErrors = append(merged.CompileErrors, refusal.CompileErrors...)
	}
	if len(merged.Findings) == 0 {
		return nil
	}
	merged.Missing = slices.Compact(slices.Sorted(slices.Values(merged.Missing)))
	return merged
}
