// Package report writes results and team reports for people and for CI hosts, one renderer a format.
package report

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/owners/owners/internal/base/inert"
	"github.com/owners/owners/internal/report/teams"
	"github.com/owners/owners/internal/result"
)

// Format is a value of --format.
type Format string

// The formats.
const (
	Text     Format = "text"
	JSON     Format = "json"
	Markdown Format = "markdown"
	HTML     Format = "html"
	GitHub   Format = "github"
	GitLab   Format = "gitlab"
	GitCode  Format = "gitcode"
	JUnit    Format = "junit"
	SARIF    Format = "sarif"
	LCOV     Format = "lcov"
)

// Options adjust a format without changing what it says.
type Options struct {
	// Color lets the text format use the terminal's colours.
	Color bool
	// StepSummary is the file, if any, to which the github and gitcode formats add the result as Markdown.
	StepSummary string
}

type renderer struct {
	format Format
	result func(io.Writer, *result.Result, Options) error
	// teams is nil for a CI host's format, which has no place for more than the result.
	teams func(io.Writer, *teams.Report, Options) error
}

var renderers = []renderer{
	{Text, writeText, writeTeamsText},
	{JSON, asJSON[*result.Result], asJSON[*teams.Report]},
	{Markdown, writeMarkdown, writeTeamsMarkdown},
	{HTML, writeHTML, writeTeamsHTML},
	{GitHub, writeGitHub, nil},
	{GitLab, writeGitLab, nil},
	{GitCode, writeGitCode, nil},
	{JUnit, writeJUnit, nil},
	{SARIF, writeSARIF, nil},
	{LCOV, writeLCOV, nil},
}

func asJSON[T any](w io.Writer, v T, _ Options) error { return inert.WriteJSON(w, v) }

// ParseFormat checks a format's name.
func ParseFormat(name string) (Format, error) {
	r, err := rendererOf(Format(name))
	return r.format, err
}

// Write renders a concluded result.
func Write(w io.Writer, format Format, r *result.Result, o Options) error {
	renderer, err := rendererOf(format)
	if err != nil {
		return err
	}
	return renderer.result(w, r, o)
}

// WriteTeams renders a report by team.
func WriteTeams(w io.Writer, format Format, r *teams.Report, o Options) error {
	renderer, err := rendererOf(format)
	if err != nil {
		return err
	}
	if renderer.teams == nil {
		return renderer.result(w, r.Result, o)
	}
	if format != JSON && !r.CheckedOwnership() {
		r = withNote(*r, "no result here checked the ownership; for stale, overlapping and unowned paths, add one of `owners check`")
	}
	return renderer.teams(w, r, o)
}

// withNote leaves the caller's report as it is, for the formats that follow.
func withNote(r teams.Report, note string) *teams.Report {
	noted := *r.Result
	noted.Notes = append(slices.Clone(noted.Notes), note)
	r.Result = &noted
	return &r
}

func rendererOf(format Format) (renderer, error) {
	var names []string
	for _, r := range renderers {
		if r.format == format {
			return r, nil
		}
		names = append(names, string(r.format))
	}
	return renderer{}, fmt.Errorf("unknown format %q; choose one of %s", format, strings.Join(names, ", "))
}
