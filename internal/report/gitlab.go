package report

import (
	"io"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/base/inert"
	"github.com/owners/owners/internal/result"
)

// qualityIssue is one item of a GitLab Code Quality report.
type qualityIssue struct {
	Description string       `json:"description"`
	CheckName   finding.Rule `json:"check_name"`
	Fingerprint string       `json:"fingerprint"`
	Severity    string       `json:"severity"`
	Location    struct {
		Path  string `json:"path"`
		Lines struct {
			Begin int `json:"begin"`
		} `json:"lines"`
	} `json:"location"`
}

func writeGitLab(w io.Writer, r *result.Result, _ Options) error {
	issues := []qualityIssue{} // GitLab refuses null.
	for _, a := range alertsOf(r) {
		issue := qualityIssue{
			// GitLab shows one line, and nothing but the description.
			Description: a.title() + ": " + inert.Line(joinNonEmpty("; ", append([]string{a.Message}, a.Context()...)...)),
			CheckName:   a.Rule, Fingerprint: a.fingerprint, Severity: qualitySeverity(a.Finding),
		}
		issue.Location.Path, issue.Location.Lines.Begin = a.path, a.line
		issues = append(issues, issue)
	}
	return inert.WriteJSON(w, issues)
}

func qualitySeverity(f finding.Finding) string {
	switch {
	case f.Blocks():
		return "blocker"
	case f.Accepted != "" || f.Severity == finding.Note:
		return "info"
	case f.Severity == finding.Error:
		return "major"
	}
	return "minor"
}
