package report

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/base/inert"
	"github.com/owners/owners/internal/result"
)

type junitCounts struct {
	Tests    int `xml:"tests,attr"`
	Failures int `xml:"failures,attr"`
	Errors   int `xml:"errors,attr"`
	Skipped  int `xml:"skipped,attr"`
}

type junitReport struct {
	XMLName xml.Name `xml:"testsuites"`
	Name    string   `xml:"name,attr"`
	junitCounts
	Suites []junitSuite `xml:"testsuite"`
}

type junitSuite struct {
	Name string `xml:"name,attr"`
	junitCounts
	Cases []junitCase `xml:"testcase"`
}

type junitCase struct {
	Suite   string        `xml:"classname,attr"`
	Name    string        `xml:"name,attr"`
	File    string        `xml:"file,attr,omitempty"`
	Failure *junitProblem `xml:"failure"`
	Skipped *junitProblem `xml:"skipped"`
	Output  string        `xml:"system-out,omitempty"`
}

// junitProblem repeats its message in its text, which is all that GitLab shows.
type junitProblem struct {
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

// writeJUnit has a failure exactly when the verdict is fail. What was not checked is skipped, and
// so is a failure that does not block.
func writeJUnit(w io.Writer, r *result.Result, _ Options) error {
	d := digestOf(r)
	report := junitReport{Name: "owners " + inert.Line(r.Command)}
	report.add("repository", repositoryCases(d))
	byKernel, byChange := map[string][]finding.Finding{}, map[string][]finding.Finding{}
	for _, f := range r.Findings {
		if _, isChange := gapsBehind(r, f); isChange {
			byChange[f.File] = append(byChange[f.File], f)
		} else {
			byKernel[f.Kernel] = append(byKernel[f.Kernel], f)
		}
	}
	report.add("changed lines", changeCases(r.Changes, byChange))
	for _, k := range d.Kernels {
		report.add(k.Name, kernelCases(k, byKernel[k.Name]))
	}
	text, err := xml.MarshalIndent(report, "", "  ")
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(w, "%s%s\n", xml.Header, text)
	return err
}

func (r *junitReport) add(name string, cases []junitCase) {
	if len(cases) == 0 {
		return
	}
	suite := junitSuite{Name: inert.Line(name)}
	taken := map[string]bool{}
	for _, c := range cases {
		// Of cases with one name, GitLab keeps only the first.
		first := inert.Line(c.Name)
		c.Suite, c.Name = suite.Name, first
		for n := 2; taken[c.Name]; n++ {
			c.Name = fmt.Sprintf("%s (%d)", first, n)
		}
		taken[c.Name] = true
		suite.Cases = append(suite.Cases, c)
		suite.count(c)
		r.count(c)
	}
	r.Suites = append(r.Suites, suite)
}

func (n *junitCounts) count(c junitCase) {
	n.Tests++
	if c.Failure != nil {
		n.Failures++
	} else if c.Skipped != nil {
		n.Skipped++
	}
}

// repositoryCases gives each blocking fault of no kernel a case, or else all of them one that passes.
func repositoryCases(d digest) []junitCase {
	var cases []junitCase
	var others []fault
	for _, f := range d.Loose.Current {
		if _, isChange := gapsBehind(d.result, f.Finding); isChange {
			continue
		}
		if f.Blocks() {
			cases = append(cases, junitCaseOf(joinNonEmpty(" ", string(f.Rule), cmp.Or(f.Subject, f.Place())), result.Fail, []fault{f}, nil))
		} else {
			others = append(others, f)
		}
	}
	remarks := append(slices.Clone(d.result.Notes), d.oldSummary())
	if len(others)+len(d.result.Notes) > 0 || d.result.CheckedOwnership() && len(cases) == 0 {
		cases = append(cases, junitCaseOf("other checks", result.Pass, others, remarks))
	}
	return cases
}

// changeCases gives each changed file a case, which is skipped unless all of its changed lines ran.
func changeCases(changes []result.Change, findings map[string][]finding.Finding) []junitCase {
	var cases []junitCase
	for _, c := range changes {
		remarks := []string{change{c}.Tally()}
		for _, g := range (change{c}).AllGaps() {
			remarks = append(remarks, g.message())
		}
		blocking := slices.DeleteFunc(faultsOf(findings[c.File], false), func(f fault) bool { return !f.Blocks() })
		cases = append(cases, junitCaseOf(c.File, change{c}.State(), blocking, remarks))
	}
	return cases
}

func kernelCases(k *kernelDigest, findings []finding.Finding) []junitCase {
	byCase := map[string][]finding.Finding{}
	for _, f := range findings {
		if !slices.ContainsFunc(k.Cases, func(c result.Case) bool { return c.Name == f.Case }) {
			f.Case = ""
		}
		byCase[f.Case] = append(byCase[f.Case], f)
	}
	var cases []junitCase
	for _, c := range k.Cases {
		alone := kernelDigest{Kernel: result.Kernel{Cases: []result.Case{c}}}
		cases = append(cases, junitCaseOf(c.Name, c.Status, faultsOf(byCase[c.Name], false), alone.Remarks()))
	}
	if len(k.Cases) == 0 || len(byCase[""]) > 0 || k.Shown() != k.Status {
		status, faults := k.Shown(), faultsOf(byCase[""], false)
		if status == result.Pass && slices.ContainsFunc(faults, fault.unchecked) {
			// Its cases pass, but they leave out some of its sources.
			status = result.Untested
		}
		cases = append(cases, junitCaseOf("(kernel)", status, faults, k.Limits()))
	}
	return cases
}

func junitCaseOf(name string, status result.Status, faults []fault, remarks []string) junitCase {
	t := &terminal{}
	t.faults(0, faults, nil)
	t.lines(0, plain, remarks...)
	t.hints(hintsOf(faults))
	c := junitCase{Name: name}
	text := strings.TrimSuffix(t.out.String(), "\n")
	switch {
	case len(faults) > 0 && faults[0].Blocks():
		c.File, c.Failure = inert.Line(faults[0].File), &junitProblem{inert.Line(faults[0].Message), text}
	case status == result.Pass:
		c.Output = text
	default:
		reason := stateOf(status)
		if status == result.Fail {
			reason = "fails, but does not block"
		}
		c.Skipped = &junitProblem{reason, joinNonEmpty("\n", reason, text)}
	}
	return c
}
